package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.driver.NativeFence;
import dev.gatun.status.StatusMapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Holds the event of the command that last armed it. */
final class ClFence implements NativeFence {
    private static final Executor WAITERS = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("gatun-waiter")
            .daemon()
            .inheritInheritableThreadLocals(false)
            .factory());

    final boolean timed;
    private final StatusMapping status;
    private long event;

    ClFence(StatusMapping status, boolean timed) {
        this.timed = timed;
        this.status = status;
    }

    void arm(long next) {
        long old = event;
        event = next;
        if (old != 0) {
            status.checkRelease(clReleaseEvent(MemorySegment.ofAddress(old)), "clReleaseEvent");
        }
    }

    long handle() {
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
            status.checkCommand(Math.min(0, state.get(JAVA_INT, 0)), "clGetEventInfo");
            if (state.get(JAVA_INT, 0) != CL_COMPLETE()) {
                return false;
            }
        }
        await(); // Only a wait makes the results visible.
        return true;
    }

    @Override
    public void await() {
        if (event != 0) {
            try (Arena arena = Arena.ofConfined()) {
                status.checkWork(clWaitForEvents(1, arena.allocateFrom(JAVA_LONG, event)), "clWaitForEvents");
            }
        }
    }

    /** The waiter keeps the event, so this fence may go on without it. A failure shows in {@link #isReached}. */
    CountDownLatch awaitAside() {
        MemorySegment kept = MemorySegment.ofAddress(event);
        CountDownLatch over = new CountDownLatch(1);
        status.check(clRetainEvent(kept), "clRetainEvent");
        WAITERS.execute(() -> {
            try (Arena arena = Arena.ofConfined()) {
                clWaitForEvents(1, arena.allocateFrom(JAVA_LONG, kept.address()));
                clReleaseEvent(kept);
            } finally {
                over.countDown();
            }
        });
        return over;
    }

    @Override
    public long nanosSince(NativeFence start) {
        return end(event) - end(((ClFence) start).event);
    }

    @Override
    public Map<Integer, Long> facts() {
        Map<Integer, Long> facts = new HashMap<>();
        MemorySegment handle = MemorySegment.ofAddress(event);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment value = arena.allocate(JAVA_LONG);
            for (int i = 0; i < 5; i++) { // Each call has five queries, numbered in a row.
                if (clGetEventInfo(handle, CL_EVENT_COMMAND_QUEUE() + i, Long.BYTES, value.fill((byte) 0), NULL) == 0) {
                    facts.put(CL_EVENT_COMMAND_QUEUE() + i, value.get(JAVA_LONG, 0));
                }
                if (clGetEventProfilingInfo(handle, CL_PROFILING_COMMAND_QUEUED() + i, Long.BYTES, value, NULL) == 0) {
                    facts.put(CL_PROFILING_COMMAND_QUEUED() + i, value.get(JAVA_LONG, 0));
                }
            }
        }
        return facts;
    }

    private long end(long of) {
        return ClQuery.PROFILING.number(status, MemorySegment.ofAddress(of), CL_PROFILING_COMMAND_END());
    }

    @Override
    public void close() {
        arm(0);
    }
}
