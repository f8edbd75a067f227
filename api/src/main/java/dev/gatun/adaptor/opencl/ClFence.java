package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.driver.NativeFence;
import dev.gatun.status.StatusMapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Holds the event of the command that last armed it. */
final class ClFence implements NativeFence {
    private final StatusMapping status;
    private long event;

    ClFence(StatusMapping status) {
        this.status = status;
    }

    void arm(long next) {
        close();
        event = next;
    }

    @Override
    public long handle() {
        return event;
    }

    @Override
    public boolean isReached() {
        if (event == 0) {
            return true;
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(JAVA_INT);
            status.checkWork(
                    clGetEventInfo(
                            MemorySegment.ofAddress(event),
                            CL_EVENT_COMMAND_EXECUTION_STATUS(),
                            Integer.BYTES,
                            state,
                            NULL),
                    "clGetEventInfo");
            status.checkWork(Math.min(0, state.get(JAVA_INT, 0)), "clGetEventInfo");
            return state.get(JAVA_INT, 0) == CL_COMPLETE();
        }
    }

    @Override
    public void await() {
        if (event != 0) {
            try (Arena arena = Arena.ofConfined()) {
                status.checkWork(clWaitForEvents(1, arena.allocateFrom(JAVA_LONG, event)), "clWaitForEvents");
            }
        }
    }

    @Override
    public long nanosSince(NativeFence start) {
        return end(event) - end(start.handle());
    }

    private long end(long of) {
        return ClQuery.PROFILING.number(status, MemorySegment.ofAddress(of), CL_PROFILING_COMMAND_END());
    }

    @Override
    public void close() {
        long old = event;
        event = 0;
        if (old != 0) {
            status.checkRelease(clReleaseEvent(MemorySegment.ofAddress(old)), "clReleaseEvent");
        }
    }
}
