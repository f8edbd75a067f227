package dev.gatun;

import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Sizes;
import dev.gatun.memory.Copiers;
import dev.gatun.memory.Element;
import dev.gatun.memory.Span;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
import dev.gatun.order.Waits;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Elements in pinned host memory. Copies between it and a {@link DeviceBuffer} run at the link's full speed, use no
 * CPU, and can be recorded in a {@link Graph}.
 *
 * @param <A> the Java array type, such as {@code float[]}
 */
public final class HostBuffer<A> extends TypedBuffer<A> {
    private final MemorySegment whole;
    private final Lifetime lifetime;

    private HostBuffer(Context context, Element element, Region region, MemorySegment whole, Lifetime lifetime) {
        super(context, element, region);
        this.whole = whole;
        this.lifetime = lifetime;
    }

    @SuppressWarnings("ReachabilityFenceUsage") // the action is there to hold references
    static <A> HostBuffer<A> allocate(Context context, Element element, long bytes) {
        NativeMemory memory = context.driver.allocateHost(Math.max(1, bytes));
        Region region = context.allocator.regionOf(memory, bytes);
        Arena arena = Arena.ofShared();
        // Through this action, each segment that a user holds keeps the memory from being reclaimed.
        MemorySegment whole = MemorySegment.ofAddress(memory.hostAddress())
                .reinterpret(bytes, arena, closed -> Reference.reachabilityFence(List.of(region, arena)));
        for (long at = 0; at < bytes; at += 1 << 20) { // One long fill would hold up the garbage collector.
            whole.asSlice(at, Math.min(1 << 20, bytes - at)).fill((byte) 0);
        }
        WeakReference<Arena> weak = new WeakReference<>(arena);
        Lifetime lifetime = context.allocator.own(
                "A HostBuffer of " + Sizes.format(bytes), region, () -> Waits.until(() -> tryClose(weak.get())));
        return new HostBuffer<>(context, element, region, whole, lifetime);
    }

    /** Fails while a native call on another thread has the segment as an argument. */
    private static boolean tryClose(@Nullable Arena arena) {
        try {
            if (arena != null) {
                arena.close();
            }
            return true;
        } catch (IllegalStateException inUse) {
            return false;
        }
    }

    @Override
    public HostBuffer<A> slice(long offset, long length) {
        return new HostBuffer<>(context, element, sliceOf(offset, length), whole, lifetime);
    }

    /**
     * Waits for queued copies to and from these elements, and returns the memory itself. Access through it is not
     * ordered with copies queued later, so call this again after them. It throws once the buffer is closed.
     */
    public MemorySegment segment() {
        return settled(true);
    }

    /** {@inheritDoc} This waits for it. */
    @Override
    public void close() {
        context.recorder.refuseIfLent("close");
        if (region.isView()) {
            region.close();
        } else {
            lifetime.close();
        }
    }

    @Override
    void store(CommandQueue queue, Span source) {
        copy(source, Copiers.Way.OUT_TO_DEVICE);
    }

    @Override
    void load(CommandQueue queue, Span target) {
        copy(target, Copiers.Way.IN);
    }

    private void copy(Span span, Copiers.Way way) {
        lifetime.run(() -> Copiers.copy(span, way, settled(way != Copiers.Way.IN)));
    }

    private MemorySegment settled(boolean write) {
        context.recorder.refuse("touch host memory");
        checkOpen();
        context.scheduler.await(region, write);
        return whole.asSlice(region.offset, region.bytes);
    }

    @Override
    Lifetime guard() {
        return lifetime;
    }
}
