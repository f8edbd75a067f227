package dev.gatun.cuda;

import static dev.gatun.cuda.CuTables.*;
import static dev.gatun.info.Codec.*;

import dev.gatun.Info;
import dev.gatun.Kernel;
import dev.gatun.Version;
import dev.gatun.info.Table;
import java.util.List;

/** The attributes of {@code cuFuncGetAttribute}. */
public final class CuKernelInfo {
    private static final Table<Kernel> KEYS = CuTables.table(CuTables::function);

    // spotless:off
    public static final Info<Kernel, Integer> MAX_THREADS_PER_BLOCK = KEYS.fixed("CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK", 0, INT);
    public static final Info<Kernel, Integer> SHARED_SIZE_BYTES = KEYS.fixed("CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES", 1, INT_BYTES);
    public static final Info<Kernel, Integer> CONST_SIZE_BYTES = KEYS.fixed("CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES", 2, INT_BYTES);
    public static final Info<Kernel, Integer> LOCAL_SIZE_BYTES = KEYS.fixed("CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES", 3, INT_BYTES);
    public static final Info<Kernel, Integer> NUM_REGS = KEYS.fixed("CU_FUNC_ATTRIBUTE_NUM_REGS", 4, INT);
    public static final Info<Kernel, Version> PTX_VERSION = KEYS.fixed("CU_FUNC_ATTRIBUTE_PTX_VERSION", 5, TENTHS);
    public static final Info<Kernel, Version> BINARY_VERSION = KEYS.fixed("CU_FUNC_ATTRIBUTE_BINARY_VERSION", 6, TENTHS);
    public static final Info<Kernel, Boolean> CACHE_MODE_CA = KEYS.fixed("CU_FUNC_ATTRIBUTE_CACHE_MODE_CA", 7, BOOL);
    public static final Info<Kernel, Integer> MAX_DYNAMIC_SHARED_SIZE_BYTES = KEYS.live("CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES", 8, INT_BYTES);
    public static final Info<Kernel, Integer> PREFERRED_SHARED_MEMORY_CARVEOUT = KEYS.live("CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT", 9, INT);
    public static final Info<Kernel, Boolean> CLUSTER_SIZE_MUST_BE_SET = KEYS.fixed("CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET", 10, BOOL);
    public static final Info<Kernel, Integer> REQUIRED_CLUSTER_WIDTH = KEYS.live("CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH", 11, INT);
    public static final Info<Kernel, Integer> REQUIRED_CLUSTER_HEIGHT = KEYS.live("CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT", 12, INT);
    public static final Info<Kernel, Integer> REQUIRED_CLUSTER_DEPTH = KEYS.live("CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH", 13, INT);
    public static final Info<Kernel, Boolean> NON_PORTABLE_CLUSTER_SIZE_ALLOWED = KEYS.live("CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED", 14, BOOL);
    public static final Info<Kernel, Cu.ClusterScheduling> CLUSTER_SCHEDULING_POLICY_PREFERENCE = KEYS.live("CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE", 15, Cu.CLUSTER_SCHEDULING.single());
    // spotless:on

    private CuKernelInfo() {}

    public static List<Info<Kernel, ?>> all() {
        return KEYS.all();
    }
}
