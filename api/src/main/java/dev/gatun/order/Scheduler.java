package dev.gatun.order;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeQueue;
import dev.gatun.order.Block.Use;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Orders work on blocks that several lanes touch. Commands conflict when their ranges overlap and one of them writes.
 *
 * <p>Only the holder of the scheduler's lock ever holds two lanes' locks, and nobody asks for it while holding one, so
 * there is no deadlock.
 */
public final class Scheduler {
    private static final int MOST_USES = 32;

    final String device;
    private final NativeContext context;
    private final boolean byRange;
    private final LaneLock lock = new LaneLock();
    private final List<Lane> lanes = new CopyOnWriteArrayList<>();
    private final BitSet indices = new BitSet();

    /** Without {@code byRange}, any two ranges of a block overlap: OpenCL lets only one queue at a time change a buffer. */
    public Scheduler(NativeContext context, String device, boolean byRange) {
        this.device = device;
        this.byRange = byRange;
        this.context = context;
    }

    public synchronized Lane newLane(NativeQueue queue, Lifetime parent, Object owner) {
        Lane lane = new Lane(this, context, queue, parent, owner, indices.nextClearBit(0));
        indices.set(lane.index);
        lanes.add(lane);
        return lane;
    }

    public boolean isHeldBack() {
        return context.isHeldBack();
    }

    boolean hasOneLane() {
        return lanes.size() == 1;
    }

    synchronized void remove(Lane lane) {
        lanes.remove(lane);
        indices.clear(lane.index);
    }

    /** Waits for all work that any lane has been given. */
    public void drain() {
        Lifetime.runAll(
                lanes.stream().<Runnable>map(lane -> lane.progress::drain).toList());
    }

    /** The same, but an interrupt ends it. */
    public void await() {
        lanes.forEach(lane -> lane.progress.await(lane.progress.lastTicket()));
    }

    /** Also waits for work that other libraries queued through a lane's handle. */
    public void finish() {
        for (Lane lane : lanes) {
            lane.progress.await(Long.MAX_VALUE);
        }
        context.checkAlive();
    }

    /** Waits for queued work on a block. */
    public void drain(Block block) {
        List<Use> uses = new ArrayList<>();
        Waits.uninterruptibly(() -> uses.addAll(pending(block)));
        Lifetime.runAll(uses.stream()
                .<Runnable>map(use -> () -> use.lane().progress.drain(use.ticket()))
                .toList());
    }

    /** Waits for the queued work that the host would disturb by reading or writing a region. */
    public void await(Region region, boolean write) {
        for (Use use : pending(region.block)) {
            if (conflicts(use, region, write)) {
                use.lane().progress.await(use.ticket());
            }
        }
        context.checkAlive();
    }

    private List<Use> pending(Block block) {
        lock.lockInterruptibly();
        try {
            Lane home = block.home;
            if (home == null) {
                return List.copyOf(block.uses);
            }
            home.lock.lockInterruptibly();
            try {
                return usesAtHome(block, home);
            } finally {
                home.lock.unlock();
            }
        } finally {
            lock.unlock();
        }
    }

    /** The slow way into a lane. Returns with the lane locked. */
    void enterShared(Lane lane, Claims claims) {
        lock.lockInterruptibly();
        try {
            lane.lock.lockInterruptibly();
            try {
                long ticket = lane.nextTicket();
                for (int i = 0; i < claims.count(); i++) {
                    if (!lane.admit(ticket, claims.region(i), claims.writes(i))) {
                        claim(lane, ticket, claims.region(i), claims.writes(i));
                    }
                }
            } catch (RuntimeException | Error e) {
                lane.lock.unlock();
                throw e;
            }
        } finally {
            lock.unlock();
        }
    }

    private void claim(Lane lane, long ticket, Region region, boolean write) {
        Block block = region.block;
        evict(block);
        region.check(); // Only now: until evicted, the block could have gone to a new owner on its home lane.

        List<Use> uses = block.uses;
        boolean replacesAll = region.whole && write;
        // A launch comes this way for each input that queues share, so these loops use no iterator or stream.
        for (int i = 0; i < uses.size(); i++) {
            if (replacesAll || conflicts(uses.get(i), region, write)) {
                follow(lane, uses.get(i));
            }
        }
        Use latest = new Use(lane, ticket, region.offset, region.offset + region.bytes, write);
        boolean alone = true;
        long lastWrite = write ? ticket : 0;
        for (int i = uses.size() - 1; i >= 0; i--) {
            Use use = uses.get(i);
            if (replacesAll || latest.covers(use) || use.lane().progress.hasCompleted(use.ticket())) {
                uses.remove(i);
            } else {
                alone &= use.lane() == lane;
                lastWrite = Math.max(lastWrite, use.write() ? use.ticket() : 0);
            }
        }
        if (region.whole && alone) {
            block.lastUse = ticket;
            block.lastWrite = lastWrite;
            uses.clear();
            block.home = lane;
        } else {
            uses.add(latest);
            if (uses.size() > MOST_USES) {
                mergeByLane(uses);
            }
        }
    }

    private static void evict(Block block) {
        Lane home = block.home;
        if (home != null) {
            home.lock.lockInterruptibly();
            try {
                block.uses.addAll(usesAtHome(block, home));
                block.home = null;
            } finally {
                home.lock.unlock();
            }
        }
    }

    private static List<Use> usesAtHome(Block block, Lane home) {
        return List.of(
                new Use(home, block.lastWrite, 0, block.capacity, true),
                new Use(home, block.lastUse, 0, block.capacity, false));
    }

    private boolean conflicts(Use use, Region region, boolean write) {
        return (write || use.write())
                && (!byRange || (use.start() < region.offset + region.bytes && region.offset < use.end()));
    }

    private static void follow(Lane lane, Use use) {
        Lane other = use.lane();
        if (other == lane
                || other.progress.hasCompleted(use.ticket())
                || lane.follows.getOrDefault(other, 0L) >= use.ticket()) {
            return;
        }
        other.lock.lockInterruptibly();
        try {
            if (!other.progress.hasCompleted(use.ticket())) { // It may have been closed meanwhile.
                other.precede(lane);
                lane.follows.put(other, other.issued);
            }
        } finally {
            other.lock.unlock();
        }
    }

    /** Bounds the history, at the price of some needless waiting. */
    private static void mergeByLane(List<Use> uses) {
        Map<Lane, Use> merged = new LinkedHashMap<>();
        for (Use use : uses) {
            merged.merge(
                    use.lane(),
                    use,
                    (a, b) -> new Use(
                            a.lane(),
                            Math.max(a.ticket(), b.ticket()),
                            Math.min(a.start(), b.start()),
                            Math.max(a.end(), b.end()),
                            a.write() || b.write()));
        }
        uses.clear();
        uses.addAll(merged.values());
    }
}
