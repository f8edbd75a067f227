package dev.gatun.order;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * How far the device has come in a lane, and the waits for it. A driver's own wait reacts fastest, but holds the
 * operating system's thread and takes no interrupt. So it serves only where the work is sure to end, and other waits
 * poll. Those called {@code await} throw when interrupted; those called {@code drain} are for clean-up, and go on.
 */
public final class Progress {
    private static final long SOON_NANOS = 20_000;

    private final Lane lane;
    private final NativeContext context;
    private final AtomicLong completed = new AtomicLong();

    /** The last wait's fence. Arming it again frees its old event while the device works, not after. */
    private final AtomicReference<@Nullable NativeFence> spare = new AtomicReference<>();

    Progress(Lane lane, NativeContext context) {
        this.lane = lane;
        this.context = context;
    }

    /** Notes that all work up to a ticket is done. */
    public void reached(long ticket) {
        completed.accumulateAndGet(ticket, Math::max);
    }

    public boolean hasCompleted(long ticket) {
        return completed.get() >= ticket;
    }

    /** A hint, read without the lock. */
    public boolean seemsIdle() {
        return hasCompleted(lane.issued);
    }

    /** With the lane entered: whether all work before the present ticket is done. */
    public boolean wasIdle() {
        return hasCompleted(lane.issued - 1);
    }

    /** Waits for all work queued so far, another library's too. */
    public void awaitAll() {
        lane.lifetime.enter();
        try {
            context.checkAlive();
            reached(waitForDriver());
        } finally {
            lane.lifetime.exit();
        }
    }

    /** Waits for the work that may take any time. */
    public void awaitOpenEnded() {
        await(lane.lastOpenEnded);
    }

    /** Waits for a fence that was armed in this lane. */
    public void await(NativeFence fence) {
        if (mayBlock()) {
            fence.await();
        } else {
            awaitInterruptibly(fence);
        }
    }

    /** Waits until the command with this ticket is done, or can never run. Works while the lane is closing. */
    public void await(long ticket) {
        if (hasCompleted(ticket)) {
            return;
        }
        if (lane.lifetime.tryEnter()) {
            try {
                settle();
            } finally {
                lane.lifetime.exit();
            }
        } else {
            Waits.interruptibly(() -> hasCompleted(ticket));
        }
    }

    public void drain(long ticket) {
        insist(() -> await(ticket));
    }

    public void drain() {
        insist(() -> await(lastTicket()));
    }

    /** For a lane that has no users left. */
    void drainLast() {
        insist(() -> {
            if (!hasCompleted(lastTicket())) {
                settle();
            }
        });
    }

    /** Memory is freed next, so a wait that fails is tried once more before its failure is passed on. */
    private static void insist(Runnable wait) {
        try {
            Waits.uninterruptibly(wait);
        } catch (RuntimeException e) {
            Lifetime.runAll(List.of(
                    () -> {
                        throw e;
                    },
                    () -> Waits.uninterruptibly(wait)));
        }
    }

    /** Taking the lock also waits out a command that is being queued. */
    long lastTicket() {
        lane.lock.lockInterruptibly();
        try {
            return lane.issued;
        } finally {
            lane.lock.unlock();
        }
    }

    /** A fault that is already known is not thrown again, but other queues of a dead OpenCL context may still be running. */
    private void settle() {
        if (!context.isDead()) {
            reached(waitForDriver());
            return;
        }
        try {
            lane.queue.finish();
        } catch (RuntimeException known) {
            // The call that met the fault reported it.
        }
    }

    /** Returns the ticket that was last when the wait began. */
    long waitForDriver() {
        long ticket = lastTicket();
        if (mayBlock()) {
            lane.queue.finish();
        } else if (Thread.currentThread().isVirtual() || !lane.queue.drainsSoon()) {
            awaitSignal();
        }
        return ticket;
    }

    private void awaitSignal() {
        NativeFence kept = spare.getAndSet(null);
        NativeFence fence = kept != null ? kept : context.newFence(false);
        try {
            lane.lock.lockInterruptibly();
            try {
                lane.queue.signal(fence);
            } finally {
                lane.lock.unlock();
            }
            awaitInterruptibly(fence);
        } finally {
            if (!spare.compareAndSet(null, fence)) {
                fence.close();
            }
        }
    }

    /** For a lane that has no users left. */
    void close() {
        NativeFence kept = spare.getAndSet(null);
        if (kept != null) {
            kept.close();
        }
    }

    /** Where kernels run on the host, polling would take a core from them, so another thread does a longer wait. */
    void awaitInterruptibly(NativeFence fence) {
        try {
            if (Waits.until(fence::isReached, SOON_NANOS)) {
                return;
            }
            if (!Thread.currentThread().isVirtual()) {
                context.awaitAside(fence).await();
            }
        } catch (InterruptedException e) {
            throw Waits.interrupted();
        }
        Waits.interruptibly(fence::isReached);
    }

    /** Whether this thread may use a driver's own wait for what is queued. */
    public boolean mayBlock() {
        return hasCompleted(lane.lastOpenEnded) && !Thread.currentThread().isVirtual();
    }
}
