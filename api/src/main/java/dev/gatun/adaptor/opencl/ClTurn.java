package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.driver.Arguments;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeQueue;
import dev.gatun.order.Waits;
import dev.gatun.status.StatusMapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a kernel from running on two queues at once. Older PoCL holds several builds of a kernel, for different grid
 * widths, and when launches overlap it releases the wrong one and aborts. Its builds are shared by the whole process, so
 * turns go by the kernel's name, across programs and contexts. Names that share a turn only lose some overlap.
 */
final class ClTurn {
    private static final List<ClTurn> ALL =
            Stream.generate(ClTurn::new).limit(256).toList();

    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable ClQueue last;

    private ClTurn() {}

    static NativeKernel.Launcher taking(String kernelName, NativeKernel.Launcher launcher) {
        ClTurn turn = ALL.get(Math.floorMod(kernelName.hashCode(), ALL.size()));
        return new NativeKernel.Launcher() {
            @Override
            public void launch(NativeQueue queue, Arguments arguments) {
                turn.lock.lock();
                try {
                    turn.passTo((ClQueue) queue);
                    launcher.launch(queue, arguments);
                } finally {
                    turn.lock.unlock();
                }
            }

            @Override
            public void close() {
                launcher.close();
            }
        };
    }

    /** For a queue that has finished its work. */
    static void forget(ClQueue queue) {
        for (ClTurn turn : ALL) {
            if (turn.last == queue) {
                turn.lock.lock();
                try {
                    if (turn.last == queue) {
                        turn.last = null;
                    }
                } finally {
                    turn.lock.unlock();
                }
            }
        }
    }

    private void passTo(ClQueue next) {
        ClQueue earlier = last;
        if (earlier != next) {
            if (earlier != null) {
                follow(earlier, next);
            }
            last = next;
        }
    }

    /** An event serves only its own context, so between contexts the host waits. */
    private static void follow(ClQueue earlier, ClQueue next) {
        StatusMapping status = next.context.status;
        ClFence behind = new ClFence(status, false);
        try (Arena arena =
                Arena.ofConfined()) { // The earlier queue is not locked, so its own scratch is not ours to use.
            MemorySegment event = arena.allocate(JAVA_LONG);
            status.check(clEnqueueMarkerWithWaitList(earlier.queue, 0, NULL, event), "clEnqueueMarkerWithWaitList");
            behind.arm(event.get(JAVA_LONG, 0));
            status.check(clFlush(earlier.queue), "clFlush");
            if (earlier.context == next.context) {
                next.waitFor(behind);
            } else {
                Waits.interruptibly(() -> {
                    boolean reached = behind.isReached();
                    if (!reached && earlier.context.isHeldBack()) {
                        throw new IllegalStateException(
                                "Before version 7, PoCL runs a kernel in one context at a time, and another context has it behind a user event. Complete that first.");
                    }
                    return reached;
                });
            }
        } finally {
            behind.close();
        }
    }
}
