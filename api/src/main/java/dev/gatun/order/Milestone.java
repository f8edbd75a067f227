package dev.gatun.order;

import dev.gatun.driver.NativeFence;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A point in a lane. Once it is seen to be reached, it keeps the outcome and lets go of its native fence. */
public final class Milestone {
    private final NativeFence fence;
    private final @Nullable Milestone start;
    private final Progress progress;
    private final long ticket;

    /** Users of the fence, and one more until the outcome is known. */
    private final AtomicInteger holds = new AtomicInteger(1);

    private volatile boolean settled;
    private long nanos;
    private Map<Integer, Long> facts = Map.of();
    private @Nullable RuntimeException failure;

    Milestone(NativeFence fence, @Nullable Milestone start, Progress progress, long ticket) {
        this.fence = fence;
        this.start = start;
        this.progress = progress;
        this.ticket = ticket;
    }

    /** Throws if the work before it failed. */
    public boolean isReached() {
        ifPending(pending -> {
            if (pending.isReached()) {
                settle(null);
            }
        });
        if (settled && failure != null) {
            throw failure;
        }
        return settled;
    }

    public void await() {
        ifPending(progress::awaitInterruptibly);
        Waits.interruptibly(this::isReached);
    }

    public boolean isTimed() {
        return start != null;
    }

    /** Waits, and gives the device time since the start. */
    public long nanos() {
        await();
        return nanos;
    }

    /** What the driver says of the fence. Once it is reached, only a timed milestone has that. */
    public Map<Integer, Long> facts() {
        Map<Integer, Long> present = new HashMap<>();
        ifPending(pending -> present.putAll(pending.facts()));
        return settled ? facts : present;
    }

    /** Runs the action on the fence, unless the outcome is already known. */
    public void ifPending(Consumer<NativeFence> action) {
        if (!settled && holds.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0) {
            try {
                action.accept(fence);
            } finally {
                drop();
            }
        }
    }

    /** Settles a milestone whose queue is drained or dead, and waits until nobody uses its fence. */
    void retire() {
        try {
            Waits.until(this::isReached);
        } catch (RuntimeException e) {
            settle(e);
        }
        Waits.until(() -> holds.get() == 0);
    }

    private synchronized void settle(@Nullable RuntimeException cause) {
        if (settled) {
            return;
        }
        if (cause == null) {
            if (start != null) {
                nanos = fence.nanosSince(start.fence);
                facts = fence.facts();
            }
            progress.reached(ticket);
        }
        failure = cause;
        settled = true;
        try {
            if (start != null) {
                start.drop();
            }
        } finally {
            drop();
        }
    }

    private void drop() {
        if (holds.decrementAndGet() == 0) {
            fence.close();
        }
    }
}
