package dev.gatun.memory;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies between Java data and native memory on several cores, since one core moves a fifth of what a GPU's link
 * carries. The caller always copies too, so a helper that wakes late costs nothing. Helpers spin briefly after a job,
 * to be there for the next chunk, and then sleep.
 */
public final class Copiers {
    static int HELPERS = Math.min(Runtime.getRuntime().availableProcessors() - 1, Integer.getInteger("helpers", 9));
    static long LINGER_NANOS = Long.getLong("linger", 200_000);
    static long SMALLEST_PIECE = Long.getLong("piece", 32 << 10);

    /** The garbage collector cannot pause a thread in the middle of a piece. */
    static long LARGEST_PIECE = Long.getLong("maxpiece", 256 << 10);

    private static final long SHARE_FROM = 256 << 10;
    private static final AtomicReference<@Nullable Job> CURRENT = new AtomicReference<>();
    private static final Thread STRANGER = Thread.ofPlatform().unstarted(() -> {});

    private Copiers() {}

    static boolean canReach(MemorySegment segment) {
        return segment.isAccessibleBy(STRANGER);
    }

    /** Starts a copy. The caller must {@link Job#join} it before the memory on either side goes away. */
    public static Job start(Span span, boolean out, long offset, long bytes, long address) {
        Job job = new Job(span, out, offset, bytes, address);
        if (isShared(bytes)) {
            CURRENT.set(job);
            Helper.wakeChildren(-1);
        }
        return job;
    }

    /** Wakes the helpers ahead of a copy, so that they get up while the device works. */
    static void expect(long bytes) {
        if (isShared(bytes)) {
            Helper.wakeChildren(-1);
        }
    }

    private static boolean isShared(long bytes) {
        return bytes >= SHARE_FROM && HELPERS > 0;
    }

    /** The largest multiple of the span's unit within {@code bytes}, and at least one. */
    static long wholeUnits(Span span, long bytes) {
        return Math.max(1, bytes / span.unit()) * span.unit();
    }

    public static final class Job {
        private final Span span;
        private final boolean out;
        private final long offset;
        private final long bytes;
        private final long address;
        private final long piece;
        private final AtomicLong claimed = new AtomicLong();
        private final AtomicLong done = new AtomicLong();
        private volatile @Nullable Throwable failure;

        private Job(Span span, boolean out, long offset, long bytes, long address) {
            this.span = span;
            this.out = out;
            this.offset = offset;
            this.bytes = bytes;
            this.address = address;
            this.piece = wholeUnits(span, Math.clamp(bytes / 32 & -4096, SMALLEST_PIECE, LARGEST_PIECE));
        }

        public void join() {
            work();
            CURRENT.compareAndSet(this, null);
            for (int spins = 0; done.get() < bytes; spins++) {
                if (spins < 10_000) {
                    Thread.onSpinWait();
                } else {
                    LockSupport.parkNanos(10_000); // A helper has lost its core.
                }
            }
            switch (failure) {
                case null -> {}
                case RuntimeException e -> throw e;
                default -> throw (Error) failure;
            }
        }

        private boolean hasWork() {
            return claimed.get() < bytes;
        }

        private void work() {
            for (long at; (at = claimed.getAndAdd(piece)) < bytes; ) {
                long size = Math.min(piece, bytes - at);
                try {
                    if (out) {
                        span.copyOut(offset + at, size, address + at);
                    } else {
                        span.copyIn(offset + at, size, address + at);
                    }
                } catch (RuntimeException | Error e) {
                    failure = e;
                } finally {
                    done.addAndGet(size);
                }
            }
        }
    }

    /** Helpers form a binary tree and wake their children, because each wake-up costs the waker microseconds. */
    private static final class Helper implements Runnable {
        private static final Helper[] ALL =
                IntStream.range(0, HELPERS).mapToObj(Helper::new).toArray(Helper[]::new);

        static {
            for (Helper helper : ALL) {
                helper.thread.start();
            }
        }

        private final int index;
        private final Thread thread;
        private volatile boolean asleep;

        private Helper(int index) {
            this.index = index;
            this.thread = Thread.ofPlatform()
                    .name("gatun-copier-" + index)
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .unstarted(this);
        }

        static void wakeChildren(int parent) {
            for (int i = 2 * parent + 2; i < Math.min(2 * parent + 4, ALL.length); i++) {
                if (ALL[i].asleep) {
                    ALL[i].asleep = false;
                    LockSupport.unpark(ALL[i].thread);
                }
            }
        }

        @Override
        public void run() {
            while (true) {
                wakeChildren(index);
                long since = System.nanoTime();
                while (System.nanoTime() - since < LINGER_NANOS) {
                    if (help()) {
                        since = System.nanoTime();
                    }
                    Thread.onSpinWait();
                }
                asleep = true;
                while (asleep && !help()) {
                    Thread.interrupted(); // A stray interrupt would turn parking into spinning.
                    LockSupport.park();
                }
                asleep = false;
            }
        }

        private boolean help() {
            Job job = CURRENT.get();
            if (job == null || !job.hasWork()) {
                return false;
            }
            wakeChildren(index);
            job.work();
            return true;
        }
    }
}
