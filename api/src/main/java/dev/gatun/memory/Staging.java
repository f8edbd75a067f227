package dev.gatun.memory;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeMemory;
import dev.gatun.order.Lane;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Waits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A bounded set of slots of pinned memory, pinned on first need and then used in turn. Going round all of them matters:
 * a device moves data at half speed to or from lines that still sit in a core's own cache.
 */
final class Staging {
    private static final int PINNED_AT_ONCE = 1 << 20;

    final int slotBytes;
    private final NativeContext context;
    private final int mostSlots;
    private final Semaphore leases;
    private final ReentrantLock lock = new ReentrantLock();
    private final List<NativeMemory> pinned = new ArrayList<>();
    private final Deque<Slot> idle = new ArrayDeque<>();
    private int made;

    /** So few leases run at once that each finds its {@code slotsEach} slots, and none waits for another. */
    Staging(NativeContext context, int mostSlots, int slotBytes, int slotsEach) {
        this.context = context;
        this.mostSlots = mostSlots;
        this.slotBytes = slotBytes;
        this.leases = new Semaphore(mostSlots / slotsEach);
    }

    Lease lease(Lane lane) {
        if (!leases.tryAcquire()) {
            try {
                leases.acquire();
            } catch (InterruptedException e) {
                throw Waits.interrupted();
            }
        }
        return new Lease(lane);
    }

    /** No lease is open, and no queue has work. */
    void close() {
        List<Runnable> steps = new ArrayList<>();
        idle.forEach(slot -> steps.add(slot.fence::close));
        pinned.forEach(memory -> steps.add(memory::close));
        Lifetime.runAll(steps);
    }

    /** Passes over a slot that waits behind another lane's kernels. */
    private Slot takeFor(Lane lane) {
        lock.lock();
        try {
            if (made < mostSlots) {
                return make();
            }
            for (Iterator<Slot> slots = idle.iterator(); slots.hasNext(); ) {
                Slot slot = slots.next();
                if (slot.lane == lane || slot.isFree()) {
                    slots.remove();
                    return slot;
                }
            }
            return idle.removeFirst();
        } finally {
            lock.unlock();
        }
    }

    private Slot make() {
        int together = Math.max(1, PINNED_AT_ONCE / slotBytes);
        if (made / together == pinned.size()) {
            pinned.add(context.allocateHost((long) together * slotBytes));
        }
        Slot slot = new Slot(pinned.getLast(), (long) (made % together) * slotBytes, context.newFence(false));
        made++;
        return slot;
    }

    static final class Slot {
        final NativeMemory memory;
        final long offset;
        final long address;

        /** Reached when the device is done with the slot. */
        final NativeFence fence;

        /** Set instead of the fence by a write that is too small to pay for one. */
        long ticket;

        private @Nullable Lane lane;

        private Slot(NativeMemory memory, long offset, NativeFence fence) {
            this.memory = memory;
            this.offset = offset;
            this.address = memory.hostAddress() + offset;
            this.fence = fence;
        }

        private boolean isFree() {
            return (ticket == 0 || lane == null) ? fence.isReached() : lane.progress.hasCompleted(ticket);
        }

        private void awaitFree() {
            if (lane != null && ticket == 0) {
                lane.progress.await(fence);
            } else if (lane != null) {
                lane.progress.await(ticket);
            }
            ticket = 0;
        }
    }

    /** The slots that one transfer holds, oldest first. */
    final class Lease implements AutoCloseable {
        private final Lane lane;
        private final Deque<Slot> held = new ArrayDeque<>(4);
        private boolean begun;

        private Lease(Lane lane) {
            this.lane = lane;
        }

        /** Waits until the device is done with the slot's last use. Once a transfer has begun, it goes on through an interrupt. */
        Slot take() {
            Slot slot = takeFor(lane);
            held.add(slot);
            if (begun) {
                Waits.uninterruptibly(slot::awaitFree);
            } else {
                slot.awaitFree();
            }
            begun = true;
            slot.lane = lane;
            return slot;
        }

        int count() {
            return held.size();
        }

        /** Waits until the device has filled the oldest slot. */
        Slot awaitOldest() {
            lane.progress.await(oldest().fence);
            return oldest();
        }

        Slot oldest() {
            return held.getFirst();
        }

        void giveBackOldest() {
            lock.lock();
            try {
                idle.add(held.removeFirst());
            } finally {
                lock.unlock();
            }
        }

        @Override
        public void close() {
            while (!held.isEmpty()) {
                giveBackOldest();
            }
            leases.release();
        }
    }
}
