package dev.gatun;

import dev.gatun.driver.Sizes;
import dev.gatun.memory.Pool;
import dev.gatun.memory.Scratch;
import dev.gatun.order.Region;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A context's way to its pool. When the device is full, it empties every context's pool there and tries again. */
final class Allocator implements Scratch {
    private static final Set<Allocator> OPEN = ConcurrentHashMap.newKeySet();

    private final Context context;
    private final Pool pool;

    Allocator(Context context, Pool pool) {
        this.context = context;
        this.pool = pool;
        OPEN.add(this);
    }

    @Override
    public Region take(long bytes) {
        context.lifetime.enter();
        try {
            context.driver.checkAlive();
            return pool.take(context.queue().lane, bytes);
        } catch (OutOfDeviceMemoryException full) {
            return retry(bytes);
        } finally {
            context.lifetime.exit();
        }
    }

    private Region retry(long bytes) {
        Device device = context.device();
        for (Allocator other : OPEN) {
            Device theirs = other.context.device();
            if (theirs == device || (device.uuid().isPresent() && device.uuid().equals(theirs.uuid()))) {
                other.trim();
            }
        }
        try {
            return pool.take(context.queue().lane, bytes);
        } catch (OutOfDeviceMemoryException full) {
            throw new OutOfDeviceMemoryException(
                    full.status(),
                    full.call(),
                    full.getMessage() + " Asked for " + Sizes.format(bytes) + "; this context holds "
                            + Sizes.format(usage().live()) + ", and " + Sizes.format(context.driver.freeMemory())
                            + " is free.");
        }
    }

    /** Once the context is closing, its own clean-up frees everything. */
    @Override
    public void release(Region region) {
        if (context.lifetime.tryEnter()) {
            try {
                pool.release(region);
            } finally {
                context.lifetime.exit();
            }
        }
    }

    void trim() {
        if (context.lifetime.tryEnter()) {
            try {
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
