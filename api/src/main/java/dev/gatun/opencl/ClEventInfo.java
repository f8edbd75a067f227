package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Event;
import dev.gatun.Info;
import dev.gatun.info.Table;
import java.time.Duration;
import java.util.List;

/** The queries of {@code clGetEventInfo} and {@code clGetEventProfilingInfo}, for the marker that ends the event's work. */
public final class ClEventInfo {
    private static final Table<Event> KEYS = ClTables.table(ClTables::event);

    // spotless:off
    public static final Info<Event, CommandQueue> COMMAND_QUEUE = KEYS.fixed("CL_EVENT_COMMAND_QUEUE", 0x11D0, A_QUEUE);
    public static final Info<Event, Context> CONTEXT = KEYS.fixed("CL_EVENT_CONTEXT", 0x11D4, A_CONTEXT);
    public static final Info<Event, Cl.CommandType> COMMAND_TYPE = KEYS.fixed("CL_EVENT_COMMAND_TYPE", 0x11D1, Cl.COMMAND_TYPE.single());
    public static final Info<Event, Cl.ExecutionStatus> COMMAND_EXECUTION_STATUS = KEYS.live("CL_EVENT_COMMAND_EXECUTION_STATUS", 0x11D3, Cl.EXECUTION_STATUS.single());
    public static final Info<Event, Integer> REFERENCE_COUNT = KEYS.live("CL_EVENT_REFERENCE_COUNT", 0x11D2, INT);

    static { KEYS.group("Device clock"); }
    public static final Info<Event, Duration> PROFILING_COMMAND_QUEUED = KEYS.fixed("CL_PROFILING_COMMAND_QUEUED", 0x1280, NANOS, ClTables.TIMED);
    public static final Info<Event, Duration> PROFILING_COMMAND_SUBMIT = KEYS.fixed("CL_PROFILING_COMMAND_SUBMIT", 0x1281, NANOS, ClTables.TIMED);
    public static final Info<Event, Duration> PROFILING_COMMAND_START = KEYS.fixed("CL_PROFILING_COMMAND_START", 0x1282, NANOS, ClTables.TIMED);
    public static final Info<Event, Duration> PROFILING_COMMAND_END = KEYS.fixed("CL_PROFILING_COMMAND_END", 0x1283, NANOS, ClTables.TIMED);
    public static final Info<Event, Duration> PROFILING_COMMAND_COMPLETE = KEYS.fixed("CL_PROFILING_COMMAND_COMPLETE", 0x1284, NANOS, ClTables.TIMED);
    // spotless:on

    private ClEventInfo() {}

    public static List<Info<Event, ?>> all() {
        return KEYS.all();
    }
}
