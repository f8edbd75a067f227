package dev.gatun.cuda;

import static dev.gatun.cuda.CuTables.*;
import static dev.gatun.info.Codec.*;

import dev.gatun.Flags;
import dev.gatun.Info;
import dev.gatun.TypedBuffer;
import dev.gatun.info.Table;
import java.util.List;

/** The attributes of {@code cuPointerGetAttribute} and {@code cuMemRangeGetAttribute}. Ranges are those of the pooled allocation. */
public final class CuPointerInfo {
    private static final Table<TypedBuffer<?>> KEYS = CuTables.table(CuTables::pointer);

    // spotless:off
    public static final Info<TypedBuffer<?>, Long> CONTEXT = KEYS.fixed("CU_POINTER_ATTRIBUTE_CONTEXT", 1, HEX);
    public static final Info<TypedBuffer<?>, Cu.MemoryType> MEMORY_TYPE = KEYS.fixed("CU_POINTER_ATTRIBUTE_MEMORY_TYPE", 2, Cu.MEMORY_TYPE.single());
    public static final Info<TypedBuffer<?>, Long> DEVICE_POINTER = KEYS.fixed("CU_POINTER_ATTRIBUTE_DEVICE_POINTER", 3, HEX);
    public static final Info<TypedBuffer<?>, Long> HOST_POINTER = KEYS.fixed("CU_POINTER_ATTRIBUTE_HOST_POINTER", 4, HEX);
    public static final Info<TypedBuffer<?>, List<Long>> P2P_TOKENS = KEYS.fixed("CU_POINTER_ATTRIBUTE_P2P_TOKENS", 5, LONGS);
    public static final Info<TypedBuffer<?>, Boolean> SYNC_MEMOPS = KEYS.live("CU_POINTER_ATTRIBUTE_SYNC_MEMOPS", 6, BOOL);
    public static final Info<TypedBuffer<?>, Long> BUFFER_ID = KEYS.fixed("CU_POINTER_ATTRIBUTE_BUFFER_ID", 7, LONG);
    public static final Info<TypedBuffer<?>, Boolean> IS_MANAGED = KEYS.fixed("CU_POINTER_ATTRIBUTE_IS_MANAGED", 8, BOOL);
    public static final Info<TypedBuffer<?>, Integer> DEVICE_ORDINAL = KEYS.fixed("CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL", 9, INT);
    public static final Info<TypedBuffer<?>, Boolean> IS_LEGACY_CUDA_IPC_CAPABLE = KEYS.fixed("CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE", 10, BOOL);
    public static final Info<TypedBuffer<?>, Long> RANGE_START_ADDR = KEYS.fixed("CU_POINTER_ATTRIBUTE_RANGE_START_ADDR", 11, HEX);
    public static final Info<TypedBuffer<?>, Long> RANGE_SIZE = KEYS.fixed("CU_POINTER_ATTRIBUTE_RANGE_SIZE", 12, BYTES);
    public static final Info<TypedBuffer<?>, Boolean> MAPPED = KEYS.fixed("CU_POINTER_ATTRIBUTE_MAPPED", 13, BOOL);
    public static final Info<TypedBuffer<?>, Flags<Cu.HandleType>> ALLOWED_HANDLE_TYPES = KEYS.fixed("CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES", 14, Cu.HANDLE_TYPE.flags());
    public static final Info<TypedBuffer<?>, Boolean> IS_GPU_DIRECT_RDMA_CAPABLE = KEYS.fixed("CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE", 15, BOOL);
    public static final Info<TypedBuffer<?>, Cu.Access> ACCESS_FLAGS = KEYS.fixed("CU_POINTER_ATTRIBUTE_ACCESS_FLAGS", 16, Cu.ACCESS.single());
    public static final Info<TypedBuffer<?>, Long> MEMPOOL_HANDLE = KEYS.fixed("CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE", 17, HEX);
    public static final Info<TypedBuffer<?>, Long> MAPPING_SIZE = KEYS.fixed("CU_POINTER_ATTRIBUTE_MAPPING_SIZE", 18, BYTES);
    public static final Info<TypedBuffer<?>, Long> MAPPING_BASE_ADDR = KEYS.fixed("CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR", 19, HEX);
    public static final Info<TypedBuffer<?>, Long> MEMORY_BLOCK_ID = KEYS.fixed("CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID", 20, LONG);
    public static final Info<TypedBuffer<?>, Boolean> IS_HW_DECOMPRESS_CAPABLE = KEYS.fixed("CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE", 21, BOOL, "12.8");
    
    static { KEYS.group("Shared buffers", CuTables::range); }
    public static final Info<TypedBuffer<?>, Boolean> READ_MOSTLY = KEYS.live("CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY", 1, BOOL);
    /** A device's ordinal, -1 for the host, or -2 for none. */
    public static final Info<TypedBuffer<?>, Integer> PREFERRED_LOCATION = KEYS.live("CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION", 2, INT);
    public static final Info<TypedBuffer<?>, Integer> LAST_PREFETCH_LOCATION = KEYS.live("CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION", 4, INT);
    // spotless:on

    private CuPointerInfo() {}

    public static List<Info<TypedBuffer<?>, ?>> all() {
        return KEYS.all();
    }
}
