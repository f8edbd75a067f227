package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.Device;
import dev.gatun.Flags;
import dev.gatun.Info;
import dev.gatun.Platform;
import dev.gatun.Version;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.info.Table;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The queries of {@code clGetDeviceInfo}: OpenCL 3.0's, Khronos's extensions, and NVIDIA's, AMD's and Intel's. */
public final class ClDeviceInfo {
    private static final Table<Device> KEYS = ClTables.table(ClTables.query(ClQuery.DEVICE, Device::rawHandle));

    // spotless:off
    static { KEYS.group("Identity"); }
    public static final Info<Device, String> NAME = KEYS.fixed("CL_DEVICE_NAME", 0x102B, TEXT);
    public static final Info<Device, String> VENDOR = KEYS.fixed("CL_DEVICE_VENDOR", 0x102C, TEXT);
    public static final Info<Device, Long> VENDOR_ID = KEYS.fixed("CL_DEVICE_VENDOR_ID", 0x1001, HEX);
    public static final Info<Device, Flags<Cl.DeviceType>> TYPE = KEYS.fixed("CL_DEVICE_TYPE", 0x1000, Cl.DEVICE_TYPE.flags());
    public static final Info<Device, Platform> PLATFORM = KEYS.fixed("CL_DEVICE_PLATFORM", 0x1031, A_PLATFORM);
    public static final Info<Device, String> VERSION = KEYS.fixed("CL_DEVICE_VERSION", 0x102F, TEXT);
    public static final Info<Device, String> DRIVER_VERSION = KEYS.fixed("CL_DRIVER_VERSION", 0x102D, TEXT);
    public static final Info<Device, String> PROFILE = KEYS.fixed("CL_DEVICE_PROFILE", 0x102E, TEXT);
    public static final Info<Device, Version> NUMERIC_VERSION = KEYS.fixed("CL_DEVICE_NUMERIC_VERSION", 0x105E, PACKED_VERSION, "3.0", "cl_khr_extended_versioning");
    public static final Info<Device, String> LATEST_CONFORMANCE_VERSION_PASSED = KEYS.fixed("CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED", 0x1072, TEXT, "3.0");
    public static final Info<Device, Boolean> AVAILABLE = KEYS.live("CL_DEVICE_AVAILABLE", 0x1027, BOOL);
    public static final Info<Device, UUID> UUID_KHR = KEYS.fixed("CL_DEVICE_UUID_KHR", 0x106A, UNIQUE_ID, "cl_khr_device_uuid");
    public static final Info<Device, UUID> DRIVER_UUID_KHR = KEYS.fixed("CL_DRIVER_UUID_KHR", 0x106B, UNIQUE_ID, "cl_khr_device_uuid");
    public static final Info<Device, Boolean> LUID_VALID_KHR = KEYS.fixed("CL_DEVICE_LUID_VALID_KHR", 0x106C, BOOL, "cl_khr_device_uuid");
    public static final Info<Device, String> LUID_KHR = KEYS.fixed("CL_DEVICE_LUID_KHR", 0x106D, LOCAL_ID, "cl_khr_device_uuid");
    public static final Info<Device, Long> NODE_MASK_KHR = KEYS.fixed("CL_DEVICE_NODE_MASK_KHR", 0x106E, HEX, "cl_khr_device_uuid");
    public static final Info<Device, String> PCI_BUS_INFO_KHR = KEYS.fixed("CL_DEVICE_PCI_BUS_INFO_KHR", 0x410F, PCI_ADDRESS, "cl_khr_pci_bus_info");

    static { KEYS.group("Compute"); }
    public static final Info<Device, Integer> MAX_COMPUTE_UNITS = KEYS.fixed("CL_DEVICE_MAX_COMPUTE_UNITS", 0x1002, INT);
    public static final Info<Device, Integer> MAX_CLOCK_FREQUENCY = KEYS.fixed("CL_DEVICE_MAX_CLOCK_FREQUENCY", 0x100C, MEGAHERTZ);
    public static final Info<Device, Integer> MAX_WORK_ITEM_DIMENSIONS = KEYS.fixed("CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", 0x1003, INT);
    public static final Info<Device, List<Long>> MAX_WORK_ITEM_SIZES = KEYS.fixed("CL_DEVICE_MAX_WORK_ITEM_SIZES", 0x1005, LONGS);
    public static final Info<Device, Long> MAX_WORK_GROUP_SIZE = KEYS.fixed("CL_DEVICE_MAX_WORK_GROUP_SIZE", 0x1004, LONG);
    public static final Info<Device, Long> PREFERRED_WORK_GROUP_SIZE_MULTIPLE = KEYS.fixed("CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", 0x1067, LONG, "3.0");
    public static final Info<Device, Integer> MAX_NUM_SUB_GROUPS = KEYS.fixed("CL_DEVICE_MAX_NUM_SUB_GROUPS", 0x105C, INT, "2.1");
    public static final Info<Device, Boolean> SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS = KEYS.fixed("CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS", 0x105D, BOOL, "2.1");
    public static final Info<Device, Integer> MAX_NAMED_BARRIER_COUNT_KHR = KEYS.fixed("CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR", 0x2035, INT, "cl_khr_subgroup_named_barrier");
    public static final Info<Device, Boolean> NON_UNIFORM_WORK_GROUP_SUPPORT = KEYS.fixed("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT", 0x1065, BOOL, "3.0");
    public static final Info<Device, Boolean> WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT = KEYS.fixed("CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT", 0x1068, BOOL, "3.0");
    public static final Info<Device, Flags<Cl.Execution>> EXECUTION_CAPABILITIES = KEYS.fixed("CL_DEVICE_EXECUTION_CAPABILITIES", 0x1029, Cl.EXECUTION.flags());
    public static final Info<Device, Flags<Cl.KernelClock>> KERNEL_CLOCK_CAPABILITIES_KHR = KEYS.fixed("CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR", 0x1076, Cl.KERNEL_CLOCK.flags(), "cl_khr_kernel_clock");
    public static final Info<Device, Flags<Cl.Terminate>> TERMINATE_CAPABILITY_KHR = KEYS.fixed("CL_DEVICE_TERMINATE_CAPABILITY_KHR", 0x2031, Cl.TERMINATE.flags(), "cl_khr_terminate_context");

    static { KEYS.group("Memory"); }
    public static final Info<Device, Long> GLOBAL_MEM_SIZE = KEYS.fixed("CL_DEVICE_GLOBAL_MEM_SIZE", 0x101F, BYTES);
    public static final Info<Device, Long> MAX_MEM_ALLOC_SIZE = KEYS.fixed("CL_DEVICE_MAX_MEM_ALLOC_SIZE", 0x1010, BYTES);
    public static final Info<Device, Cl.CacheType> GLOBAL_MEM_CACHE_TYPE = KEYS.fixed("CL_DEVICE_GLOBAL_MEM_CACHE_TYPE", 0x101C, Cl.CACHE_TYPE.single());
    public static final Info<Device, Long> GLOBAL_MEM_CACHE_SIZE = KEYS.fixed("CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", 0x101E, BYTES);
    public static final Info<Device, Integer> GLOBAL_MEM_CACHELINE_SIZE = KEYS.fixed("CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE", 0x101D, INT_BYTES);
    public static final Info<Device, Cl.LocalMemType> LOCAL_MEM_TYPE = KEYS.fixed("CL_DEVICE_LOCAL_MEM_TYPE", 0x1022, Cl.LOCAL_MEM_TYPE.single());
    public static final Info<Device, Long> LOCAL_MEM_SIZE = KEYS.fixed("CL_DEVICE_LOCAL_MEM_SIZE", 0x1023, BYTES);
    public static final Info<Device, Long> MAX_CONSTANT_BUFFER_SIZE = KEYS.fixed("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", 0x1020, BYTES);
    public static final Info<Device, Integer> MAX_CONSTANT_ARGS = KEYS.fixed("CL_DEVICE_MAX_CONSTANT_ARGS", 0x1021, INT);
    public static final Info<Device, Long> MAX_PARAMETER_SIZE = KEYS.fixed("CL_DEVICE_MAX_PARAMETER_SIZE", 0x1017, BYTES);
    public static final Info<Device, Long> PRINTF_BUFFER_SIZE = KEYS.fixed("CL_DEVICE_PRINTF_BUFFER_SIZE", 0x1049, BYTES);
    public static final Info<Device, Long> MAX_GLOBAL_VARIABLE_SIZE = KEYS.fixed("CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", 0x104D, BYTES, "2.0");
    public static final Info<Device, Long> GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE = KEYS.fixed("CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE", 0x1054, BYTES, "2.0");
    public static final Info<Device, Integer> ADDRESS_BITS = KEYS.fixed("CL_DEVICE_ADDRESS_BITS", 0x100D, BITS);
    public static final Info<Device, Integer> MEM_BASE_ADDR_ALIGN = KEYS.fixed("CL_DEVICE_MEM_BASE_ADDR_ALIGN", 0x1019, BITS);
    public static final Info<Device, Integer> MIN_DATA_TYPE_ALIGN_SIZE = KEYS.fixed("CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE", 0x101A, INT_BYTES);
    public static final Info<Device, Boolean> ENDIAN_LITTLE = KEYS.fixed("CL_DEVICE_ENDIAN_LITTLE", 0x1026, BOOL);
    public static final Info<Device, Boolean> ERROR_CORRECTION_SUPPORT = KEYS.fixed("CL_DEVICE_ERROR_CORRECTION_SUPPORT", 0x1024, BOOL);
    public static final Info<Device, Boolean> HOST_UNIFIED_MEMORY = KEYS.fixed("CL_DEVICE_HOST_UNIFIED_MEMORY", 0x1035, BOOL);
    public static final Info<Device, Flags<Cl.Svm>> SVM_CAPABILITIES = KEYS.fixed("CL_DEVICE_SVM_CAPABILITIES", 0x1053, Cl.SVM.flags(), "2.0");
    public static final Info<Device, Boolean> GENERIC_ADDRESS_SPACE_SUPPORT = KEYS.fixed("CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT", 0x1069, BOOL, "3.0");

    static { KEYS.group("Arithmetic"); }
    public static final Info<Device, Flags<Cl.FpConfig>> HALF_FP_CONFIG = KEYS.fixed("CL_DEVICE_HALF_FP_CONFIG", 0x1033, OTHER_FP_CONFIG, "cl_khr_fp16");
    public static final Info<Device, Flags<Cl.FpConfig>> SINGLE_FP_CONFIG = KEYS.fixed("CL_DEVICE_SINGLE_FP_CONFIG", 0x101B, Cl.FP_CONFIG.flags());
    public static final Info<Device, Flags<Cl.FpConfig>> DOUBLE_FP_CONFIG = KEYS.fixed("CL_DEVICE_DOUBLE_FP_CONFIG", 0x1032, OTHER_FP_CONFIG);
    public static final Info<Device, Integer> PREFERRED_VECTOR_WIDTH_CHAR = KEYS.fixed("CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR", 0x1006, INT);
    public static final Info<Device, Integer> NATIVE_VECTOR_WIDTH_CHAR = KEYS.fixed("CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR", 0x1036, INT);
    public static final Info<Device, Integer> PREFERRED_VECTOR_WIDTH_SHORT = KEYS.fixed("CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT", 0x1007, INT);
    public static final Info<Device, Integer> NATIVE_VECTOR_WIDTH_SHORT = KEYS.fixed("CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT", 0x1037, INT);
    public static final Info<Device, Integer> PREFERRED_VECTOR_WIDTH_INT = KEYS.fixed("CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT", 0x1008, INT);
    public static final Info<Device, Integer> NATIVE_VECTOR_WIDTH_INT = KEYS.fixed("CL_DEVICE_NATIVE_VECTOR_WIDTH_INT", 0x1038, INT);
    public static final Info<Device, Integer> PREFERRED_VECTOR_WIDTH_LONG = KEYS.fixed("CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG", 0x1009, INT);
    public static final Info<Device, Integer> NATIVE_VECTOR_WIDTH_LONG = KEYS.fixed("CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG", 0x1039, INT);
    public static final Info<Device, Integer> PREFERRED_VECTOR_WIDTH_HALF = KEYS.fixed("CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF", 0x1034, INT);
    public static final Info<Device, Integer> NATIVE_VECTOR_WIDTH_HALF = KEYS.fixed("CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF", 0x103C, INT);
    public static final Info<Device, Integer> PREFERRED_VECTOR_WIDTH_FLOAT = KEYS.fixed("CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT", 0x100A, INT);
    public static final Info<Device, Integer> NATIVE_VECTOR_WIDTH_FLOAT = KEYS.fixed("CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT", 0x103A, INT);
    public static final Info<Device, Integer> PREFERRED_VECTOR_WIDTH_DOUBLE = KEYS.fixed("CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE", 0x100B, INT);
    public static final Info<Device, Integer> NATIVE_VECTOR_WIDTH_DOUBLE = KEYS.fixed("CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE", 0x103B, INT);
    public static final Info<Device, Flags<Cl.DotProduct>> INTEGER_DOT_PRODUCT_CAPABILITIES_KHR = KEYS.fixed("CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR", 0x1073, Cl.DOT_PRODUCT.flags(), "cl_khr_integer_dot_product");
    public static final Info<Device, List<Boolean>> INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR = KEYS.fixed("CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR", 0x1074, BOOLS, "cl_khr_integer_dot_product");
    public static final Info<Device, List<Boolean>> INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4X8BIT_PACKED_KHR = KEYS.fixed("CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR", 0x1075, BOOLS, "cl_khr_integer_dot_product");

    static { KEYS.group("Atomics"); }
    public static final Info<Device, Flags<Cl.Atomics>> ATOMIC_MEMORY_CAPABILITIES = KEYS.fixed("CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES", 0x1063, Cl.ATOMICS.flags(), "3.0");
    public static final Info<Device, Flags<Cl.Atomics>> ATOMIC_FENCE_CAPABILITIES = KEYS.fixed("CL_DEVICE_ATOMIC_FENCE_CAPABILITIES", 0x1064, Cl.ATOMICS.flags(), "3.0");
    public static final Info<Device, Integer> PREFERRED_PLATFORM_ATOMIC_ALIGNMENT = KEYS.fixed("CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT", 0x1058, INT_BYTES, "2.0");
    public static final Info<Device, Integer> PREFERRED_GLOBAL_ATOMIC_ALIGNMENT = KEYS.fixed("CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT", 0x1059, INT_BYTES, "2.0");
    public static final Info<Device, Integer> PREFERRED_LOCAL_ATOMIC_ALIGNMENT = KEYS.fixed("CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT", 0x105A, INT_BYTES, "2.0");
    public static final Info<Device, Flags<Cl.FloatAtomics>> HALF_FP_ATOMIC_CAPABILITIES_EXT = KEYS.fixed("CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT", 0x4233, Cl.FLOAT_ATOMICS.flags(), "cl_ext_float_atomics");
    public static final Info<Device, Flags<Cl.FloatAtomics>> SINGLE_FP_ATOMIC_CAPABILITIES_EXT = KEYS.fixed("CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT", 0x4231, Cl.FLOAT_ATOMICS.flags(), "cl_ext_float_atomics");
    public static final Info<Device, Flags<Cl.FloatAtomics>> DOUBLE_FP_ATOMIC_CAPABILITIES_EXT = KEYS.fixed("CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT", 0x4232, Cl.FLOAT_ATOMICS.flags(), "cl_ext_float_atomics");

    static { KEYS.group("Images"); }
    public static final Info<Device, Boolean> IMAGE_SUPPORT = KEYS.fixed("CL_DEVICE_IMAGE_SUPPORT", 0x1016, BOOL);
    public static final Info<Device, Long> IMAGE2D_MAX_WIDTH = KEYS.fixed("CL_DEVICE_IMAGE2D_MAX_WIDTH", 0x1011, LONG);
    public static final Info<Device, Long> IMAGE2D_MAX_HEIGHT = KEYS.fixed("CL_DEVICE_IMAGE2D_MAX_HEIGHT", 0x1012, LONG);
    public static final Info<Device, Long> IMAGE3D_MAX_WIDTH = KEYS.fixed("CL_DEVICE_IMAGE3D_MAX_WIDTH", 0x1013, LONG);
    public static final Info<Device, Long> IMAGE3D_MAX_HEIGHT = KEYS.fixed("CL_DEVICE_IMAGE3D_MAX_HEIGHT", 0x1014, LONG);
    public static final Info<Device, Long> IMAGE3D_MAX_DEPTH = KEYS.fixed("CL_DEVICE_IMAGE3D_MAX_DEPTH", 0x1015, LONG);
    public static final Info<Device, Long> IMAGE_MAX_BUFFER_SIZE = KEYS.fixed("CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", 0x1040, LONG);
    public static final Info<Device, Long> IMAGE_MAX_ARRAY_SIZE = KEYS.fixed("CL_DEVICE_IMAGE_MAX_ARRAY_SIZE", 0x1041, LONG);
    public static final Info<Device, Integer> MAX_SAMPLERS = KEYS.fixed("CL_DEVICE_MAX_SAMPLERS", 0x1018, INT);
    public static final Info<Device, Integer> MAX_READ_IMAGE_ARGS = KEYS.fixed("CL_DEVICE_MAX_READ_IMAGE_ARGS", 0x100E, INT);
    public static final Info<Device, Integer> MAX_WRITE_IMAGE_ARGS = KEYS.fixed("CL_DEVICE_MAX_WRITE_IMAGE_ARGS", 0x100F, INT);
    public static final Info<Device, Integer> MAX_READ_WRITE_IMAGE_ARGS = KEYS.fixed("CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS", 0x104C, INT, "2.0");
    public static final Info<Device, Integer> IMAGE_PITCH_ALIGNMENT = KEYS.fixed("CL_DEVICE_IMAGE_PITCH_ALIGNMENT", 0x104A, INT, "2.0", "cl_khr_image2d_from_buffer");
    public static final Info<Device, Integer> IMAGE_BASE_ADDRESS_ALIGNMENT = KEYS.fixed("CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT", 0x104B, INT, "2.0", "cl_khr_image2d_from_buffer");

    static { KEYS.group("Pipes"); }
    public static final Info<Device, Boolean> PIPE_SUPPORT = KEYS.fixed("CL_DEVICE_PIPE_SUPPORT", 0x1071, BOOL, "3.0");
    public static final Info<Device, Integer> MAX_PIPE_ARGS = KEYS.fixed("CL_DEVICE_MAX_PIPE_ARGS", 0x1055, INT, "2.0");
    public static final Info<Device, Integer> PIPE_MAX_ACTIVE_RESERVATIONS = KEYS.fixed("CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS", 0x1056, INT, "2.0");
    public static final Info<Device, Integer> PIPE_MAX_PACKET_SIZE = KEYS.fixed("CL_DEVICE_PIPE_MAX_PACKET_SIZE", 0x1057, INT_BYTES, "2.0");

    static { KEYS.group("Queues"); }
    public static final Info<Device, Flags<Cl.QueueProperty>> QUEUE_PROPERTIES = KEYS.fixed("CL_DEVICE_QUEUE_PROPERTIES", 0x102A, Cl.QUEUE_PROPERTY.flags());
    public static final Info<Device, Flags<Cl.QueueProperty>> QUEUE_ON_HOST_PROPERTIES = KEYS.fixed("CL_DEVICE_QUEUE_ON_HOST_PROPERTIES", 0x102A, Cl.QUEUE_PROPERTY.flags());
    public static final Info<Device, Duration> PROFILING_TIMER_RESOLUTION = KEYS.fixed("CL_DEVICE_PROFILING_TIMER_RESOLUTION", 0x1025, NANOS);
    public static final Info<Device, Flags<Cl.DeviceEnqueue>> DEVICE_ENQUEUE_CAPABILITIES = KEYS.fixed("CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES", 0x1070, Cl.DEVICE_ENQUEUE.flags(), "3.0");
    public static final Info<Device, Flags<Cl.QueueProperty>> QUEUE_ON_DEVICE_PROPERTIES = KEYS.fixed("CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", 0x104E, Cl.QUEUE_PROPERTY.flags(), "2.0");
    public static final Info<Device, Long> QUEUE_ON_DEVICE_PREFERRED_SIZE = KEYS.fixed("CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE", 0x104F, BYTES, "2.0");
    public static final Info<Device, Long> QUEUE_ON_DEVICE_MAX_SIZE = KEYS.fixed("CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE", 0x1050, BYTES, "2.0");
    public static final Info<Device, Long> MAX_ON_DEVICE_QUEUES = KEYS.fixed("CL_DEVICE_MAX_ON_DEVICE_QUEUES", 0x1051, LONG, "2.0");
    public static final Info<Device, Long> MAX_ON_DEVICE_EVENTS = KEYS.fixed("CL_DEVICE_MAX_ON_DEVICE_EVENTS", 0x1052, LONG, "2.0");
    public static final Info<Device, Flags<Cl.CommandBuffer>> COMMAND_BUFFER_CAPABILITIES_KHR = KEYS.fixed("CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR", 0x12A9, Cl.COMMAND_BUFFER.flags(), "cl_khr_command_buffer");
    public static final Info<Device, Flags<Cl.QueueProperty>> COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR = KEYS.fixed("CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR", 0x129A, Cl.QUEUE_PROPERTY.flags(), "cl_khr_command_buffer");
    public static final Info<Device, Flags<Cl.QueueProperty>> COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR = KEYS.fixed("CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR", 0x12AA, Cl.QUEUE_PROPERTY.flags(), "cl_khr_command_buffer");
    public static final Info<Device, Integer> COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR = KEYS.fixed("CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR", 0x12AB, INT, "cl_khr_command_buffer_multi_device");
    public static final Info<Device, List<Device>> COMMAND_BUFFER_SYNC_DEVICES_KHR = KEYS.fixed("CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR", 0x12AC, DEVICE_LIST, "cl_khr_command_buffer_multi_device");
    public static final Info<Device, Flags<Cl.MutableDispatch>> MUTABLE_DISPATCH_CAPABILITIES_KHR = KEYS.fixed("CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR", 0x12B0, Cl.MUTABLE_DISPATCH.flags(), "cl_khr_command_buffer_mutable_dispatch");

    static { KEYS.group("Partitioning"); }
    public static final Info<Device, Integer> PARTITION_MAX_SUB_DEVICES = KEYS.fixed("CL_DEVICE_PARTITION_MAX_SUB_DEVICES", 0x1043, INT);
    public static final Info<Device, List<Cl.Partition>> PARTITION_PROPERTIES = KEYS.fixed("CL_DEVICE_PARTITION_PROPERTIES", 0x1044, PARTITIONS);
    public static final Info<Device, Flags<Cl.AffinityDomain>> PARTITION_AFFINITY_DOMAIN = KEYS.fixed("CL_DEVICE_PARTITION_AFFINITY_DOMAIN", 0x1045, Cl.AFFINITY_DOMAIN.flags());
    public static final Info<Device, List<Long>> PARTITION_TYPE = KEYS.fixed("CL_DEVICE_PARTITION_TYPE", 0x1046, HEXES);
    public static final Info<Device, Optional<Device>> PARENT_DEVICE = KEYS.fixed("CL_DEVICE_PARENT_DEVICE", 0x1042, PARENT);
    public static final Info<Device, Integer> REFERENCE_COUNT = KEYS.live("CL_DEVICE_REFERENCE_COUNT", 0x1047, INT);
    public static final Info<Device, Long> PARENT_DEVICE_EXT = KEYS.fixed("CL_DEVICE_PARENT_DEVICE_EXT", 0x4054, HEX, "cl_ext_device_fission");
    public static final Info<Device, List<Long>> PARTITION_TYPES_EXT = KEYS.fixed("CL_DEVICE_PARTITION_TYPES_EXT", 0x4055, HEXES, "cl_ext_device_fission");
    public static final Info<Device, List<Long>> AFFINITY_DOMAINS_EXT = KEYS.fixed("CL_DEVICE_AFFINITY_DOMAINS_EXT", 0x4056, HEXES, "cl_ext_device_fission");
    public static final Info<Device, List<Long>> PARTITION_STYLE_EXT = KEYS.fixed("CL_DEVICE_PARTITION_STYLE_EXT", 0x4058, HEXES, "cl_ext_device_fission");
    public static final Info<Device, Integer> REFERENCE_COUNT_EXT = KEYS.live("CL_DEVICE_REFERENCE_COUNT_EXT", 0x4057, INT, "cl_ext_device_fission");

    static { KEYS.group("Sharing"); }
    public static final Info<Device, Boolean> PREFERRED_INTEROP_USER_SYNC = KEYS.fixed("CL_DEVICE_PREFERRED_INTEROP_USER_SYNC", 0x1048, BOOL);
    public static final Info<Device, List<Cl.MemoryHandle>> EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR = KEYS.fixed("CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", 0x204F, Cl.MEMORY_HANDLE.single().list(4, " | "), "cl_khr_external_memory");
    public static final Info<Device, List<Cl.SemaphoreType>> SEMAPHORE_TYPES_KHR = KEYS.fixed("CL_DEVICE_SEMAPHORE_TYPES_KHR", 0x204C, Cl.SEMAPHORE_TYPE.single().list(4, " | "), "cl_khr_semaphore");
    public static final Info<Device, List<Cl.SemaphoreHandle>> SEMAPHORE_IMPORT_HANDLE_TYPES_KHR = KEYS.fixed("CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", 0x204D, Cl.SEMAPHORE_HANDLE.single().list(4, " | "), "cl_khr_external_semaphore");
    public static final Info<Device, List<Cl.SemaphoreHandle>> SEMAPHORE_EXPORT_HANDLE_TYPES_KHR = KEYS.fixed("CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", 0x204E, Cl.SEMAPHORE_HANDLE.single().list(4, " | "), "cl_khr_external_semaphore");
    public static final Info<Device, List<Cl.MemoryHandle>> EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR = KEYS.fixed("CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR", 0x2052, Cl.MEMORY_HANDLE.single().list(4, " | "), "cl_khr_external_memory");

    static { KEYS.group("Compiler"); }
    public static final Info<Device, Boolean> COMPILER_AVAILABLE = KEYS.fixed("CL_DEVICE_COMPILER_AVAILABLE", 0x1028, BOOL);
    public static final Info<Device, Boolean> LINKER_AVAILABLE = KEYS.fixed("CL_DEVICE_LINKER_AVAILABLE", 0x103E, BOOL);
    public static final Info<Device, String> OPENCL_C_VERSION = KEYS.fixed("CL_DEVICE_OPENCL_C_VERSION", 0x103D, TEXT);
    public static final Info<Device, Version> OPENCL_C_NUMERIC_VERSION_KHR = KEYS.fixed("CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR", 0x105F, PACKED_VERSION, "cl_khr_extended_versioning");
    public static final Info<Device, List<NameVersion>> OPENCL_C_ALL_VERSIONS = KEYS.fixed("CL_DEVICE_OPENCL_C_ALL_VERSIONS", 0x1066, NAME_VERSIONS, "3.0");
    public static final Info<Device, List<NameVersion>> OPENCL_C_FEATURES = KEYS.fixed("CL_DEVICE_OPENCL_C_FEATURES", 0x106F, NAME_VERSIONS, "3.0");
    public static final Info<Device, Version> CXX_FOR_OPENCL_NUMERIC_VERSION_EXT = KEYS.fixed("CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT", 0x4230, PACKED_VERSION, "cl_ext_cxx_for_opencl");
    public static final Info<Device, List<String>> IL_VERSION = KEYS.fixed("CL_DEVICE_IL_VERSION", 0x105B, WORDS, "2.1", "cl_khr_il_program");
    public static final Info<Device, List<NameVersion>> ILS_WITH_VERSION = KEYS.fixed("CL_DEVICE_ILS_WITH_VERSION", 0x1061, NAME_VERSIONS, "3.0", "cl_khr_extended_versioning");
    public static final Info<Device, List<String>> SPIR_VERSIONS = KEYS.fixed("CL_DEVICE_SPIR_VERSIONS", 0x40E0, WORDS, "cl_khr_spir");
    public static final Info<Device, List<String>> SPIRV_EXTENDED_INSTRUCTION_SETS_KHR = KEYS.fixed("CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR", 0x12B9, STRINGS, "cl_khr_spirv_queries");
    public static final Info<Device, List<String>> SPIRV_EXTENSIONS_KHR = KEYS.fixed("CL_DEVICE_SPIRV_EXTENSIONS_KHR", 0x12BA, STRINGS, "cl_khr_spirv_queries");
    public static final Info<Device, List<Long>> SPIRV_CAPABILITIES_KHR = KEYS.fixed("CL_DEVICE_SPIRV_CAPABILITIES_KHR", 0x12BB, UINTS, "cl_khr_spirv_queries");
    public static final Info<Device, List<String>> BUILT_IN_KERNELS = KEYS.fixed("CL_DEVICE_BUILT_IN_KERNELS", 0x103F, NAMES);
    public static final Info<Device, List<NameVersion>> BUILT_IN_KERNELS_WITH_VERSION = KEYS.fixed("CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION", 0x1062, NAME_VERSIONS, "3.0", "cl_khr_extended_versioning");

    static { KEYS.group("NVIDIA"); }
    public static final Info<Device, Integer> COMPUTE_CAPABILITY_MAJOR_NV = KEYS.fixed("CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", 0x4000, INT, "cl_nv_device_attribute_query");
    public static final Info<Device, Integer> COMPUTE_CAPABILITY_MINOR_NV = KEYS.fixed("CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", 0x4001, INT, "cl_nv_device_attribute_query");
    public static final Info<Device, Integer> REGISTERS_PER_BLOCK_NV = KEYS.fixed("CL_DEVICE_REGISTERS_PER_BLOCK_NV", 0x4002, INT, "cl_nv_device_attribute_query");
    public static final Info<Device, Integer> WARP_SIZE_NV = KEYS.fixed("CL_DEVICE_WARP_SIZE_NV", 0x4003, INT, "cl_nv_device_attribute_query");
    public static final Info<Device, Integer> ATTRIBUTE_ASYNC_ENGINE_COUNT_NV = KEYS.fixed("CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV", 0x4007, INT, "cl_nv_device_attribute_query");
    public static final Info<Device, Integer> PCI_DOMAIN_ID_NV = KEYS.fixed("CL_DEVICE_PCI_DOMAIN_ID_NV", 0x400A, INT, "cl_nv_device_attribute_query");
    public static final Info<Device, Integer> PCI_BUS_ID_NV = KEYS.fixed("CL_DEVICE_PCI_BUS_ID_NV", 0x4008, INT, "cl_nv_device_attribute_query");
    public static final Info<Device, Integer> PCI_SLOT_ID_NV = KEYS.fixed("CL_DEVICE_PCI_SLOT_ID_NV", 0x4009, INT, "cl_nv_device_attribute_query");
    public static final Info<Device, Boolean> GPU_OVERLAP_NV = KEYS.fixed("CL_DEVICE_GPU_OVERLAP_NV", 0x4004, BOOL, "cl_nv_device_attribute_query");
    public static final Info<Device, Boolean> KERNEL_EXEC_TIMEOUT_NV = KEYS.fixed("CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV", 0x4005, BOOL, "cl_nv_device_attribute_query");
    public static final Info<Device, Boolean> INTEGRATED_MEMORY_NV = KEYS.fixed("CL_DEVICE_INTEGRATED_MEMORY_NV", 0x4006, BOOL, "cl_nv_device_attribute_query");

    static { KEYS.group("AMD"); }
    public static final Info<Device, String> BOARD_NAME_AMD = KEYS.fixed("CL_DEVICE_BOARD_NAME_AMD", 0x4038, TEXT, "cl_amd_device_attribute_query");
    public static final Info<Device, String> TOPOLOGY_AMD = KEYS.fixed("CL_DEVICE_TOPOLOGY_AMD", 0x4037, AMD_TOPOLOGY, "cl_amd_device_attribute_query");
    public static final Info<Device, Long> PCIE_ID_AMD = KEYS.fixed("CL_DEVICE_PCIE_ID_AMD", 0x4034, HEX, "cl_amd_device_attribute_query");
    public static final Info<Device, List<Long>> GLOBAL_FREE_MEMORY_AMD = KEYS.live("CL_DEVICE_GLOBAL_FREE_MEMORY_AMD", 0x4039, KIBIBYTES, "cl_amd_device_attribute_query");
    public static final Info<Device, Duration> PROFILING_TIMER_OFFSET_AMD = KEYS.fixed("CL_DEVICE_PROFILING_TIMER_OFFSET_AMD", 0x4036, NANOS, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> GFXIP_MAJOR_AMD = KEYS.fixed("CL_DEVICE_GFXIP_MAJOR_AMD", 0x404A, INT, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> GFXIP_MINOR_AMD = KEYS.fixed("CL_DEVICE_GFXIP_MINOR_AMD", 0x404B, INT, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> SIMD_PER_COMPUTE_UNIT_AMD = KEYS.fixed("CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD", 0x4040, INT, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> SIMD_WIDTH_AMD = KEYS.fixed("CL_DEVICE_SIMD_WIDTH_AMD", 0x4041, INT, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> SIMD_INSTRUCTION_WIDTH_AMD = KEYS.fixed("CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD", 0x4042, INT, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> WAVEFRONT_WIDTH_AMD = KEYS.fixed("CL_DEVICE_WAVEFRONT_WIDTH_AMD", 0x4043, INT, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> GLOBAL_MEM_CHANNELS_AMD = KEYS.fixed("CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD", 0x4044, INT, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> GLOBAL_MEM_CHANNEL_BANKS_AMD = KEYS.fixed("CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD", 0x4045, INT, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> LOCAL_MEM_BANKS_AMD = KEYS.fixed("CL_DEVICE_LOCAL_MEM_BANKS_AMD", 0x4048, INT, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> AVAILABLE_ASYNC_QUEUES_AMD = KEYS.fixed("CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD", 0x404C, INT, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD = KEYS.fixed("CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD", 0x4046, INT_BYTES, "cl_amd_device_attribute_query");
    public static final Info<Device, Integer> LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD = KEYS.fixed("CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD", 0x4047, INT_BYTES, "cl_amd_device_attribute_query");
    public static final Info<Device, Long> PREFERRED_WORK_GROUP_SIZE_AMD = KEYS.fixed("CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD", 0x4030, LONG, "cl_amd_device_attribute_query");
    public static final Info<Device, Long> MAX_WORK_GROUP_SIZE_AMD = KEYS.fixed("CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD", 0x4031, LONG, "cl_amd_device_attribute_query");
    public static final Info<Device, Long> PREFERRED_CONSTANT_BUFFER_SIZE_AMD = KEYS.fixed("CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD", 0x4033, BYTES, "cl_amd_device_attribute_query");
    public static final Info<Device, Boolean> THREAD_TRACE_SUPPORTED_AMD = KEYS.fixed("CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD", 0x4049, BOOL, "cl_amd_device_attribute_query");

    static { KEYS.group("Intel"); }
    public static final Info<Device, Long> ID_INTEL = KEYS.fixed("CL_DEVICE_ID_INTEL", 0x4251, HEX, "cl_intel_device_attribute_query");
    public static final Info<Device, Long> IP_VERSION_INTEL = KEYS.fixed("CL_DEVICE_IP_VERSION_INTEL", 0x4250, HEX, "cl_intel_device_attribute_query");
    public static final Info<Device, Integer> NUM_SLICES_INTEL = KEYS.fixed("CL_DEVICE_NUM_SLICES_INTEL", 0x4252, INT, "cl_intel_device_attribute_query");
    public static final Info<Device, Integer> NUM_SUB_SLICES_PER_SLICE_INTEL = KEYS.fixed("CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL", 0x4253, INT, "cl_intel_device_attribute_query");
    public static final Info<Device, Integer> NUM_EUS_PER_SUB_SLICE_INTEL = KEYS.fixed("CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL", 0x4254, INT, "cl_intel_device_attribute_query");
    public static final Info<Device, Integer> NUM_THREADS_PER_EU_INTEL = KEYS.fixed("CL_DEVICE_NUM_THREADS_PER_EU_INTEL", 0x4255, INT, "cl_intel_device_attribute_query");
    public static final Info<Device, Flags<Cl.IntelFeature>> FEATURE_CAPABILITIES_INTEL = KEYS.fixed("CL_DEVICE_FEATURE_CAPABILITIES_INTEL", 0x4256, Cl.INTEL_FEATURE.flags(), "cl_intel_device_attribute_query");
    public static final Info<Device, List<Long>> SUB_GROUP_SIZES_INTEL = KEYS.fixed("CL_DEVICE_SUB_GROUP_SIZES_INTEL", 0x4108, LONGS, "cl_intel_required_subgroup_size");
    public static final Info<Device, Flags<Cl.UnifiedMemory>> HOST_MEM_CAPABILITIES_INTEL = KEYS.fixed("CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL", 0x4190, Cl.UNIFIED_MEMORY.flags(), "cl_intel_unified_shared_memory");
    public static final Info<Device, Flags<Cl.UnifiedMemory>> DEVICE_MEM_CAPABILITIES_INTEL = KEYS.fixed("CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL", 0x4191, Cl.UNIFIED_MEMORY.flags(), "cl_intel_unified_shared_memory");
    public static final Info<Device, Flags<Cl.UnifiedMemory>> SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL = KEYS.fixed("CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL", 0x4192, Cl.UNIFIED_MEMORY.flags(), "cl_intel_unified_shared_memory");
    public static final Info<Device, Flags<Cl.UnifiedMemory>> CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL = KEYS.fixed("CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL", 0x4193, Cl.UNIFIED_MEMORY.flags(), "cl_intel_unified_shared_memory");
    public static final Info<Device, Flags<Cl.UnifiedMemory>> SHARED_SYSTEM_MEM_CAPABILITIES_INTEL = KEYS.fixed("CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL", 0x4194, Cl.UNIFIED_MEMORY.flags(), "cl_intel_unified_shared_memory");
    public static final Info<Device, List<String>> QUEUE_FAMILY_PROPERTIES_INTEL = KEYS.fixed("CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL", 0x418B, QUEUE_FAMILIES, "cl_intel_command_queue_families");
    public static final Info<Device, Long> PLANAR_YUV_MAX_WIDTH_INTEL = KEYS.fixed("CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL", 0x417E, LONG, "cl_intel_planar_yuv");
    public static final Info<Device, Long> PLANAR_YUV_MAX_HEIGHT_INTEL = KEYS.fixed("CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL", 0x417F, LONG, "cl_intel_planar_yuv");
    public static final Info<Device, Integer> NUM_SIMULTANEOUS_INTEROPS_INTEL = KEYS.fixed("CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL", 0x4105, INT, "cl_intel_simultaneous_sharing");
    public static final Info<Device, List<Long>> SIMULTANEOUS_INTEROPS_INTEL = KEYS.fixed("CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL", 0x4104, UINTS, "cl_intel_simultaneous_sharing");
    public static final Info<Device, Integer> ME_VERSION_INTEL = KEYS.fixed("CL_DEVICE_ME_VERSION_INTEL", 0x407E, INT, "cl_intel_advanced_motion_estimation");
    public static final Info<Device, Integer> AVC_ME_VERSION_INTEL = KEYS.fixed("CL_DEVICE_AVC_ME_VERSION_INTEL", 0x410B, INT, "cl_intel_device_side_avc_motion_estimation");
    public static final Info<Device, Boolean> AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL = KEYS.fixed("CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL", 0x410C, BOOL, "cl_intel_device_side_avc_motion_estimation");
    public static final Info<Device, Boolean> AVC_ME_SUPPORTS_PREEMPTION_INTEL = KEYS.fixed("CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL", 0x410D, BOOL, "cl_intel_device_side_avc_motion_estimation");

    static { KEYS.group("Extensions"); }
    public static final Info<Device, List<String>> EXTENSIONS = KEYS.fixed("CL_DEVICE_EXTENSIONS", 0x1030, WORDS);
    public static final Info<Device, List<NameVersion>> EXTENSIONS_WITH_VERSION = KEYS.fixed("CL_DEVICE_EXTENSIONS_WITH_VERSION", 0x1060, NAME_VERSIONS, "3.0", "cl_khr_extended_versioning");
    // spotless:on

    private ClDeviceInfo() {}

    public static List<Info<Device, ?>> all() {
        return KEYS.all();
    }
}
