package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.Context;
import dev.gatun.Info;
import dev.gatun.Kernel;
import dev.gatun.Program;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.info.Table;
import java.util.List;

/** The queries of {@code clGetKernelInfo} and {@code clGetKernelWorkGroupInfo}. */
public final class ClKernelInfo {
    private static final Table<Kernel> KEYS = ClTables.table(ClTables.query(ClQuery.KERNEL, Kernel::rawHandle));

    // spotless:off
    public static final Info<Kernel, String> FUNCTION_NAME = KEYS.fixed("CL_KERNEL_FUNCTION_NAME", 0x1190, TEXT);
    public static final Info<Kernel, String> ATTRIBUTES = KEYS.fixed("CL_KERNEL_ATTRIBUTES", 0x1195, TEXT);
    public static final Info<Kernel, Integer> NUM_ARGS = KEYS.fixed("CL_KERNEL_NUM_ARGS", 0x1191, INT);
    public static final Info<Kernel, Integer> REFERENCE_COUNT = KEYS.live("CL_KERNEL_REFERENCE_COUNT", 0x1192, INT);
    public static final Info<Kernel, Context> CONTEXT = KEYS.fixed("CL_KERNEL_CONTEXT", 0x1193, A_CONTEXT);
    public static final Info<Kernel, Program> PROGRAM = KEYS.fixed("CL_KERNEL_PROGRAM", 0x1194, A_PROGRAM);

    static { KEYS.group("Work-group", ClTables.query(ClQuery.WORK_GROUP, Kernel::rawHandle, ClTables::deviceOf)); }
    public static final Info<Kernel, Long> WORK_GROUP_SIZE = KEYS.fixed("CL_KERNEL_WORK_GROUP_SIZE", 0x11B0, LONG);
    public static final Info<Kernel, Long> PREFERRED_WORK_GROUP_SIZE_MULTIPLE = KEYS.fixed("CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", 0x11B3, LONG);
    public static final Info<Kernel, List<Long>> COMPILE_WORK_GROUP_SIZE = KEYS.fixed("CL_KERNEL_COMPILE_WORK_GROUP_SIZE", 0x11B1, LONGS);
    public static final Info<Kernel, List<Long>> GLOBAL_WORK_SIZE = KEYS.fixed("CL_KERNEL_GLOBAL_WORK_SIZE", 0x11B5, LONGS);
    public static final Info<Kernel, Long> LOCAL_MEM_SIZE = KEYS.fixed("CL_KERNEL_LOCAL_MEM_SIZE", 0x11B2, BYTES);
    public static final Info<Kernel, Long> PRIVATE_MEM_SIZE = KEYS.fixed("CL_KERNEL_PRIVATE_MEM_SIZE", 0x11B4, BYTES);
    public static final Info<Kernel, Long> SPILL_MEM_SIZE_INTEL = KEYS.fixed("CL_KERNEL_SPILL_MEM_SIZE_INTEL", 0x4109, BYTES, "cl_intel_required_subgroup_size");
    // spotless:on

    private ClKernelInfo() {}

    public static List<Info<Kernel, ?>> all() {
        return KEYS.all();
    }
}
