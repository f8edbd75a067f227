package dev.gatun.memory;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeMemory;
import dev.gatun.order.Lane;
import dev.gatun.order.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** A bounded set of rings of pinned memory, pinned on first need. A transfer borrows one ring. */
final class Staging {
    final int slotBytes;
    private final NativeContext context;
    private final int slots;
    private final int mostRings;
    private final Semaphore permits;
    private final List<Ring> idle = new ArrayList<>();
    private int rings;

    Staging(NativeContext context, int mostRings, int slots, int slotBytes) {
        this.context = context;
        this.mostRings = mostRings;
        this.slots = slots;
        this.slotBytes = slotBytes;
        this.permits = new Semaphore(mostRings);
    }

    /** Prefers the ring that this lane used last, as another lane's may wait behind that lane's kernels. */
    Ring borrow(Lane lane) {
        permits.acquireUninterruptibly();
        synchronized (this) {
            for (int i = idle.size() - 1; i >= 0; i--) {
                if (idle.get(i).lane == lane.index) {
                    return idle.remove(i);
                }
            }
            Ring ring;
            if (rings < mostRings) {
                rings++;
                ring = new Ring();
            } else {
                ring = idle.removeFirst();
            }
            ring.lane = lane.index;
            return ring;
        }
    }

    /** Every ring is idle, and no queue has work. */
    synchronized void close() {
        for (Ring ring : idle) {
            ring.made.forEach(slot -> slot.fence().close());
            ring.memory.forEach(NativeMemory::close);
        }
    }

    /** The fence is reached when the device is done with the slot. */
    record Slot(NativeMemory memory, long offset, NativeFence fence) {
        long address() {
            return memory.hostAddress() + offset;
        }
    }

    final class Ring implements AutoCloseable {
        private static final int PINNED_AT_ONCE = 1 << 20;

        private final List<Slot> made = new ArrayList<>();
        private final List<NativeMemory> memory = new ArrayList<>();
        private int next;
        private int lane;

        int size() {
            return slots;
        }

        /** Waits until the oldest slot is free. */
        Slot next() {
            if (next == made.size()) {
                int together = Math.max(1, PINNED_AT_ONCE / slotBytes);
                if (next / together == memory.size()) {
                    memory.add(context.allocateHost((long) together * slotBytes));
                }
                made.add(new Slot(memory.getLast(), (long) (next % together) * slotBytes, context.newFence(false)));
            }
            Slot slot = made.get(next);
            Waits.reach(slot.fence());
            next = (next + 1) % slots;
            return slot;
        }

        /** Gives the ring back. */
        @Override
        public void close() {
            synchronized (Staging.this) {
                idle.add(this);
            }
            permits.release();
        }
    }
}
