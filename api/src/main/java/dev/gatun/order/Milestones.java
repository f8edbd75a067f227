package dev.gatun.order;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeQueue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A lane's milestones that still hold a native fence. Making one retires those already reached, so events that nobody
 * reads need neither closing nor the garbage collector. Guarded by the lane's lock.
 */
final class Milestones {
    private final NativeContext context;
    private final Deque<Milestone> pending = new ArrayDeque<>();

    /** Starts of timings whose end is not yet queued. From then on, the end keeps them. */
    private final Set<Milestone> starts = new HashSet<>();

    Milestones(NativeContext context) {
        this.context = context;
    }

    Milestone add(NativeQueue queue, AtomicLong completed, long ticket, boolean timed, @Nullable Milestone start) {
        while (!pending.isEmpty() && pending.getFirst().isReached()) {
            pending.removeFirst();
        }
        NativeFence fence = context.newFence(timed);
        try {
            queue.signal(fence);
        } catch (RuntimeException e) {
            fence.close();
            throw e;
        }
        Milestone milestone = new Milestone(fence, start, () -> completed.accumulateAndGet(ticket, Math::max));
        if (timed && start == null) {
            starts.add(milestone);
        } else {
            starts.remove(start);
            pending.add(milestone);
        }
        return milestone;
    }

    void abandon(Milestone start) {
        if (starts.remove(start)) {
            pending.add(start);
        }
    }

    /** The queue is drained or dead. */
    void close() {
        pending.addAll(starts);
        pending.forEach(Milestone::retire);
        pending.clear();
    }
}
