package dev.gatun;

import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Placement;
import dev.gatun.driver.Sizes;
import dev.gatun.memory.Leaks;
import dev.gatun.memory.Pool;
import dev.gatun.memory.Scratch;
import dev.gatun.order.Block;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
import dev.gatun.trace.Trace;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A context's way to memory. It reclaims what was forgotten and, when the device is full, empties every context's pool
 * there and tries again.
 */
@SuppressWarnings("ReachabilityFenceUsage") // each fence guards only the write before it
final class Allocator implements Scratch {
    private static final Set<Allocator> OPEN = ConcurrentHashMap.newKeySet();

    private final Context context;
    private final Pool pool;
    private final Leaks leaks = new Leaks();
    private final Consumer<Block> reclaim;

    Allocator(Context context, Pool pool) {
        this.context = context;
        this.pool = pool;
        this.reclaim = pool::release;
        OPEN.add(this);
    }

    @Override
    public Region take(long bytes) {
        return take(bytes, Placement.DEVICE);
    }

    Region take(long bytes, Placement placement) {
        Region region = obtain(placement.name(), bytes, () -> pool.take(context.queue().lane, bytes, placement));
        leaks.watch(region, reclaim);
        return region;
    }

    /** Runs an allocation of any kind. */
    <T> T obtain(String kind, long bytes, Supplier<T> allocation) {
        context.lifetime.enter();
        try {
            context.driver.checkAlive();
            if (!context.driver.isHeldBack()) { // Freeing waits for queued work.
                leaks.sweep();
            }
            return Trace.record(
                    Trace.Kind.ALLOCATION, context.device().id(), kind, bytes, () -> insist(bytes, allocation));
        } finally {
            context.lifetime.exit();
        }
    }

    private <T> T insist(long bytes, Supplier<T> allocation) {
        try {
            return allocation.get();
        } catch (OutOfDeviceMemoryException full) {
            return retry(bytes, allocation);
        }
    }

    private <T> T retry(long bytes, Supplier<T> allocation) {
        leaks.search();
        Device device = context.device();
        for (Allocator other : OPEN) {
            Device theirs = other.context.device();
            if (theirs == device || (device.uuid().isPresent() && device.uuid().equals(theirs.uuid()))) {
                other.trim();
            }
        }
        try {
            return allocation.get();
        } catch (OutOfDeviceMemoryException full) {
            throw new OutOfDeviceMemoryException(
                    full.status(),
                    full.call(),
                    full.getMessage() + " Asked for " + Sizes.format(bytes) + "; this context holds "
                            + Sizes.format(usage().live()) + ", and at most "
                            + Sizes.format(context.driver.freeMemory())
                            + " is free.");
        }
    }

    /** Memory that something else owns. The caller keeps the context open. */
    Region borrow(NativeMemory memory, long bytes) {
        Region region = regionOf(memory, bytes);
        pool.borrow(region.block);
        leaks.watch(region, reclaim);
        return region;
    }

    /** All of some memory from outside the pool. */
    Region regionOf(NativeMemory memory, long bytes) {
        return new Region(new Block(memory, bytes, context.queue().lane), bytes);
    }

    /**
     * The lifetime of something outside the pool that queued work can use. It ends once the region is unreachable, so
     * {@code first}, which runs before the memory is freed, must not refer to that.
     */
    Lifetime own(String name, Region region, Runnable first) {
        Block block = region.block;
        WeakReference<Region> weak = new WeakReference<>(region);
        Lifetime lifetime = new Lifetime(context.lifetime, name, () -> {
            block.watch = null;
            first.run();
            Optional.ofNullable(weak.get()).ifPresent(Region::close);
            Lifetime.runAll(List.of(() -> context.scheduler.drain(block), block.memory::close));
        });
        leaks.watch(region, forgotten -> lifetime.close());
        return lifetime;
    }

    /** Keeps memory from being reclaimed, as the garbage collector cannot see who has its raw handle. */
    static void pin(Region region) {
        region.block.watch = null;
        Reference.reachabilityFence(region);
    }

    /** Once the context is closing, its own clean-up frees everything. */
    @Override
    public void release(Region region) {
        if (context.lifetime.tryEnter()) {
            try {
                free(region);
            } finally {
                context.lifetime.exit();
            }
        }
    }

    /** The caller keeps the context from being freed. */
    void free(Region region) {
        if (region.close()) {
            pool.release(region.block);
            Reference.reachabilityFence(region);
        }
    }

    /** Gives one caller sole use of a buffer. Closing it meanwhile takes effect afterwards. */
    void hold(Region region, Consumer<Region> use) {
        context.recorder.refuse("map");
        context.lifetime.run(() -> {
            Region held = region.hold();
            try {
                context.callBack(() -> use.accept(held));
            } finally {
                if (region.letGo()) {
                    pool.release(region.block);
                }
                Reference.reachabilityFence(region);
            }
        });
    }

    void trim() {
        if (context.lifetime.tryEnter()) {
            try {
                leaks.sweep();
                pool.trim();
            } finally {
                context.lifetime.exit();
            }
        }
    }

    MemoryUsage usage() {
        Pool.Usage usage = pool.usage();
        return new MemoryUsage(usage.live(), usage.idle(), usage.peak());
    }

    void close() {
        OPEN.remove(this);
        pool.close();
    }
}
