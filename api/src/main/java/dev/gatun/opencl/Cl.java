package dev.gatun.opencl;

import dev.gatun.Info;
import dev.gatun.info.Constants;

/** OpenCL's enums and flags. {@code UNKNOWN} is a value from a newer driver, which {@link Info#asNumber} gives. */
public final class Cl {
    // spotless:off
    public enum DeviceType { DEFAULT, CPU, GPU, ACCELERATOR, CUSTOM }
    static final Constants<DeviceType> DEVICE_TYPE = new Constants<>(DeviceType.class, "CL_DEVICE_TYPE_*", 1, 2, 4, 8,
            0x10);

    public enum FpConfig { DENORM, INF_NAN, ROUND_TO_NEAREST, ROUND_TO_ZERO, ROUND_TO_INF, FMA, SOFT_FLOAT,
            CORRECTLY_ROUNDED_DIVIDE_SQRT }
    static final Constants<FpConfig> FP_CONFIG = new Constants<>(FpConfig.class, "CL_FP_*", 1, 2, 4, 8, 0x10, 0x20,
            0x40, 0x80);

    public enum CacheType { NONE, READ_ONLY_CACHE, READ_WRITE_CACHE, UNKNOWN }
    static final Constants<CacheType> CACHE_TYPE = new Constants<>(CacheType.class, "CL_*", 0, 1, 2);

    public enum LocalMemType { NONE, LOCAL, GLOBAL, UNKNOWN }
    static final Constants<LocalMemType> LOCAL_MEM_TYPE = new Constants<>(LocalMemType.class, "CL_*", 0, 1, 2);

    public enum Execution { KERNEL, NATIVE_KERNEL }
    static final Constants<Execution> EXECUTION = new Constants<>(Execution.class, "CL_EXEC_*", 1, 2);

    public enum QueueProperty { OUT_OF_ORDER_EXEC_MODE_ENABLE, PROFILING_ENABLE, ON_DEVICE, ON_DEVICE_DEFAULT }
    static final Constants<QueueProperty> QUEUE_PROPERTY = new Constants<>(QueueProperty.class, "CL_QUEUE_*", 1, 2, 4,
            8);

    public enum Partition { EQUALLY, BY_COUNTS, BY_AFFINITY_DOMAIN, BY_NAMES_INTEL, UNKNOWN }
    static final Constants<Partition> PARTITION = new Constants<>(Partition.class, "CL_DEVICE_PARTITION_*", 0x1086,
            0x1087, 0x1088, 0x4052);

    public enum AffinityDomain { NUMA, L4_CACHE, L3_CACHE, L2_CACHE, L1_CACHE, NEXT_PARTITIONABLE }
    static final Constants<AffinityDomain> AFFINITY_DOMAIN = new Constants<>(AffinityDomain.class,
            "CL_DEVICE_AFFINITY_DOMAIN_*", 1, 2, 4, 8, 0x10, 0x20);

    public enum Svm { COARSE_GRAIN_BUFFER, FINE_GRAIN_BUFFER, FINE_GRAIN_SYSTEM, ATOMICS }
    static final Constants<Svm> SVM = new Constants<>(Svm.class, "CL_DEVICE_SVM_*", 1, 2, 4, 8);

    public enum Atomics { ORDER_RELAXED, ORDER_ACQ_REL, ORDER_SEQ_CST, SCOPE_WORK_ITEM, SCOPE_WORK_GROUP, SCOPE_DEVICE,
            SCOPE_ALL_DEVICES }
    static final Constants<Atomics> ATOMICS = new Constants<>(Atomics.class, "CL_DEVICE_ATOMIC_*", 1, 2, 4, 8, 0x10,
            0x20, 0x40);

    public enum FloatAtomics { GLOBAL_FP_ATOMIC_LOAD_STORE, GLOBAL_FP_ATOMIC_ADD, GLOBAL_FP_ATOMIC_MIN_MAX,
            LOCAL_FP_ATOMIC_LOAD_STORE, LOCAL_FP_ATOMIC_ADD, LOCAL_FP_ATOMIC_MIN_MAX }
    static final Constants<FloatAtomics> FLOAT_ATOMICS = new Constants<>(FloatAtomics.class, "CL_DEVICE_*_EXT", 1, 2, 4,
            0x10000, 0x20000, 0x40000);

    public enum DeviceEnqueue { SUPPORTED, REPLACEABLE_DEFAULT }
    static final Constants<DeviceEnqueue> DEVICE_ENQUEUE = new Constants<>(DeviceEnqueue.class, "CL_DEVICE_QUEUE_*", 1,
            2);

    public enum CommandBuffer { KERNEL_PRINTF, DEVICE_SIDE_ENQUEUE, SIMULTANEOUS_USE, OUT_OF_ORDER, MULTIPLE_QUEUE }
    static final Constants<CommandBuffer> COMMAND_BUFFER = new Constants<>(CommandBuffer.class,
            "CL_COMMAND_BUFFER_CAPABILITY_*_KHR", 1, 2, 4, 8, 0x10);

    public enum CommandBufferPlatform { UNIVERSAL_SYNC, REMAP_QUEUES, AUTOMATIC_REMAP }
    static final Constants<CommandBufferPlatform> COMMAND_BUFFER_PLATFORM = new Constants<>(CommandBufferPlatform.class,
            "CL_COMMAND_BUFFER_PLATFORM_*_KHR", 1, 2, 4);

    public enum MutableDispatch { GLOBAL_OFFSET, GLOBAL_SIZE, LOCAL_SIZE, ARGUMENTS, EXEC_INFO }
    static final Constants<MutableDispatch> MUTABLE_DISPATCH = new Constants<>(MutableDispatch.class,
            "CL_MUTABLE_DISPATCH_*_KHR", 1, 2, 4, 8, 0x10);

    public enum Terminate { CONTEXT }
    static final Constants<Terminate> TERMINATE = new Constants<>(Terminate.class,
            "CL_DEVICE_TERMINATE_CAPABILITY_*_KHR", 1);

    public enum DotProduct { INPUT_4X8BIT_PACKED, INPUT_4X8BIT }
    static final Constants<DotProduct> DOT_PRODUCT = new Constants<>(DotProduct.class,
            "CL_DEVICE_INTEGER_DOT_PRODUCT_*_KHR", 1, 2);

    public enum KernelClock { DEVICE, WORK_GROUP, SUB_GROUP }
    static final Constants<KernelClock> KERNEL_CLOCK = new Constants<>(KernelClock.class,
            "CL_DEVICE_KERNEL_CLOCK_SCOPE_*_KHR", 1, 2, 4);

    public enum MemoryHandle { OPAQUE_FD, OPAQUE_WIN32, OPAQUE_WIN32_KMT, OPAQUE_WIN32_NAME, DMA_BUF, UNKNOWN }
    static final Constants<MemoryHandle> MEMORY_HANDLE = new Constants<>(MemoryHandle.class,
            "CL_EXTERNAL_MEMORY_HANDLE_*_KHR", 0x2060, 0x2061, 0x2062, 0x2069, 0x2067);

    public enum SemaphoreHandle { OPAQUE_FD, OPAQUE_WIN32, OPAQUE_WIN32_KMT, OPAQUE_WIN32_NAME, SYNC_FD, D3D12_FENCE,
            UNKNOWN }
    static final Constants<SemaphoreHandle> SEMAPHORE_HANDLE = new Constants<>(SemaphoreHandle.class,
            "CL_SEMAPHORE_HANDLE_*_KHR", 0x2055, 0x2056, 0x2057, 0x2068, 0x2058, 0x2059);

    public enum SemaphoreType { BINARY, UNKNOWN }
    static final Constants<SemaphoreType> SEMAPHORE_TYPE = new Constants<>(SemaphoreType.class,
            "CL_SEMAPHORE_TYPE_*_KHR", 1);

    public enum IntelFeature { DP4A, DPAS }
    static final Constants<IntelFeature> INTEL_FEATURE = new Constants<>(IntelFeature.class,
            "CL_DEVICE_FEATURE_FLAG_*_INTEL", 1, 2);

    public enum UnifiedMemory { ACCESS, ATOMIC_ACCESS, CONCURRENT_ACCESS, CONCURRENT_ATOMIC_ACCESS }
    static final Constants<UnifiedMemory> UNIFIED_MEMORY = new Constants<>(UnifiedMemory.class,
            "CL_UNIFIED_SHARED_MEMORY_*_INTEL", 1, 2, 4, 8);

    public enum MemType { BUFFER, IMAGE2D, IMAGE3D, IMAGE2D_ARRAY, IMAGE1D, IMAGE1D_ARRAY, IMAGE1D_BUFFER, PIPE, UNKNOWN
            }
    static final Constants<MemType> MEM_TYPE = new Constants<>(MemType.class, "CL_MEM_OBJECT_*", 0x10F0, 0x10F1, 0x10F2,
            0x10F3, 0x10F4, 0x10F5, 0x10F6, 0x10F7);

    public enum MemFlag { READ_WRITE, WRITE_ONLY, READ_ONLY, USE_HOST_PTR, ALLOC_HOST_PTR, COPY_HOST_PTR,
            HOST_WRITE_ONLY, HOST_READ_ONLY, HOST_NO_ACCESS, SVM_FINE_GRAIN_BUFFER, SVM_ATOMICS, KERNEL_READ_AND_WRITE }
    static final Constants<MemFlag> MEM_FLAG = new Constants<>(MemFlag.class, "CL_MEM_*", 1, 2, 4, 8, 0x10, 0x20, 0x80,
            0x100, 0x200, 0x400, 0x800, 0x1000);

    public enum Addressing { NONE, CLAMP_TO_EDGE, CLAMP, REPEAT, MIRRORED_REPEAT, UNKNOWN }
    static final Constants<Addressing> ADDRESSING = new Constants<>(Addressing.class, "CL_ADDRESS_*", 0x1130, 0x1131,
            0x1132, 0x1133, 0x1134);

    public enum Filter { NEAREST, LINEAR, UNKNOWN }
    static final Constants<Filter> FILTER = new Constants<>(Filter.class, "CL_FILTER_*", 0x1140, 0x1141);

    public enum BuildStatus { SUCCESS, NONE, ERROR, IN_PROGRESS, UNKNOWN }
    static final Constants<BuildStatus> BUILD_STATUS = new Constants<>(BuildStatus.class, "CL_BUILD_*", 0, -1, -2, -3);

    public enum BinaryType { NONE, COMPILED_OBJECT, LIBRARY, EXECUTABLE, INTERMEDIATE, UNKNOWN }
    static final Constants<BinaryType> BINARY_TYPE = new Constants<>(BinaryType.class, "CL_PROGRAM_BINARY_TYPE_*", 0, 1,
            2, 4, 0x40E1);

    public enum AddressSpace { GLOBAL, LOCAL, CONSTANT, PRIVATE, UNKNOWN }
    static final Constants<AddressSpace> ADDRESS_SPACE = new Constants<>(AddressSpace.class, "CL_KERNEL_ARG_ADDRESS_*",
            0x119B, 0x119C, 0x119D, 0x119E);

    public enum Access { READ_ONLY, WRITE_ONLY, READ_WRITE, NONE, UNKNOWN }
    static final Constants<Access> ACCESS = new Constants<>(Access.class, "CL_KERNEL_ARG_ACCESS_*", 0x11A0, 0x11A1,
            0x11A2, 0x11A3);

    public enum TypeQualifier { CONST, RESTRICT, VOLATILE, PIPE }
    static final Constants<TypeQualifier> TYPE_QUALIFIER = new Constants<>(TypeQualifier.class, "CL_KERNEL_ARG_TYPE_*",
            1, 2, 4, 8);

    public enum CommandType { NDRANGE_KERNEL, READ_BUFFER, WRITE_BUFFER, COPY_BUFFER, FILL_BUFFER, MARKER, BARRIER,
            USER, UNKNOWN }
    static final Constants<CommandType> COMMAND_TYPE = new Constants<>(CommandType.class, "CL_COMMAND_*", 0x11F0,
            0x11F3, 0x11F4, 0x11F5, 0x1207, 0x11FE, 0x1205, 0x1204);

    public enum ExecutionStatus { COMPLETE, RUNNING, SUBMITTED, QUEUED, UNKNOWN }
    static final Constants<ExecutionStatus> EXECUTION_STATUS = new Constants<>(ExecutionStatus.class, "CL_*", 0, 1, 2,
            3);

    // spotless:on

    private Cl() {}
}
