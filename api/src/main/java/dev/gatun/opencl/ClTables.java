package dev.gatun.opencl;

import dev.gatun.Backend;
import dev.gatun.Device;
import dev.gatun.Event;
import dev.gatun.Platform;
import dev.gatun.Queryable;
import dev.gatun.Version;
import dev.gatun.access.Internals;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.bindings.opencl.CL;
import dev.gatun.info.Codec;
import dev.gatun.info.Owners;
import dev.gatun.info.Table;
import dev.gatun.status.StatusMapping;
import dev.gatun.status.StatusTable;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.ToLongFunction;

/** Connects the tables to the driver. */
final class ClTables {
    /** The need of keys that only a timed event answers. */
    static final String TIMED = "an event from CommandQueue.time";

    /** Gatun makes only host queues. */
    static final String ON_DEVICE = "a device-side queue";

    /** Gatun asks for no fixed address. */
    static final String ADDRESSED = "a buffer made with CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT";

    private ClTables() {}

    static <O extends Queryable<O>> Table<O> table(Table.Query<O> query) {
        return new Table<>(Backend.OPENCL, ClTables::has, query);
    }

    static <O extends Queryable<O>> Table<O> table(ClQuery call) {
        return table(query(call, (O owner) -> Internals.get().handleOf(owner)));
    }

    static <O> Table.Query<O> query(ClQuery call, ToLongFunction<O> handle) {
        return query(call, handle, owner -> 0);
    }

    static <O> Table.Query<O> query(ClQuery call, ToLongFunction<O> handle, ToLongFunction<O> detail) {
        return (owner, code) -> call.bytes(
                new StatusMapping(
                        StatusTable.OPENCL,
                        owner instanceof Platform platform
                                ? platform.id()
                                : Owners.device(owner).id()),
                MemorySegment.ofAddress(handle.applyAsLong(owner)),
                detail.applyAsLong(owner),
                code);
    }

    static long deviceOf(Object owner) {
        return Owners.device(owner).rawHandle();
    }

    /** Gatun lets go of a finished event. It keeps all answers for a timed one; the others were just markers. */
    static ByteBuffer event(Event event, int code) {
        Long fact = Internals.get().factsOf(event).get(code);
        if (fact != null) {
            return Codec.bytesOf(fact);
        }
        if (code == CL.CL_EVENT_COMMAND_TYPE() || code == CL.CL_EVENT_COMMAND_EXECUTION_STATUS()) {
            return Codec.bytesOf(code == CL.CL_EVENT_COMMAND_TYPE() ? CL.CL_COMMAND_MARKER() : CL.CL_COMPLETE());
        }
        if (code >= CL.CL_PROFILING_COMMAND_QUEUED()) {
            new StatusMapping(StatusTable.OPENCL, "")
                    .check(CL.CL_PROFILING_INFO_NOT_AVAILABLE(), "clGetEventProfilingInfo");
        }
        return Codec.bytesOf(0);
    }

    private static boolean has(Object owner, String need) {
        if (need.equals(TIMED)) {
            return ((Event) owner).isTimed();
        }
        boolean version = Character.isDigit(need.charAt(0));
        if (owner instanceof Platform platform) {
            return version
                    ? Version.parse(platform.get(ClPlatformInfo.VERSION)).compareTo(Version.parse(need)) >= 0
                    : platform.get(ClPlatformInfo.EXTENSIONS).contains(need);
        }
        Device device = Owners.device(owner);
        return version
                ? device.version().compareTo(Version.parse(need)) >= 0
                : device.extensions().contains(need);
    }
}
