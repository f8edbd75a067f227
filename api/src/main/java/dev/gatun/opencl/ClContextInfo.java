package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Info;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.info.Table;
import java.util.List;

/** The queries of {@code clGetContextInfo}. */
public final class ClContextInfo {
    private static final Table<Context> KEYS = ClTables.table(ClTables.query(ClQuery.CONTEXT, Context::rawHandle));

    // spotless:off
    public static final Info<Context, Integer> REFERENCE_COUNT = KEYS.live("CL_CONTEXT_REFERENCE_COUNT", 0x1080, INT);
    public static final Info<Context, Integer> NUM_DEVICES = KEYS.fixed("CL_CONTEXT_NUM_DEVICES", 0x1083, INT);
    public static final Info<Context, List<Device>> DEVICES = KEYS.fixed("CL_CONTEXT_DEVICES", 0x1081, DEVICE_LIST);
    public static final Info<Context, List<Long>> PROPERTIES = KEYS.fixed("CL_CONTEXT_PROPERTIES", 0x1082, HEXES);
    // spotless:on

    private ClContextInfo() {}

    public static List<Info<Context, ?>> all() {
        return KEYS.all();
    }
}
