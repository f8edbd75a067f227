package dev.gatun.memory;

import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Traits;
import dev.gatun.memory.Copiers.Way;
import dev.gatun.memory.Staging.Lease;
import dev.gatun.memory.Staging.Slot;
import dev.gatun.order.Claims;
import dev.gatun.order.Lane;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
import dev.gatun.order.Waits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves Java data to and from a region. The driver never sees the Java heap: data goes through pinned chunks, with the
 * copy of one chunk overlapping the device's transfer of another, or straight into place where the device
 * shares the host's. A transfer keeps its lane until all of it is queued, so no other work sees half of it.
 */
public final class Transfers {
    private static final int MIB = 1 << 20;
    private static final int SLOT = 2 * MIB;

    private static final int READ_AHEAD = 4;
    private static final int ABSORBED = 32 * MIB;

    private final NativeContext context;
    private final boolean mapsFreely;

    // 4 MiB, 60 MiB and 16 MiB at the most.
    private final Staging small;
    private final Staging large;

    /** For long uploads: few enough slots to stay in the shared cache, which makes them a third faster. */
    private final Staging ring;

    public Transfers(NativeContext context, Traits traits) {
        this.context = context;
        this.mapsFreely = traits.sharesHostMemory();
        this.small = new Staging(context, 32, 128 << 10, 1);
        this.large = new Staging(context, 30, SLOT, READ_AHEAD);
        this.ring = new Staging(context, 8, SLOT, 2);
    }

    /** Whether this can move a whole image, which it does in one piece or not at all. */
    public boolean moves(NativeImage image, long bytes) {
        return image.directAddress() != 0
                || (bytes <= (mapsFreely ? small.slotBytes : SLOT) && ImageCopy.leavesWhole(image, 0));
    }

    /** Returns once the span has been read; the device may still be receiving it. */
    public void write(Lane lane, Region region, Span span) {
        Claims claims = new Claims().add(region, true);
        if (isDirect(lane, region)) {
            copyDirectly(lane, claims, region, span, Way.OUT);
        } else if (region.bytes <= small.slotBytes) {
            try (Lease slots = small.lease(lane)) {
                Slot slot = slots.take();
                Copiers.start(span, mapsFreely ? Way.OUT : Way.OUT_TO_DEVICE, 0, region.bytes, slot.address)
                        .join();
                slot.ticket = lane.with("write", claims, queue -> send(queue, slot, region, 0, region.bytes, null));
            }
        } else if (mapsFreely) {
            lane.awaitOpenEnded(claims);
            copyMapped(lane, claims, region, span, Way.OUT);
        } else {
            if (region.bytes > ABSORBED
                    || context.isHeldBack()) { // It would wait halfway, where it takes no interrupt.
                lane.awaitOpenEnded(claims);
            }
            try (Lease slots = (region.bytes > ABSORBED ? ring : large).lease(lane)) {
                lane.withWaits("write", claims, queue -> writeChunks(queue, slots, region, span));
            }
        }
    }

    public void read(Lane lane, Region region, Span span) {
        Claims claims = new Claims().add(region, false);
        if (isDirect(lane, region)) {
            copyDirectly(lane, claims, region, span, Way.IN);
            return;
        }
        if (region.bytes <= small.slotBytes) {
            try (Lease slots = small.lease(lane)) {
                Slot slot = slots.take();
                long ticket = lane.with("read", claims, queue -> fetch(queue, slot, region, 0, region.bytes));
                slots.awaitOldest();
                if (region.bytes > 0) {
                    lane.progress.reached(ticket);
                }
                span.copyIn(0, region.bytes, slot.address);
            }
            return;
        }
        if (mapsFreely) {
            lane.awaitOpenEnded(claims);
            copyMapped(lane, claims, region, span, Way.IN);
        } else {
            lane.awaitLongWork(claims);
            try (Lease slots = large.lease(lane)) {
                lane.progress.reached(lane.withWaits("read", claims, queue -> readChunks(queue, slots, region, span)));
            }
        }
    }

    /** The helpers start on each chunk while this thread queues the one before. */
    private static void writeChunks(NativeQueue queue, Lease slots, Region region, Span span) {
        long chunk = chunkBytes(region, span, MIB / 2);
        long at = 0;
        for (; at < region.bytes; at += chunk) {
            Copiers.Job copy = Copiers.start(
                    span, Way.OUT_TO_DEVICE, at, Math.min(chunk, region.bytes - at), slots.take().address);
            try {
                if (at > 0) {
                    send(queue, slots.oldest(), region, at - chunk, chunk, slots.oldest().fence);
                    slots.giveBackOldest();
                }
            } finally {
                copy.join();
            }
        }
        send(queue, slots.oldest(), region, at - chunk, region.bytes - (at - chunk), slots.oldest().fence);
    }

    private static void readChunks(NativeQueue queue, Lease slots, Region region, Span span) {
        long chunk = chunkBytes(region, span, MIB);
        long asked = askAhead(queue, slots, region, 0, chunk);
        Copiers.expect(region.bytes);
        for (long at = 0; at < region.bytes; at += chunk) {
            long address = slots.awaitOldest().address;
            Copiers.Job copy = Copiers.start(span, Way.IN, at, Math.min(chunk, region.bytes - at), address);
            try {
                asked = askAhead(queue, slots, region, asked, chunk);
            } finally {
                copy.join();
            }
            slots.giveBackOldest();
        }
    }

    /** Returns how far the region has been asked for. */
    private static long askAhead(NativeQueue queue, Lease slots, Region region, long from, long chunk) {
        long at = from;
        for (; at < region.bytes && slots.count() < READ_AHEAD; at += chunk) {
            fetch(queue, slots.take(), region, at, Math.min(chunk, region.bytes - at));
        }
        return at;
    }

    /** On a CPU, a small transfer behind other work is staged instead, so that it does not keep the lane while it waits. */
    private boolean isDirect(Lane lane, Region region) {
        return region.block.memory.directAddress() != 0
                && (!mapsFreely || lane.progress.seemsIdle() || region.bytes > small.slotBytes);
    }

    private static void copyDirectly(Lane lane, Claims claims, Region region, Span span, Way way) {
        lane.awaitLongWork(claims);
        lane.onHost(
                nameOf(way),
                claims,
                () -> Copiers.start(span, way, 0, region.bytes, region.block.memory.directAddress() + region.offset)
                        .join());
    }

    private void copyMapped(Lane lane, Claims claims, Region region, Span span, Way way) {
        lane.withWaits(nameOf(way), claims, queue -> {
            NativeFence ready = context.newFence(false);
            try {
                long address = queue.map(
                        region.block.memory, region.offset, region.bytes, way == Way.IN, way != Way.IN, ready);
                try {
                    Waits.uninterruptibly(
                            () -> lane.progress.await(ready)); // A map for writing has dropped the old data.

                    Copiers.start(span, way, 0, region.bytes, address).join();
                } finally {
                    queue.unmap(region.block.memory, address);
                }
            } finally {
                ready.close();
            }
        });
    }

    private static String nameOf(Way way) {
        return way == Way.IN ? "read" : "write";
    }

    /** The first copy and the last transfer overlap with nothing, so smaller transfers take smaller chunks. */
    private static long chunkBytes(Region region, Span span, int smallest) {
        return region.block.memory instanceof NativeImage
                ? region.bytes
                : Copiers.wholeUnits(span, Math.clamp(region.bytes / 16 & -(MIB / 2), smallest, SLOT));
    }

    private static void send(
            NativeQueue queue, Slot slot, Region region, long at, long bytes, @Nullable NativeFence done) {
        if (region.block.memory instanceof NativeImage image) {
            queue.copy(slot.memory, slot.offset, image.whole(), true, done);
        } else if (bytes > 0) {
            queue.copy(slot.memory, slot.offset, region.block.memory, region.offset + at, bytes, done);
        }
    }

    private static void fetch(NativeQueue queue, Slot slot, Region region, long at, long bytes) {
        if (region.block.memory instanceof NativeImage image) {
            queue.copy(slot.memory, slot.offset, image.whole(), false, slot.fence);
        } else if (bytes > 0) {
            queue.copy(region.block.memory, region.offset + at, slot.memory, slot.offset, bytes, slot.fence);
        }
    }

    public void close() {
        Lifetime.runAll(List.of(small::close, large::close, ring::close));
    }
}
