package dev.gatun.cuda;

import static dev.gatun.cuda.CuTables.BOOL;
import static dev.gatun.info.Codec.BYTES;
import static dev.gatun.info.Codec.INT;
import static dev.gatun.info.Codec.LONG;

import dev.gatun.CommandQueue;
import dev.gatun.Info;
import dev.gatun.bindings.cuda.CU;
import dev.gatun.info.Table;
import java.util.List;

/** What the driver tells of a stream. */
public final class CuQueueInfo {
    private static final Table<CommandQueue> KEYS = CuTables.table(CuTables::stream);

    // spotless:off
    /** Lower numbers go first. */
    public static final Info<CommandQueue, Integer> PRIORITY = KEYS.derived("cuStreamGetPriority", INT, queue -> CuTables.ask(queue, "cuStreamGetPriority", CU::cuStreamGetPriority));
    public static final Info<CommandQueue, Boolean> NON_BLOCKING = KEYS.derived("cuStreamGetFlags", BOOL, queue -> CuTables.ask(queue, "cuStreamGetFlags", CU::cuStreamGetFlags));
    public static final Info<CommandQueue, Long> ID = KEYS.derived("cuStreamGetId", LONG, queue -> CuTables.ask(queue, "cuStreamGetId", CU::cuStreamGetId));
    /** The bytes that {@link Cuda#keepInCache} covers. */
    public static final Info<CommandQueue, Long> ACCESS_POLICY_WINDOW = KEYS.live("CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW", 1, BYTES);
    // spotless:on

    private CuQueueInfo() {}

    public static List<Info<CommandQueue, ?>> all() {
        return KEYS.all();
    }
}
