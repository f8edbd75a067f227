package dev.gatun.order;

import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waiting that can be interrupted, and that leaves a virtual thread's carrier free. */
public final class Waits {
    /** On one core, a CPU device gets nothing done meanwhile. */
    private static final long SPIN_NANOS = Runtime.getRuntime().availableProcessors() > 1 ? 20_000 : 0;

    private static final long YIELD_NANOS = 2_000_000;
    private static final long LONGEST_NAP_NANOS = 1_000_000;

    private Waits() {}

    /** Keeps the thread's flag set, and returns what to throw. */
    public static CancellationException interrupted() {
        Thread.currentThread().interrupt();
        return new CancellationException("Interrupted while waiting for the device. Queued work still runs.");
    }

    /** Polls without a time limit. An interrupt throws {@link CancellationException}. */
    public static void interruptibly(BooleanSupplier condition) {
        try {
            until(condition, Long.MAX_VALUE);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    /** For clean-up: starts a wait again after each interrupt, which is kept for the caller. */
    public static void uninterruptibly(Runnable wait) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    wait.run();
                    return;
                } catch (CancellationException e) {
                    interrupted |= Thread.interrupted();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Polls without a time limit. An interrupt is kept for the caller. */
    public static void until(BooleanSupplier condition) {
        uninterruptibly(() -> interruptibly(condition));
    }

    /** Polls, napping for a small part of the time waited so far. Returns whether the condition came true in time. */
    @SuppressWarnings("ThreadPriorityCheck") // yielding lends the core to a CPU device's workers
    public static boolean until(BooleanSupplier condition, long timeoutNanos) throws InterruptedException {
        long start = System.nanoTime();
        boolean virtual = Thread.currentThread().isVirtual();
        while (!condition.getAsBoolean()) {
            long waited = System.nanoTime() - start;
            if (Thread.interrupted()) {
                throw new InterruptedException();
            } else if (waited >= timeoutNanos) {
                return false;
            } else if (waited < SPIN_NANOS) {
                Thread.onSpinWait();
            } else if (waited < YIELD_NANOS && !virtual) {
                Thread.yield();
            } else {
                LockSupport.parkNanos(Math.min(waited / (virtual ? 8 : 64), LONGEST_NAP_NANOS));
            }
        }
        return true;
    }
}
