package dev.gatun.memory;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Traits;
import dev.gatun.memory.Staging.Ring;
import dev.gatun.memory.Staging.Slot;
import dev.gatun.order.Claims;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;
import dev.gatun.order.Waits;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Moves Java data to and from a region. The driver never sees the Java heap: data goes through pinned chunks, with the
 * copy of one chunk overlapping the device's transfer of another, or straight into mapped memory where the device
 * shares the host's. A transfer keeps its lane until all of it is queued, so no other work sees half of it.
 */
public final class Transfers {
    static long SMALLEST_CHUNK = Long.getLong("minchunk", 512 << 10);
    static long LARGEST_CHUNK = Long.getLong("maxchunk", 4 << 20);
    static long CHUNKS = Long.getLong("chunks", 8);

    private final NativeContext context;
    private final boolean mapsFreely;

    // 16 MiB and 48 MiB at the most.
    private final Staging small;
    private final Staging large;

    public Transfers(NativeContext context, Traits traits) {
        this.context = context;
        this.mapsFreely = traits.sharesHostMemory();
        this.small = new Staging(context, 16, 16, 64 << 10);
        this.large = new Staging(context, 3, 4, 4 << 20);
    }

    /** Returns once the span has been read; the device may still be receiving it. */
    public void write(Lane lane, Region region, Span span) {
        Claims claims = new Claims().add(region, true);
        if (region.bytes <= small.slotBytes) {
            try (Ring ring = small.borrow(lane)) {
                Slot slot = ring.next();
                span.copyOut(0, region.bytes, slot.address());
                lane.with(claims, queue -> send(queue, slot, region, 0, region.bytes));
            }
        } else if (mapsFreely) {
            lane.with(claims, queue -> copyMapped(queue, region, span, true));
        } else {
            try (Ring ring = large.borrow(lane)) {
                lane.with(claims, queue -> writeChunks(queue, ring, region, span));
            }
        }
    }

    public void read(Lane lane, Region region, Span span) {
        Claims claims = new Claims().add(region, false);
        if (region.bytes <= small.slotBytes) {
            try (Ring ring = small.borrow(lane)) {
                Slot slot = ring.next();
                lane.with(claims, queue -> fetch(queue, slot, region, 0, region.bytes));
                Waits.reach(slot.fence());
                span.copyIn(0, region.bytes, slot.address());
            }
        } else if (mapsFreely) {
            lane.with(claims, queue -> copyMapped(queue, region, span, false));
        } else {
            try (Ring ring = large.borrow(lane)) {
                lane.with(claims, queue -> readChunks(queue, ring, region, span));
            }
        }
    }

    private static void writeChunks(NativeQueue queue, Ring ring, Region region, Span span) {
        long chunk = chunkBytes(region, span);
        Slot filled = null;
        for (long at = 0; at < region.bytes; at += chunk) {
            Slot slot = ring.next();
            Copiers.Job copy = Copiers.start(span, true, at, Math.min(chunk, region.bytes - at), slot.address());
            try {
                if (filled != null) {
                    send(queue, filled, region, at - chunk, chunk);
                }
            } finally {
                copy.join();
            }
            filled = slot;
            if (at + chunk >= region.bytes) {
                send(queue, slot, region, at, region.bytes - at);
            }
        }
    }

    private static void readChunks(NativeQueue queue, Ring ring, Region region, Span span) {
        long chunk = chunkBytes(region, span);
        Deque<Slot> coming = new ArrayDeque<>();
        long asked = 0;
        for (long at = -chunk; at < region.bytes; at += chunk) { // The first round only asks.
            Copiers.Job copy = null;
            if (at >= 0) {
                Slot slot = coming.removeFirst();
                Waits.reach(slot.fence());
                copy = Copiers.start(span, false, at, Math.min(chunk, region.bytes - at), slot.address());
            }
            try {
                for (; asked < region.bytes && coming.size() < ring.size() - 1; asked += chunk) {
                    coming.add(ring.next());
                    fetch(queue, coming.getLast(), region, asked, Math.min(chunk, region.bytes - asked));
                }
            } finally {
                if (copy != null) {
                    copy.join();
                } else {
                    Copiers.expect(region.bytes);
                }
            }
        }
    }

    private void copyMapped(NativeQueue queue, Region region, Span span, boolean write) {
        NativeFence ready = context.newFence(false);
        try {
            long address = queue.map(region.block.memory, region.offset, region.bytes, write, ready);
            try {
                Waits.reach(ready);
                Copiers.start(span, write, 0, region.bytes, address).join();
            } finally {
                queue.unmap(region.block.memory, address);
            }
        } finally {
            ready.close();
        }
    }

    /** The first copy and the last transfer overlap with nothing, so smaller transfers take smaller chunks. */
    private static long chunkBytes(Region region, Span span) {
        return Copiers.wholeUnits(span, Math.clamp(region.bytes / CHUNKS & -4096, SMALLEST_CHUNK, LARGEST_CHUNK));
    }

    private static void send(NativeQueue queue, Slot slot, Region region, long at, long bytes) {
        if (bytes > 0) {
            queue.copy(slot.memory(), slot.offset(), region.block.memory, region.offset + at, bytes, slot.fence());
        }
    }

    private static void fetch(NativeQueue queue, Slot slot, Region region, long at, long bytes) {
        if (bytes > 0) {
            queue.copy(region.block.memory, region.offset + at, slot.memory(), slot.offset(), bytes, slot.fence());
        }
    }

    public void close() {
        small.close();
        large.close();
    }
}
