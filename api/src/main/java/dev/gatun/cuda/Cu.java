package dev.gatun.cuda;

import dev.gatun.Info;
import dev.gatun.info.Constants;

/** CUDA's enums and flags. {@code UNKNOWN} is a value from a newer driver, which {@link Info#asNumber} gives. */
public final class Cu {
    // spotless:off
    public enum ComputeMode { DEFAULT, PROHIBITED, EXCLUSIVE_PROCESS, UNKNOWN }
    static final Constants<ComputeMode> COMPUTE_MODE = new Constants<>(ComputeMode.class, "CU_COMPUTEMODE_*", 0, 2, 3);

    public enum FlushOption { HOST, MEMOPS }
    static final Constants<FlushOption> FLUSH_OPTION = new Constants<>(FlushOption.class,
            "CU_FLUSH_GPU_DIRECT_RDMA_WRITES_OPTION_*", 1, 2);

    public enum WritesOrdering { NONE, OWNER, ALL_DEVICES, UNKNOWN }
    static final Constants<WritesOrdering> WRITES_ORDERING = new Constants<>(WritesOrdering.class,
            "CU_GPU_DIRECT_RDMA_WRITES_ORDERING_*", 0, 0x64, 0xC8);

    public enum HandleType { POSIX_FILE_DESCRIPTOR, WIN32, WIN32_KMT, FABRIC }
    static final Constants<HandleType> HANDLE_TYPE = new Constants<>(HandleType.class, "CU_MEM_HANDLE_TYPE_*", 1, 2, 4,
            8);

    public enum NumaConfig { NONE, NUMA_NODE, UNKNOWN }
    static final Constants<NumaConfig> NUMA_CONFIG = new Constants<>(NumaConfig.class, "CU_DEVICE_NUMA_CONFIG_*", 0, 1);

    public enum Decompression { DEFLATE, SNAPPY, LZ4 }
    static final Constants<Decompression> DECOMPRESSION = new Constants<>(Decompression.class,
            "CU_MEM_DECOMPRESS_ALGORITHM_*", 1, 2, 4);

    public enum ClusterScheduling { DEFAULT, SPREAD, LOAD_BALANCING, UNKNOWN }
    static final Constants<ClusterScheduling> CLUSTER_SCHEDULING = new Constants<>(ClusterScheduling.class,
            "CU_CLUSTER_SCHEDULING_POLICY_*", 0, 1, 2);

    public enum MemoryType { HOST, DEVICE, ARRAY, UNIFIED, UNKNOWN }
    static final Constants<MemoryType> MEMORY_TYPE = new Constants<>(MemoryType.class, "CU_MEMORYTYPE_*", 1, 2, 3, 4);

    public enum Access { NONE, READ, READWRITE, UNKNOWN }
    static final Constants<Access> ACCESS = new Constants<>(Access.class, "CU_POINTER_ATTRIBUTE_ACCESS_FLAG_*", 0, 1,
            3);

    // spotless:on

    private Cu() {}
}
