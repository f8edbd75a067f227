package dev.gatun.order;

import dev.gatun.driver.NativeFence;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waiting that leaves a virtual thread's carrier free. */
public final class Waits {
    private static final long SPIN_NANOS = 20_000;
    private static final long LONGEST_NAP_NANOS = 1_000_000;

    private Waits() {}

    /** A driver's own wait reacts fastest, but holds the operating system's thread. */
    public static boolean mayBlockInDriver() {
        return !Thread.currentThread().isVirtual();
    }

    public static void reach(NativeFence fence) {
        if (mayBlockInDriver()) {
            fence.await();
        } else {
            until(fence::isReached);
        }
    }

    /** Polls without a time limit. An interrupt is kept for the caller. */
    public static void until(BooleanSupplier condition) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    until(condition, Long.MAX_VALUE);
                    return;
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Polls, napping for an eighth of the time waited so far. Returns whether the condition came true in time. */
    public static boolean until(BooleanSupplier condition, long timeoutNanos) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long waited = System.nanoTime() - start;
            if (Thread.interrupted()) {
                throw new InterruptedException();
            } else if (waited >= timeoutNanos) {
                return false;
            } else if (waited < SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(Math.min(waited / 8, LONGEST_NAP_NANOS));
            }
        }
        return true;
    }
}
