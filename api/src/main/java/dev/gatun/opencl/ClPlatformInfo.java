package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.Flags;
import dev.gatun.Info;
import dev.gatun.Platform;
import dev.gatun.Version;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.info.Table;
import java.time.Duration;
import java.util.List;

/** The queries of {@code clGetPlatformInfo}. */
public final class ClPlatformInfo {
    private static final Table<Platform> KEYS = ClTables.table(ClTables.query(ClQuery.PLATFORM, Platform::rawHandle));

    // spotless:off
    public static final Info<Platform, String> NAME = KEYS.fixed("CL_PLATFORM_NAME", 0x902, TEXT);
    public static final Info<Platform, String> VENDOR = KEYS.fixed("CL_PLATFORM_VENDOR", 0x903, TEXT);
    public static final Info<Platform, String> VERSION = KEYS.fixed("CL_PLATFORM_VERSION", 0x901, TEXT);
    public static final Info<Platform, String> PROFILE = KEYS.fixed("CL_PLATFORM_PROFILE", 0x900, TEXT);
    public static final Info<Platform, List<String>> EXTENSIONS = KEYS.fixed("CL_PLATFORM_EXTENSIONS", 0x904, WORDS);
    public static final Info<Platform, List<NameVersion>> EXTENSIONS_WITH_VERSION = KEYS.fixed("CL_PLATFORM_EXTENSIONS_WITH_VERSION", 0x907, NAME_VERSIONS, "3.0", "cl_khr_extended_versioning");
    public static final Info<Platform, Version> NUMERIC_VERSION = KEYS.fixed("CL_PLATFORM_NUMERIC_VERSION", 0x906, PACKED_VERSION, "3.0", "cl_khr_extended_versioning");
    public static final Info<Platform, String> ICD_SUFFIX_KHR = KEYS.fixed("CL_PLATFORM_ICD_SUFFIX_KHR", 0x920, TEXT, "cl_khr_icd");
    public static final Info<Platform, Duration> HOST_TIMER_RESOLUTION = KEYS.fixed("CL_PLATFORM_HOST_TIMER_RESOLUTION", 0x905, NANOS, "2.1");
    public static final Info<Platform, Flags<Cl.CommandBufferPlatform>> COMMAND_BUFFER_CAPABILITIES_KHR = KEYS.fixed("CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR", 0x908, Cl.COMMAND_BUFFER_PLATFORM.flags(), "cl_khr_command_buffer_multi_device");
    public static final Info<Platform, List<Cl.MemoryHandle>> EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR = KEYS.fixed("CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", 0x2044, Cl.MEMORY_HANDLE.single().list(4, " | "), "cl_khr_external_memory");
    public static final Info<Platform, List<Cl.SemaphoreType>> SEMAPHORE_TYPES_KHR = KEYS.fixed("CL_PLATFORM_SEMAPHORE_TYPES_KHR", 0x2036, Cl.SEMAPHORE_TYPE.single().list(4, " | "), "cl_khr_semaphore");
    public static final Info<Platform, List<Cl.SemaphoreHandle>> SEMAPHORE_IMPORT_HANDLE_TYPES_KHR = KEYS.fixed("CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", 0x2037, Cl.SEMAPHORE_HANDLE.single().list(4, " | "), "cl_khr_external_semaphore");
    public static final Info<Platform, List<Cl.SemaphoreHandle>> SEMAPHORE_EXPORT_HANDLE_TYPES_KHR = KEYS.fixed("CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", 0x2038, Cl.SEMAPHORE_HANDLE.single().list(4, " | "), "cl_khr_external_semaphore");
    // spotless:on

    private ClPlatformInfo() {}

    public static List<Info<Platform, ?>> all() {
        return KEYS.all();
    }
}
