package dev.gatun.order;

import dev.gatun.driver.NativeMemory;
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
    private static final AtomicLong SERIALS = new AtomicLong();

    public final NativeMemory memory;
    public final long handle;
    public final long serial = SERIALS.incrementAndGet();
    public final long capacity;

    volatile @Nullable Lane home;
    long lastUse;
    long lastWrite;
    final List<Use> uses = new ArrayList<>(0);

    /** Bytes {@code start} to {@code end} are touched by the command with this ticket. */
    record Use(Lane lane, long ticket, long start, long end, boolean write) {}

    /** Wraps memory that no work has touched, or only work on {@code home} up to {@code ticket}. */
    public Block(NativeMemory memory, long capacity, Lane home, long ticket) {
        this.memory = memory;
        this.handle = memory.handle();
        this.capacity = capacity;
        this.lastUse = ticket;
        this.lastWrite = ticket;
        this.home = home;
    }
}
