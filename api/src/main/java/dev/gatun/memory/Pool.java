package dev.gatun.memory;

import static java.util.Objects.requireNonNull;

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
    private final Map<Long, Deque<Block>> idleBySize = new HashMap<>();
    private long heldBytes;
    private long idleBytes;
    private long peakBytes;

    public Pool(Scheduler scheduler, Traits traits) {
        this.scheduler = scheduler;
        this.traits = traits;
        this.idleLimit = traits.globalMemory() / 8;
    }

    /** Memory with any content. */
    public Region take(Lane lane, long bytes) {
        long capacity = capacityFor(bytes);
        Block block = reuse(capacity);
        if (block == null) {
            block = lane.allocate(capacity);
            adopt(block);
        }
        return new Region(block, bytes);
    }

    /** Closes a region from {@link #take}. Past the idle limit, this frees the oldest blocks and waits for them. */
    public void release(Region region) {
        if (region.close()) {
            free(rest(region.block));
        }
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
        all.forEach(block -> block.memory.close());
        all.clear();
        idle.clear();
        idleBySize.clear();
        heldBytes = 0;
        idleBytes = 0;
    }

    /** Rounds up by at most an eighth, so that similar sizes share blocks. */
    private long capacityFor(long bytes) {
        long step = Math.clamp(Long.highestOneBit(bytes) / 8, SMALLEST, COARSEST_STEP);
        long rounded = Math.max(SMALLEST, (bytes + step - 1) & -step);
        return rounded > traits.maxAllocation() ? bytes : rounded;
    }

    private synchronized @Nullable Block reuse(long capacity) {
        Deque<Block> sized = idleBySize.get(capacity);
        Block block = sized == null ? null : sized.pollLast();
        if (block != null) {
            idle.remove(block);
            idleBytes -= capacity;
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
        if (!all.contains(block)) {
            return List.of(block); // borrowed
        } else if (block.capacity > idleLimit) {
            forget(block);
            return List.of(block);
        }
        idle.add(block);
        idleBySize.computeIfAbsent(block.capacity, size -> new ArrayDeque<>()).add(block);
        idleBytes += block.capacity;
        return idleBytes > idleLimit ? evictDownTo(idleLimit) : List.of();
    }

    private synchronized List<Block> evictDownTo(long limit) {
        List<Block> evicted = new ArrayList<>();
        while (idleBytes > limit) {
            Block oldest = idle.removeFirst();
            requireNonNull(idleBySize.get(oldest.capacity)).removeFirst();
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
