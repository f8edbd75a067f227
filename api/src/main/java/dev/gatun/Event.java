package dev.gatun;

import dev.gatun.order.Milestone;
import dev.gatun.order.Waits;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A point in a queue's work. It needs no closing, and outlives its queue and context. */
public final class Event extends Queryable<Event> {
    final CommandQueue queue;
    final Milestone milestone;

    Event(CommandQueue queue, Milestone milestone) {
        this.queue = queue;
        this.milestone = milestone;
    }

    public CommandQueue queue() {
        return queue;
    }

    /** Whether it is from {@link CommandQueue#time}, and so has a duration. */
    public boolean isTimed() {
        return milestone.isTimed();
    }

    /** Does not wait. Throws {@link DeviceFaultException} if the work failed. */
    public boolean isDone() {
        return milestone.isReached();
    }

    public void await() {
        milestone.await();
    }

    /** Returns whether the work was done in time. */
    public boolean await(Duration timeout) throws InterruptedException {
        return Waits.until(milestone::isReached, TimeUnit.NANOSECONDS.convert(timeout));
    }

    /** Completes on a virtual thread, never on a driver's. */
    public CompletableFuture<Event> future() {
        return then(() -> this);
    }

    /** Waits, and gives the device's time for the work of {@link CommandQueue#time}. */
    public Duration duration() {
        if (!milestone.isTimed()) {
            throw new IllegalStateException(this + " marks a point and has no duration. Use queue.time(work).");
        }
        return Duration.ofNanos(milestone.nanos());
    }

    @Override
    public String toString() {
        String state;
        try {
            state = !isDone()
                    ? "pending"
                    : milestone.isTimed() ? "done in " + milestone.nanos() / 1000 + " us" : "done";
        } catch (StatusException e) {
            state = "failed with " + e.status();
        }
        return "Event[" + state + " on " + queue.context.device().id() + "]";
    }

    /** Runs even if the future is cancelled, since {@code next} may have something to free. */
    <T> CompletableFuture<T> then(Supplier<T> next) {
        CompletableFuture<T> future = new CompletableFuture<>();
        Thread.ofVirtual().name("gatun-event").start(() -> {
            try {
                await();
                future.complete(next.get());
            } catch (RuntimeException | Error e) {
                future.completeExceptionally(e);
            }
        });
        return future;
    }
}
