package dev.gatun.order;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeQueue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

    Milestone add(NativeQueue queue, Progress progress, long ticket, boolean timed, @Nullable Milestone start) {
        while (!pending.isEmpty() && pending.getFirst().isReached()) {
            pending.removeFirst();
        }
        NativeFence fence = queue.newSignal(context, timed);
        Milestone milestone = new Milestone(fence, start, progress, ticket);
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
        List<Runnable> steps =
                pending.stream().<Runnable>map(milestone -> milestone::retire).toList();
        pending.clear();
        Lifetime.runAll(steps);
    }
}
