package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Info;
import dev.gatun.Program;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.info.Table;
import java.nio.ByteBuffer;
import java.util.List;

/** The queries of {@code clGetProgramInfo} and {@code clGetProgramBuildInfo}. */
public final class ClProgramInfo {
    private static final Table<Program> KEYS = ClTables.table(ClTables.query(ClQuery.PROGRAM, Program::rawHandle));

    // spotless:off
    public static final Info<Program, Integer> REFERENCE_COUNT = KEYS.live("CL_PROGRAM_REFERENCE_COUNT", 0x1160, INT);
    public static final Info<Program, Context> CONTEXT = KEYS.fixed("CL_PROGRAM_CONTEXT", 0x1161, A_CONTEXT);
    public static final Info<Program, Integer> NUM_DEVICES = KEYS.fixed("CL_PROGRAM_NUM_DEVICES", 0x1162, INT);
    public static final Info<Program, List<Device>> DEVICES = KEYS.fixed("CL_PROGRAM_DEVICES", 0x1163, DEVICE_LIST);
    public static final Info<Program, String> SOURCE = KEYS.fixed("CL_PROGRAM_SOURCE", 0x1164, TEXT);
    public static final Info<Program, ByteBuffer> IL = KEYS.live("CL_PROGRAM_IL", 0x1169, BLOB, "2.1", "cl_khr_il_program");
    public static final Info<Program, List<Long>> BINARY_SIZES = KEYS.live("CL_PROGRAM_BINARY_SIZES", 0x1165, LONGS);
    public static final Info<Program, Long> NUM_KERNELS = KEYS.fixed("CL_PROGRAM_NUM_KERNELS", 0x1167, LONG);
    public static final Info<Program, List<String>> KERNEL_NAMES = KEYS.fixed("CL_PROGRAM_KERNEL_NAMES", 0x1168, NAMES);
    public static final Info<Program, Boolean> SCOPE_GLOBAL_CTORS_PRESENT = KEYS.fixed("CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT", 0x116A, BOOL, "2.2");
    public static final Info<Program, Boolean> SCOPE_GLOBAL_DTORS_PRESENT = KEYS.fixed("CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT", 0x116B, BOOL, "2.2");

    static { KEYS.group("Binary", (program, code) -> ByteBuffer.wrap(program.binary())); }
    public static final Info<Program, ByteBuffer> BINARIES = KEYS.live("CL_PROGRAM_BINARIES", 0x1166, BLOB);

    static { KEYS.group("Build", ClTables.query(ClQuery.BUILD, Program::rawHandle, ClTables::deviceOf)); }
    public static final Info<Program, Cl.BuildStatus> BUILD_STATUS = KEYS.fixed("CL_PROGRAM_BUILD_STATUS", 0x1181, Cl.BUILD_STATUS.single());
    public static final Info<Program, String> BUILD_OPTIONS = KEYS.fixed("CL_PROGRAM_BUILD_OPTIONS", 0x1182, TEXT);
    public static final Info<Program, String> BUILD_LOG = KEYS.fixed("CL_PROGRAM_BUILD_LOG", 0x1183, TEXT);
    public static final Info<Program, Cl.BinaryType> BINARY_TYPE = KEYS.fixed("CL_PROGRAM_BINARY_TYPE", 0x1184, Cl.BINARY_TYPE.single());
    public static final Info<Program, Long> BUILD_GLOBAL_VARIABLE_TOTAL_SIZE = KEYS.fixed("CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE", 0x1185, BYTES, "2.0");
    // spotless:on

    private ClProgramInfo() {}

    public static List<Info<Program, ?>> all() {
        return KEYS.all();
    }
}
