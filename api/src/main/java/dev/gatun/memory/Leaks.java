package dev.gatun.memory;

import dev.gatun.driver.Sizes;
import dev.gatun.order.Block;
import dev.gatun.order.Region;
import dev.gatun.order.Waits;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds one context's memory that the program can no longer reach, and so can never close. */
public final class Leaks {
    private static final boolean REPORTS = Boolean.getBoolean("gatun.leaks");
    private static final long COLLECTOR_MILLIS = 50;

    private final ReferenceQueue<Region> lost = new ReferenceQueue<>();

    private static final class Watch extends PhantomReference<Region> {
        final Block block;
        final long bytes;
        final Consumer<Block> reclaim;
        final @Nullable Throwable site = REPORTS ? new Throwable("It was allocated here") : null;

        Watch(Region region, ReferenceQueue<Region> lost, Consumer<Block> reclaim) {
            super(region, lost);
            this.block = region.block;
            this.bytes = region.bytes;
            this.reclaim = reclaim;
        }
    }

    /** Views, graphs and work that is being queued all keep the region reachable. The action must not. */
    public void watch(Region region, Consumer<Block> reclaim) {
        region.block.watch = new Watch(region, lost, reclaim);
    }

    /** Reclaims what the garbage collector has found so far. */
    public void sweep() {
        for (Reference<? extends Region> found; (found = lost.poll()) != null; ) {
            reclaim((Watch) found);
        }
    }

    /** Runs the garbage collector, which a full device does not set off, and reclaims what it finds. */
    public void search() {
        System.gc();
        try {
            for (Reference<? extends Region> found; (found = lost.remove(COLLECTOR_MILLIS)) != null; ) {
                reclaim((Watch) found);
            }
        } catch (InterruptedException e) {
            throw Waits.interrupted();
        }
    }

    private static void reclaim(Watch watch) {
        if (watch.block.watch != watch) {
            return;
        }
        watch.block.watch = null;
        if (watch.site != null) {
            System.getLogger("dev.gatun")
                    .log(
                            System.Logger.Level.WARNING,
                            "Reclaimed " + Sizes.format(watch.bytes) + " that nothing closed.",
                            watch.site);
        }
        watch.reclaim.accept(watch.block);
    }
}
