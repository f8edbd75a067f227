package dev.gatun.order;

import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One native allocation, and which queued work touches it. That history outlives each buffer that the block backs, so
 * a pool can hand it out again at once: the next owner's work is ordered behind the last one's.
 *
 * <p>A block that one lane has to itself is at {@link #home} there, and that lane's lock guards it. Otherwise it is
 * shared, and the {@link Scheduler}'s lock guards its {@link #uses}.
 */
public final class Block {
    private static final AtomicLong MADE = new AtomicLong();

    public final NativeMemory memory;
    public final long handle;
    public final long capacity;

    /** Null unless it is from the pool. */
    public final @Nullable Placement placement;

    /** What finds out that its buffer was forgotten. Null while that must not free it. */
    public volatile @Nullable Object watch;

    /** Set once no other buffer may get it: it was given advice, or another process may reach it. */
    public volatile boolean spoiled;

    volatile @Nullable Lane home;
    long lastUse;
    long lastWrite;
    final List<Use> uses = new ArrayList<>(0);

    /** Bytes {@code start} to {@code end} are touched by the command with this ticket. */
    record Use(Lane lane, long ticket, long start, long end, boolean write) {
        /** Whether all that conflicts with an earlier use also conflicts with this one, which is behind it. */
        boolean covers(Use earlier) {
            return earlier.start >= start && earlier.end <= end && (write || (earlier.lane == lane && !earlier.write));
        }
    }

    /** Wraps memory from outside the pool, which no work has touched. */
    public Block(NativeMemory memory, long capacity, Lane home) {
        this(memory, capacity, null, home, 0);
    }

    Block(NativeMemory memory, long capacity, @Nullable Placement placement, Lane home, long ticket) {
        this.memory = memory;
        this.handle = memory.handle();
        this.capacity = capacity;
        this.placement = placement;
        this.lastUse = ticket;
        this.lastWrite = ticket;
        this.home = home;
        MADE.incrementAndGet();
    }

    /** While this count stays the same, each handle stands for the same memory as before. */
    public static long made() {
        return MADE.get();
    }
}
