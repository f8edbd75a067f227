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
    /** More do not move more. The JVM's count of processors respects a container's limit. */
    private static final int HELPERS = Math.min(Runtime.getRuntime().availableProcessors() - 1, 13);

    private static final long LINGER_NANOS = 200_000;
    private static final long SMALLEST_PIECE = 16 << 10;

    /** The garbage collector cannot pause a thread in the middle of a piece. */
    private static final long LARGEST_PIECE = 256 << 10;

    private static final long PAGE = 4096;

    private static final AtomicReference<@Nullable Job> CURRENT = new AtomicReference<>();
    private static final Thread STRANGER = Thread.ofPlatform().unstarted(() -> {});

    /** The direction of a copy, seen from Java. */
    public enum Way {
        IN,
        OUT,
        /**
         * Out, to memory that a device reads next. Neighbouring pages then go to different cores: a device reads at
         * less than half the link's speed from one core's cache, and at full speed from several at once.
         */
        OUT_TO_DEVICE
    }

    private Copiers() {}

    static boolean canReach(MemorySegment segment) {
        return segment.isAccessibleBy(STRANGER);
    }

    /** Copies a whole span, which may be a view of the same memory. */
    public static void copy(Span span, Way way, MemorySegment memory) {
        if (span instanceof Span.Bytes(MemorySegment segment)
                && segment.asOverlappingSlice(memory).isPresent()) {
            (way == Way.IN ? segment : memory).copyFrom(way == Way.IN ? memory : segment);
        } else {
            start(span, way, 0, memory.byteSize(), memory.address()).join();
        }
    }

    /** Starts a copy. The caller must {@link Job#join} it before the memory on either side goes away. */
    static Job start(Span span, Way way, long offset, long bytes, long address) {
        Job job = new Job(span, way, offset, bytes, address);
        if (isShared(way, bytes) && span.takesHelpers()) {
            CURRENT.set(job);
            Helper.wakeChildren(-1);
        }
        return job;
    }

    /** Wakes the helpers ahead of a copy, so that they get up while the device works. */
    static void expect(long bytes) {
        if (isShared(Way.IN, bytes)) {
            Helper.wakeChildren(-1);
        }
    }

    private static boolean isShared(Way way, long bytes) {
        return bytes >= (way == Way.OUT_TO_DEVICE ? 64 << 10 : 256 << 10) && HELPERS > 0;
    }

    /** The largest multiple of the span's unit within {@code bytes}, and at least one. */
    static long wholeUnits(Span span, long bytes) {
        return Math.max(1, bytes / span.unit()) * span.unit();
    }

    /** Threads claim pieces. A piece is one run of bytes, or for {@link Way#OUT_TO_DEVICE} every sixteenth page of a stretch. */
    static final class Job {
        private static final int STRIPES = 16;

        private final Span span;
        private final boolean out;
        private final long offset;
        private final long bytes;
        private final long address;
        private final long run;
        private final long runsInPiece;
        private final long pieces;
        private final AtomicLong claimed = new AtomicLong();
        private final AtomicLong done = new AtomicLong();
        private volatile @Nullable Throwable failure;

        private Job(Span span, Way way, long offset, long bytes, long address) {
            this.span = span;
            this.out = way != Way.IN;
            this.offset = offset;
            this.bytes = bytes;
            this.address = address;
            long piece = Math.clamp(bytes / 32 & -PAGE, SMALLEST_PIECE, LARGEST_PIECE);
            boolean striped = way == Way.OUT_TO_DEVICE && isShared(way, bytes);
            this.run = wholeUnits(span, striped ? PAGE : piece);
            this.runsInPiece = striped ? piece / PAGE : 1;
            this.pieces =
                    striped ? Math.ceilDiv(bytes, run * runsInPiece * STRIPES) * STRIPES : Math.ceilDiv(bytes, run);
        }

        void join() {
            work();
            CURRENT.compareAndSet(this, null);
            for (int spins = 0; done.get() < pieces; spins++) {
                if (spins < 10_000) {
                    Thread.onSpinWait();
                } else {
                    LockSupport.parkNanos(10_000); // A helper has lost its core.
                }
            }
            Throwable thrown = failure;
            if (thrown instanceof Error error) {
                throw error;
            } else if (thrown != null) {
                throw (RuntimeException) thrown;
            }
        }

        private boolean hasWork() {
            return claimed.get() < pieces;
        }

        private void work() {
            for (long piece; (piece = claimed.getAndIncrement()) < pieces; ) {
                try {
                    copy(piece);
                } catch (RuntimeException | Error e) {
                    failure = e;
                } finally {
                    done.incrementAndGet();
                }
            }
        }

        private void copy(long piece) {
            long at = (piece / STRIPES * STRIPES * runsInPiece + piece % STRIPES) * run;
            for (int i = 0; i < runsInPiece && at < bytes; i++, at += STRIPES * run) {
                if (out) {
                    span.copyOut(offset + at, Math.min(run, bytes - at), address + at);
                } else {
                    span.copyIn(offset + at, Math.min(run, bytes - at), address + at);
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
