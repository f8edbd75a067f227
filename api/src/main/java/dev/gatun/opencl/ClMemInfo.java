package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.Context;
import dev.gatun.Flags;
import dev.gatun.Info;
import dev.gatun.TypedBuffer;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.info.Table;
import java.util.List;

/** The queries of {@code clGetMemObjectInfo}. They describe the pooled {@code cl_mem}, which can be larger than the buffer. */
public final class ClMemInfo {
    private static final Table<TypedBuffer<?>> KEYS = ClTables.table(ClQuery.MEMORY);

    // spotless:off
    public static final Info<TypedBuffer<?>, Cl.MemType> TYPE = KEYS.fixed("CL_MEM_TYPE", 0x1100, Cl.MEM_TYPE.single());
    public static final Info<TypedBuffer<?>, Flags<Cl.MemFlag>> FLAGS = KEYS.fixed("CL_MEM_FLAGS", 0x1101, Cl.MEM_FLAG.flags());
    public static final Info<TypedBuffer<?>, Long> SIZE = KEYS.fixed("CL_MEM_SIZE", 0x1102, BYTES);
    public static final Info<TypedBuffer<?>, Long> OFFSET = KEYS.fixed("CL_MEM_OFFSET", 0x1108, BYTES);
    public static final Info<TypedBuffer<?>, Long> HOST_PTR = KEYS.fixed("CL_MEM_HOST_PTR", 0x1103, HEX);
    public static final Info<TypedBuffer<?>, Long> ASSOCIATED_MEMOBJECT = KEYS.fixed("CL_MEM_ASSOCIATED_MEMOBJECT", 0x1107, HEX);
    public static final Info<TypedBuffer<?>, Integer> MAP_COUNT = KEYS.live("CL_MEM_MAP_COUNT", 0x1104, INT);
    public static final Info<TypedBuffer<?>, Integer> REFERENCE_COUNT = KEYS.live("CL_MEM_REFERENCE_COUNT", 0x1105, INT);
    public static final Info<TypedBuffer<?>, Context> CONTEXT = KEYS.fixed("CL_MEM_CONTEXT", 0x1106, A_CONTEXT);
    public static final Info<TypedBuffer<?>, Boolean> USES_SVM_POINTER = KEYS.fixed("CL_MEM_USES_SVM_POINTER", 0x1109, BOOL, "2.0");
    public static final Info<TypedBuffer<?>, List<Long>> PROPERTIES = KEYS.fixed("CL_MEM_PROPERTIES", 0x110A, HEXES, "3.0");
    public static final Info<TypedBuffer<?>, List<Long>> DEVICE_ADDRESS_EXT = KEYS.fixed("CL_MEM_DEVICE_ADDRESS_EXT", 0x5001, HEXES, ClTables.ADDRESSED);
    // spotless:on

    private ClMemInfo() {}

    public static List<Info<TypedBuffer<?>, ?>> all() {
        return KEYS.all();
    }
}
