package dev.gatun.memory;

import static java.util.Objects.requireNonNull;

import dev.gatun.driver.Placement;
import dev.gatun.driver.Traits;
import dev.gatun.order.Block;
import dev.gatun.order.Lane;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
import dev.gatun.order.Scheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a context's closed device buffers for the next allocation of their size. Reuse waits for nothing, because a
 * {@link Block} carries its pending work with it.
 */
public final class Pool {
    private static final long SMALLEST = 256;
    private static final long COARSEST_STEP = 2 << 20;

    private final Scheduler scheduler;
    private final Traits traits;
    private final long idleLimit;
    private final Set<Block> all = new HashSet<>();
    private final LinkedHashSet<Block> idle = new LinkedHashSet<>();
    private final Map<Kind, Deque<Block>> idleByKind = new HashMap<>();
    private final Set<Block> borrowed = new HashSet<>();
    private long heldBytes;
    private long idleBytes;
    private long peakBytes;

    private record Kind(long capacity, @Nullable Placement placement) {
        Kind(Block block) {
            this(block.capacity, block.placement);
        }
    }

    public Pool(Scheduler scheduler, Traits traits) {
        this.scheduler = scheduler;
        this.traits = traits;
        this.idleLimit = traits.globalMemory() / 8;
    }

    /** Memory with any content. */
    public Region take(Lane lane, long bytes, Placement placement) {
        long capacity = capacityFor(bytes);
        Block block = reuse(new Kind(capacity, placement));
        if (block == null) {
            block = lane.allocate(capacity, placement);
            adopt(block);
        }
        return new Region(block, bytes);
    }

    /** Keeps another owner's memory until it is released, or the pool is closed. */
    public synchronized void borrow(Block block) {
        borrowed.add(block);
    }

    /** Takes back a block whose buffer is gone. Past the idle limit, this frees the oldest blocks and waits for them. */
    public void release(Block block) {
        block.watch = null;
        free(rest(block));
    }

    /** Frees every idle block. */
    public void trim() {
        free(evictDownTo(0));
    }

    /** Bytes that open buffers hold, that idle blocks hold, and the most that open buffers ever held. */
    public record Usage(long live, long idle, long peak) {}

    public synchronized Usage usage() {
        return new Usage(heldBytes - idleBytes, idleBytes, peakBytes);
    }

    /** No queue has work. */
    public synchronized void close() {
        List<Runnable> steps = Stream.concat(all.stream(), borrowed.stream())
                .<Runnable>map(block -> block.memory::close)
                .toList();
        all.clear();
        borrowed.clear();
        idle.clear();
        idleByKind.clear();
        heldBytes = 0;
        idleBytes = 0;
        Lifetime.runAll(steps);
    }

    /** Rounds up by at most an eighth, so that similar sizes share blocks. */
    private long capacityFor(long bytes) {
        long step = Math.clamp(Long.highestOneBit(bytes) / 8, SMALLEST, COARSEST_STEP);
        long rounded = Math.max(SMALLEST, (bytes + step - 1) & -step);
        return rounded > traits.maxAllocation() ? bytes : rounded;
    }

    private synchronized @Nullable Block reuse(Kind kind) {
        Deque<Block> sized = idleByKind.get(kind);
        Block block = sized == null ? null : sized.pollLast();
        if (block != null) {
            idle.remove(block);
            idleBytes -= block.capacity;
            peakBytes = Math.max(peakBytes, heldBytes - idleBytes);
        }
        return block;
    }

    private synchronized void adopt(Block block) {
        all.add(block);
        heldBytes += block.capacity;
        peakBytes = Math.max(peakBytes, heldBytes - idleBytes);
    }

    /** Makes a block idle, and returns those that must go for it. */
    private synchronized List<Block> rest(Block block) {
        if (block.placement == null) {
            borrowed.remove(block);
            return List.of(block);
        }
        // Freeing waits for queued work, which may be waiting for this thread's word.
        long limit = scheduler.isHeldBack() ? Long.MAX_VALUE : idleLimit;
        if (block.capacity > limit || block.spoiled) {
            forget(block);
            return List.of(block);
        }
        idle.add(block);
        idleByKind.computeIfAbsent(new Kind(block), kind -> new ArrayDeque<>()).add(block);
        idleBytes += block.capacity;
        return idleBytes > limit ? evictDownTo(limit) : List.of();
    }

    private synchronized List<Block> evictDownTo(long limit) {
        List<Block> evicted = new ArrayList<>();
        while (idleBytes > limit) {
            Block oldest = idle.removeFirst();
            requireNonNull(idleByKind.get(new Kind(oldest))).removeFirst();
            idleBytes -= oldest.capacity;
            forget(oldest);
            evicted.add(oldest);
        }
        return evicted;
    }

    private void forget(Block block) {
        all.remove(block);
        heldBytes -= block.capacity;
    }

    private void free(List<Block> blocks) {
        if (!blocks.isEmpty()) {
            List<Runnable> steps = new ArrayList<>();
            for (Block block : blocks) {
                steps.add(() -> scheduler.drain(block));
                steps.add(block.memory::close);
            }
            Lifetime.runAll(steps);
        }
    }
}
