package dev.gatun.cuda;

import static dev.gatun.cuda.CuTables.*;
import static dev.gatun.info.Codec.*;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.Device;
import dev.gatun.Flags;
import dev.gatun.Info;
import dev.gatun.Version;
import dev.gatun.adaptor.cuda.CuDriver;
import dev.gatun.info.Table;
import java.util.List;
import java.util.UUID;

/** The attributes of {@code cuDeviceGetAttribute}, and what other calls tell of a device. */
public final class CuDeviceInfo {
    private static final Table<Device> KEYS = CuTables.table(CuTables::device);

    // spotless:off
    static { KEYS.group("Identity"); }
    public static final Info<Device, String> NAME = KEYS.derived("CU_DEVICE_NAME", TEXT, device -> UTF_8.encode(device.name()));
    public static final Info<Device, UUID> UUID = KEYS.derived("CU_DEVICE_UUID", UNIQUE_ID, CuTables::uuid);
    public static final Info<Device, Version> DRIVER_VERSION = KEYS.derived("CU_DRIVER_VERSION", THOUSANDTHS, device -> bytesOf(CuDriver.version()));
    public static final Info<Device, Version> COMPUTE_CAPABILITY = KEYS.derived("CU_DEVICE_COMPUTE_CAPABILITY", TENTHS, CuTables::capability);
    public static final Info<Device, Boolean> INTEGRATED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_INTEGRATED", 18, BOOL);
    public static final Info<Device, Cu.ComputeMode> COMPUTE_MODE = KEYS.live("CU_DEVICE_ATTRIBUTE_COMPUTE_MODE", 20, Cu.COMPUTE_MODE.single());
    public static final Info<Device, Integer> PCI_BUS_ID = KEYS.fixed("CU_DEVICE_ATTRIBUTE_PCI_BUS_ID", 33, INT);
    public static final Info<Device, Integer> PCI_DEVICE_ID = KEYS.fixed("CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID", 34, INT);
    public static final Info<Device, Boolean> TCC_DRIVER = KEYS.fixed("CU_DEVICE_ATTRIBUTE_TCC_DRIVER", 35, BOOL);
    public static final Info<Device, Integer> PCI_DOMAIN_ID = KEYS.fixed("CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID", 50, INT);
    public static final Info<Device, Integer> COMPUTE_CAPABILITY_MAJOR = KEYS.fixed("CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR", 75, INT);
    public static final Info<Device, Integer> COMPUTE_CAPABILITY_MINOR = KEYS.fixed("CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR", 76, INT);
    public static final Info<Device, Boolean> MULTI_GPU_BOARD = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD", 84, BOOL);
    public static final Info<Device, Integer> MULTI_GPU_BOARD_GROUP_ID = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD_GROUP_ID", 85, INT);
    public static final Info<Device, Cu.NumaConfig> NUMA_CONFIG = KEYS.fixed("CU_DEVICE_ATTRIBUTE_NUMA_CONFIG", 130, Cu.NUMA_CONFIG.single(), "12.2");
    public static final Info<Device, Integer> NUMA_ID = KEYS.fixed("CU_DEVICE_ATTRIBUTE_NUMA_ID", 131, INT, "12.2");
    public static final Info<Device, Boolean> MPS_ENABLED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MPS_ENABLED", 133, BOOL, "12.4");
    public static final Info<Device, Integer> HOST_NUMA_ID = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HOST_NUMA_ID", 134, INT, "12.2");
    public static final Info<Device, Long> GPU_PCI_DEVICE_ID = KEYS.fixed("CU_DEVICE_ATTRIBUTE_GPU_PCI_DEVICE_ID", 139, HEX, "12.8");
    public static final Info<Device, Long> GPU_PCI_SUBSYSTEM_ID = KEYS.fixed("CU_DEVICE_ATTRIBUTE_GPU_PCI_SUBSYSTEM_ID", 140, HEX, "12.8");

    static { KEYS.group("Compute"); }
    public static final Info<Device, Integer> CORES = KEYS.derived("CU_DEVICE_CORES", INT, device -> bytesOf(coresPerMultiprocessor(device) * device.computeUnits()));
    public static final Info<Device, Integer> CORES_PER_MULTIPROCESSOR = KEYS.derived("CU_DEVICE_CORES_PER_MULTIPROCESSOR", INT, device -> bytesOf(coresPerMultiprocessor(device)));
    public static final Info<Device, Integer> MAX_THREADS_PER_BLOCK = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK", 1, INT);
    public static final Info<Device, Integer> MAX_BLOCK_DIM_X = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X", 2, INT);
    public static final Info<Device, Integer> MAX_BLOCK_DIM_Y = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y", 3, INT);
    public static final Info<Device, Integer> MAX_BLOCK_DIM_Z = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z", 4, INT);
    public static final Info<Device, Integer> MAX_GRID_DIM_X = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X", 5, INT);
    public static final Info<Device, Integer> MAX_GRID_DIM_Y = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y", 6, INT);
    public static final Info<Device, Integer> MAX_GRID_DIM_Z = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z", 7, INT);
    public static final Info<Device, Integer> WARP_SIZE = KEYS.fixed("CU_DEVICE_ATTRIBUTE_WARP_SIZE", 10, INT);
    public static final Info<Device, Integer> MAX_REGISTERS_PER_BLOCK = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK", 12, INT);
    public static final Info<Device, Integer> CLOCK_RATE = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CLOCK_RATE", 13, KILOHERTZ);
    public static final Info<Device, Integer> MULTIPROCESSOR_COUNT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT", 16, INT);
    public static final Info<Device, Boolean> KERNEL_EXEC_TIMEOUT = KEYS.live("CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT", 17, BOOL);
    public static final Info<Device, Integer> MAX_THREADS_PER_MULTIPROCESSOR = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR", 39, INT);
    public static final Info<Device, Integer> MAX_REGISTERS_PER_MULTIPROCESSOR = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR", 82, INT);
    public static final Info<Device, Integer> SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO = KEYS.fixed("CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO", 87, INT);
    public static final Info<Device, Boolean> COMPUTE_PREEMPTION_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED", 90, BOOL);
    public static final Info<Device, Boolean> COOPERATIVE_LAUNCH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH", 95, BOOL);
    public static final Info<Device, Boolean> COOPERATIVE_MULTI_DEVICE_LAUNCH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_COOPERATIVE_MULTI_DEVICE_LAUNCH", 96, BOOL);
    public static final Info<Device, Integer> MAX_BLOCKS_PER_MULTIPROCESSOR = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR", 106, INT);
    public static final Info<Device, Boolean> CLUSTER_LAUNCH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH", 120, BOOL);
    public static final Info<Device, Boolean> TENSOR_MAP_ACCESS_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED", 127, BOOL);
    public static final Info<Device, Boolean> UNIFIED_FUNCTION_POINTERS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS", 129, BOOL);

    static { KEYS.group("Memory"); }
    public static final Info<Device, Long> TOTAL_MEMORY = KEYS.derived("CU_DEVICE_TOTAL_MEMORY", BYTES, device -> bytesOf(device.globalMemory()));
    public static final Info<Device, Integer> MAX_SHARED_MEMORY_PER_BLOCK = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK", 8, INT_BYTES);
    public static final Info<Device, Integer> TOTAL_CONSTANT_MEMORY = KEYS.fixed("CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY", 9, INT_BYTES);
    public static final Info<Device, Integer> MAX_PITCH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_PITCH", 11, INT_BYTES);
    public static final Info<Device, Boolean> CAN_MAP_HOST_MEMORY = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY", 19, BOOL);
    public static final Info<Device, Boolean> ECC_ENABLED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_ECC_ENABLED", 32, BOOL);
    public static final Info<Device, Integer> MEMORY_CLOCK_RATE = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE", 36, KILOHERTZ);
    public static final Info<Device, Integer> GLOBAL_MEMORY_BUS_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH", 37, BITS);
    public static final Info<Device, Integer> L2_CACHE_SIZE = KEYS.fixed("CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE", 38, INT_BYTES);
    public static final Info<Device, Boolean> UNIFIED_ADDRESSING = KEYS.fixed("CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING", 41, BOOL);
    public static final Info<Device, Boolean> GLOBAL_L1_CACHE_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_GLOBAL_L1_CACHE_SUPPORTED", 79, BOOL);
    public static final Info<Device, Boolean> LOCAL_L1_CACHE_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED", 80, BOOL);
    public static final Info<Device, Integer> MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR", 81, INT_BYTES);
    public static final Info<Device, Boolean> MANAGED_MEMORY = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY", 83, BOOL);
    public static final Info<Device, Boolean> HOST_NATIVE_ATOMIC_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED", 86, BOOL);
    public static final Info<Device, Boolean> PAGEABLE_MEMORY_ACCESS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS", 88, BOOL);
    public static final Info<Device, Boolean> CONCURRENT_MANAGED_ACCESS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS", 89, BOOL);
    public static final Info<Device, Boolean> CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM", 91, BOOL);
    public static final Info<Device, Integer> MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN", 97, INT_BYTES);
    public static final Info<Device, Boolean> HOST_REGISTER_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED", 99, BOOL);
    public static final Info<Device, Boolean> PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES = KEYS.fixed("CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES", 100, BOOL);
    public static final Info<Device, Boolean> DIRECT_MANAGED_MEM_ACCESS_FROM_HOST = KEYS.fixed("CU_DEVICE_ATTRIBUTE_DIRECT_MANAGED_MEM_ACCESS_FROM_HOST", 101, BOOL);
    public static final Info<Device, Boolean> VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED", 102, BOOL);
    public static final Info<Device, Boolean> GENERIC_COMPRESSION_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED", 107, BOOL);
    public static final Info<Device, Integer> MAX_PERSISTING_L2_CACHE_SIZE = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE", 108, INT_BYTES);
    public static final Info<Device, Integer> MAX_ACCESS_POLICY_WINDOW_SIZE = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE", 109, INT_BYTES);
    public static final Info<Device, Integer> RESERVED_SHARED_MEMORY_PER_BLOCK = KEYS.fixed("CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK", 111, INT_BYTES);
    public static final Info<Device, Boolean> READ_ONLY_HOST_REGISTER_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_READ_ONLY_HOST_REGISTER_SUPPORTED", 113, BOOL);
    public static final Info<Device, Boolean> MEMORY_POOLS_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED", 115, BOOL);
    public static final Info<Device, Integer> MEM_SYNC_DOMAIN_COUNT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MEM_SYNC_DOMAIN_COUNT", 126, INT);
    public static final Info<Device, Flags<Cu.Decompression>> MEM_DECOMPRESS_ALGORITHM_MASK = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_ALGORITHM_MASK", 136, Cu.DECOMPRESSION.flags(), "12.8");
    public static final Info<Device, Integer> MEM_DECOMPRESS_MAXIMUM_LENGTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_MAXIMUM_LENGTH", 137, INT_BYTES, "12.8");
    public static final Info<Device, Boolean> HOST_NUMA_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HOST_NUMA_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED", 141, BOOL, "12.9");
    public static final Info<Device, Boolean> HOST_NUMA_MEMORY_POOLS_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HOST_NUMA_MEMORY_POOLS_SUPPORTED", 142, BOOL, "12.9");
    public static final Info<Device, Boolean> HOST_MEMORY_POOLS_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HOST_MEMORY_POOLS_SUPPORTED", 144, BOOL, "13.0");
    public static final Info<Device, Boolean> HOST_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HOST_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED", 145, BOOL, "13.0");
    public static final Info<Device, Boolean> ONLY_PARTIAL_HOST_NATIVE_ATOMIC_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_ONLY_PARTIAL_HOST_NATIVE_ATOMIC_SUPPORTED", 147, BOOL, "13.0");

    static { KEYS.group("Streams"); }
    public static final Info<Device, Boolean> GPU_OVERLAP = KEYS.fixed("CU_DEVICE_ATTRIBUTE_GPU_OVERLAP", 15, BOOL);
    public static final Info<Device, Boolean> CONCURRENT_KERNELS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS", 31, BOOL);
    public static final Info<Device, Integer> ASYNC_ENGINE_COUNT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT", 40, INT);
    public static final Info<Device, Boolean> STREAM_PRIORITIES_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED", 78, BOOL);
    public static final Info<Device, Boolean> CAN_USE_STREAM_MEM_OPS_V1 = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1", 92, BOOL);
    public static final Info<Device, Boolean> CAN_USE_64_BIT_STREAM_MEM_OPS_V1 = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V1", 93, BOOL);
    public static final Info<Device, Boolean> CAN_USE_STREAM_WAIT_VALUE_NOR_V1 = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V1", 94, BOOL);
    public static final Info<Device, Boolean> CAN_USE_64_BIT_STREAM_MEM_OPS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS", 122, BOOL);
    public static final Info<Device, Boolean> CAN_USE_STREAM_WAIT_VALUE_NOR = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR", 123, BOOL);

    static { KEYS.group("Textures and surfaces"); }
    public static final Info<Device, Integer> TEXTURE_ALIGNMENT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT", 14, INT_BYTES);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE1D_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH", 21, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH", 22, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_HEIGHT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT", 23, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE3D_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH", 24, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE3D_HEIGHT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT", 25, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE3D_DEPTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH", 26, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_LAYERED_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH", 27, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_LAYERED_HEIGHT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT", 28, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_LAYERED_LAYERS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS", 29, INT);
    public static final Info<Device, Integer> SURFACE_ALIGNMENT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT", 30, INT_BYTES);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE1D_LAYERED_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH", 42, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE1D_LAYERED_LAYERS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS", 43, INT);
    public static final Info<Device, Boolean> CAN_TEX2D_GATHER = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER", 44, BOOL);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_GATHER_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH", 45, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_GATHER_HEIGHT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT", 46, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE", 47, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE", 48, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE", 49, INT);
    public static final Info<Device, Integer> TEXTURE_PITCH_ALIGNMENT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT", 51, INT_BYTES);
    public static final Info<Device, Integer> MAXIMUM_TEXTURECUBEMAP_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH", 52, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH", 53, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS", 54, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE1D_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH", 55, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE2D_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH", 56, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE2D_HEIGHT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT", 57, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE3D_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH", 58, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE3D_HEIGHT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT", 59, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE3D_DEPTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH", 60, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE1D_LAYERED_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH", 61, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE1D_LAYERED_LAYERS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS", 62, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE2D_LAYERED_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH", 63, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE2D_LAYERED_HEIGHT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT", 64, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACE2D_LAYERED_LAYERS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS", 65, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACECUBEMAP_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH", 66, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH", 67, INT);
    public static final Info<Device, Integer> MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS", 68, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE1D_LINEAR_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH", 69, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_LINEAR_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH", 70, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_LINEAR_HEIGHT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT", 71, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_LINEAR_PITCH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH", 72, INT_BYTES);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH", 73, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT", 74, INT);
    public static final Info<Device, Integer> MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH", 77, INT);
    public static final Info<Device, Boolean> SPARSE_CUDA_ARRAY_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_SPARSE_CUDA_ARRAY_SUPPORTED", 112, BOOL);
    public static final Info<Device, Boolean> DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED", 121, BOOL);

    static { KEYS.group("Sharing"); }
    public static final Info<Device, List<Device>> PEERS = KEYS.derived("CU_DEVICE_PEERS", DEVICE_LIST, CuTables::peers);
    public static final Info<Device, Boolean> CAN_FLUSH_REMOTE_WRITES = KEYS.fixed("CU_DEVICE_ATTRIBUTE_CAN_FLUSH_REMOTE_WRITES", 98, BOOL);
    public static final Info<Device, Boolean> HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED", 103, BOOL);
    public static final Info<Device, Boolean> HANDLE_TYPE_WIN32_HANDLE_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_HANDLE_SUPPORTED", 104, BOOL);
    public static final Info<Device, Boolean> HANDLE_TYPE_WIN32_KMT_HANDLE_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_KMT_HANDLE_SUPPORTED", 105, BOOL);
    public static final Info<Device, Boolean> GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED", 110, BOOL);
    public static final Info<Device, Boolean> TIMELINE_SEMAPHORE_INTEROP_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_TIMELINE_SEMAPHORE_INTEROP_SUPPORTED", 114, BOOL);
    public static final Info<Device, Boolean> GPU_DIRECT_RDMA_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_SUPPORTED", 116, BOOL);
    public static final Info<Device, Flags<Cu.FlushOption>> GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS = KEYS.fixed("CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS", 117, Cu.FLUSH_OPTION.flags());
    public static final Info<Device, Cu.WritesOrdering> GPU_DIRECT_RDMA_WRITES_ORDERING = KEYS.fixed("CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WRITES_ORDERING", 118, Cu.WRITES_ORDERING.single());
    public static final Info<Device, Flags<Cu.HandleType>> MEMPOOL_SUPPORTED_HANDLE_TYPES = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MEMPOOL_SUPPORTED_HANDLE_TYPES", 119, Cu.HANDLE_TYPE.flags());
    public static final Info<Device, Boolean> DMA_BUF_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED", 124, BOOL);
    public static final Info<Device, Boolean> IPC_EVENT_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED", 125, BOOL);
    public static final Info<Device, Boolean> HANDLE_TYPE_FABRIC_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_FABRIC_SUPPORTED", 128, BOOL, "12.4");
    public static final Info<Device, Boolean> MULTICAST_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED", 132, BOOL, "12.1");
    public static final Info<Device, Boolean> D3D12_CIG_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_D3D12_CIG_SUPPORTED", 135, BOOL, "12.6");
    public static final Info<Device, Boolean> VULKAN_CIG_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_VULKAN_CIG_SUPPORTED", 138, BOOL, "12.9");
    public static final Info<Device, Boolean> HOST_NUMA_MULTINODE_IPC_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HOST_NUMA_MULTINODE_IPC_SUPPORTED", 143, BOOL, "12.8");
    public static final Info<Device, Boolean> HOST_ALLOC_DMA_BUF_SUPPORTED = KEYS.fixed("CU_DEVICE_ATTRIBUTE_HOST_ALLOC_DMA_BUF_SUPPORTED", 146, BOOL, "13.0");
    // spotless:on

    private CuDeviceInfo() {}

    public static List<Info<Device, ?>> all() {
        return KEYS.all();
    }
}
