package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Flags;
import dev.gatun.Info;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.info.Table;
import java.util.List;

/** The queries of {@code clGetCommandQueueInfo}. */
public final class ClQueueInfo {
    private static final Table<CommandQueue> KEYS = ClTables.table(ClQuery.QUEUE);

    // spotless:off
    public static final Info<CommandQueue, Context> CONTEXT = KEYS.fixed("CL_QUEUE_CONTEXT", 0x1090, A_CONTEXT);
    public static final Info<CommandQueue, Device> DEVICE = KEYS.fixed("CL_QUEUE_DEVICE", 0x1091, A_DEVICE);
    public static final Info<CommandQueue, Integer> REFERENCE_COUNT = KEYS.live("CL_QUEUE_REFERENCE_COUNT", 0x1092, INT);
    public static final Info<CommandQueue, Flags<Cl.QueueProperty>> PROPERTIES = KEYS.live("CL_QUEUE_PROPERTIES", 0x1093, Cl.QUEUE_PROPERTY.flags());
    public static final Info<CommandQueue, List<Long>> PROPERTIES_ARRAY = KEYS.live("CL_QUEUE_PROPERTIES_ARRAY", 0x1098, HEXES, "3.0");
    public static final Info<CommandQueue, Long> DEVICE_DEFAULT = KEYS.live("CL_QUEUE_DEVICE_DEFAULT", 0x1095, HEX, "2.1");
    public static final Info<CommandQueue, Integer> SIZE = KEYS.fixed("CL_QUEUE_SIZE", 0x1094, INT_BYTES, ClTables.ON_DEVICE);
    // spotless:on

    private ClQueueInfo() {}

    public static List<Info<CommandQueue, ?>> all() {
        return KEYS.all();
    }
}
