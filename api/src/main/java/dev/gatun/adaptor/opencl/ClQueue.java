package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.driver.Arguments;
import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Placement;
import dev.gatun.driver.Slot;
import dev.gatun.order.Lifetime;
import dev.gatun.status.StatusMapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Profiling adds seven microseconds to each copy on NVIDIA's driver, and cannot be switched on later. So work goes to a
 * plain queue until it is first timed, and from then on to a profiling queue behind that.
 */
final class ClQueue implements NativeQueue {
    volatile MemorySegment queue;
    final ClContext context;
    private final MemorySegment plain;
    private final StatusMapping status;

    /** Carries an event or a pattern through one call. */
    private final MemorySegment word = Arena.ofAuto().allocate(JAVA_LONG);

    private final long properties;
    private final int priority;
    private final boolean owned;

    /** Null for an in-order queue. */
    private final @Nullable ClOverlap overlap;

    ClQueue(ClContext context, long properties, int priority) {
        this(context, create(context, properties, priority), properties, priority, true);
    }

    /** Over another library's queue. */
    ClQueue(ClContext context, MemorySegment borrowed) {
        this(context, borrowed, ClQuery.QUEUE.number(context.status, borrowed, CL_QUEUE_PROPERTIES()), 0, false);
    }

    private ClQueue(ClContext context, MemorySegment plain, long properties, int priority, boolean owned) {
        this.context = context;
        this.status = context.status;
        this.plain = plain;
        this.queue = plain;
        this.properties = properties;
        this.priority = priority;
        this.owned = owned;
        this.overlap = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE()) == 0
                ? null
                : new ClOverlap(() -> context.status.check(
                        clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL), "clEnqueueBarrierWithWaitList"));
    }

    private static MemorySegment create(ClContext context, long properties, int priority) {
        if (priority == 0) {
            return context.create(
                    "clCreateCommandQueue",
                    (arena, error) -> clCreateCommandQueue(context.context, context.device.device, properties, error));
        }
        long level = priority > 0 ? CL_QUEUE_PRIORITY_HIGH_KHR() : CL_QUEUE_PRIORITY_LOW_KHR();
        return context.create(
                "clCreateCommandQueueWithProperties",
                (arena, error) -> clCreateCommandQueueWithProperties(
                        context.context,
                        context.device.device,
                        arena.allocateFrom(
                                JAVA_LONG, CL_QUEUE_PROPERTIES(), properties, CL_QUEUE_PRIORITY_KHR(), level, 0),
                        error));
    }

    /** The queue, for a command that must follow all earlier ones and precede all later ones. */
    MemorySegment next() {
        if (overlap != null) {
            overlap.beforeOther();
        }
        return queue;
    }

    /** The queue, for a launch. */
    MemorySegment next(Slot[] slots, Arguments arguments) {
        if (overlap == null || context.takesTurns) {
            return next();
        }
        overlap.beforeLaunch(slots, arguments);
        return queue;
    }

    @Override
    public void lend(Runnable work) {
        next();
        work.run();
    }

    @Override
    public boolean canTime() {
        return owned || (properties & CL_QUEUE_PROFILING_ENABLE()) != 0;
    }

    private void startProfiling() {
        if (!owned || queue.address() != plain.address()) {
            return;
        }
        ClFence behind = new ClFence(status, false);
        MemorySegment profiling = create(context, properties | CL_QUEUE_PROFILING_ENABLE(), priority);
        try {
            signal(behind);
            holdBack(profiling, behind);
            queue = profiling;
        } catch (RuntimeException e) {
            release(profiling);
            throw e;
        } finally {
            behind.close();
        }
    }

    @Override
    public long presentHandle() {
        return queue.address();
    }

    @Override
    public long handle() {
        startProfiling();
        return queue.address();
    }

    @Override
    public NativeMemory allocate(long bytes, Placement placement) {
        return ClMemory.allocate(context, bytes, placement);
    }

    @Override
    public void copy(
            NativeMemory from,
            long fromOffset,
            NativeMemory to,
            long toOffset,
            long bytes,
            @Nullable NativeFence done) {
        MemorySegment event = done == null ? NULL : word;
        if (from.hostAddress() != 0) {
            status.check(
                    clEnqueueWriteBuffer(
                            next(), buffer(to), CL_FALSE(), toOffset, bytes, host(from, fromOffset), 0, NULL, event),
                    "clEnqueueWriteBuffer");
        } else if (to.hostAddress() != 0) {
            status.check(
                    clEnqueueReadBuffer(
                            next(), buffer(from), CL_FALSE(), fromOffset, bytes, host(to, toOffset), 0, NULL, event),
                    "clEnqueueReadBuffer");
        } else {
            status.check(
                    clEnqueueCopyBuffer(next(), buffer(from), buffer(to), fromOffset, toOffset, bytes, 0, NULL, event),
                    "clEnqueueCopyBuffer");
        }
        if (done != null) {
            arm(done);
        }
    }

    @Override
    public void copy(Strided from, Strided to, Extent size) {
        try (Arena arena = Arena.ofConfined();
                ClWindow source = window(from, size);
                ClWindow target = window(to, size)) {
            MemorySegment region = arena.allocateFrom(JAVA_LONG, size.x(), size.y(), size.z());
            MemorySegment fromOrigin = arena.allocateFrom(JAVA_LONG, source.offset, 0, 0);
            MemorySegment toOrigin = arena.allocateFrom(JAVA_LONG, target.offset, 0, 0);
            // spotless:off
            if (from.memory().hostAddress() != 0) {
                status.check(clEnqueueWriteBufferRect(next(), target.base, CL_FALSE(), toOrigin, fromOrigin, region,
                        to.rowStride(), to.planeStride(), from.rowStride(), from.planeStride(),
                        source.base, 0, NULL, NULL), "clEnqueueWriteBufferRect");
            } else if (to.memory().hostAddress() != 0) {
                status.check(clEnqueueReadBufferRect(next(), source.base, CL_FALSE(), fromOrigin, toOrigin, region,
                        from.rowStride(), from.planeStride(), to.rowStride(), to.planeStride(),
                        target.base, 0, NULL, NULL), "clEnqueueReadBufferRect");
            } else {
                status.check(clEnqueueCopyBufferRect(next(), source.base, target.base, fromOrigin, toOrigin, region,
                        from.rowStride(), from.planeStride(), to.rowStride(), to.planeStride(),
                        0, NULL, NULL), "clEnqueueCopyBufferRect");
            }
            // spotless:on
        }
    }

    private ClWindow window(Strided side, Extent size) {
        return new ClWindow(context, side.memory(), side.offset(), size.z() * side.planeStride());
    }

    @Override
    public void copy(
            NativeMemory memory, long offset, NativeImage.Strip strip, boolean toImage, @Nullable NativeFence done) {
        MemorySegment event = done == null ? NULL : word;
        MemorySegment image = buffer(strip.image());
        Extent size = strip.bytes();
        try (Arena arena = Arena.ofConfined();
                ClWindow rows = new ClWindow(context, memory, offset, size.volume())) {
            MemorySegment origin = arena.allocateFrom(JAVA_LONG, strip.first(), 0, 0);
            MemorySegment region = arena.allocateFrom(JAVA_LONG, strip.columns(), size.y(), size.z());
            // spotless:off
            if (memory.hostAddress() != 0 && toImage) {
                status.check(clEnqueueWriteImage(next(), image, CL_FALSE(), origin, region, 0, 0, rows.base,
                        0, NULL, event), "clEnqueueWriteImage");
            } else if (memory.hostAddress() != 0) {
                status.check(clEnqueueReadImage(next(), image, CL_FALSE(), origin, region, 0, 0, rows.base,
                        0, NULL, event), "clEnqueueReadImage");
            } else if (toImage) {
                status.check(clEnqueueCopyBufferToImage(next(), rows.base, image, rows.offset, origin, region,
                        0, NULL, event), "clEnqueueCopyBufferToImage");
            } else {
                status.check(clEnqueueCopyImageToBuffer(next(), image, rows.base, origin, region, rows.offset,
                        0, NULL, event), "clEnqueueCopyImageToBuffer");
            }
            // spotless:on
        }
        if (done != null) {
            arm(done);
        }
    }

    @Override
    public void fill(NativeMemory memory, long offset, long bytes, int pattern, int patternBytes) {
        word.set(JAVA_INT, 0, pattern);
        for (long at = 0; at < bytes; at += NEAR) {
            long part = Math.min(NEAR, bytes - at);
            try (ClWindow range = new ClWindow(context, memory, offset + at, part)) {
                status.check(
                        clEnqueueFillBuffer(next(), range.base, word, patternBytes, range.offset, part, 0, NULL, NULL),
                        "clEnqueueFillBuffer");
            }
        }
    }

    @Override
    public long map(
            NativeMemory memory, long offset, long bytes, boolean read, boolean write, @Nullable NativeFence ready) {
        long flags = read ? CL_MAP_READ() | (write ? CL_MAP_WRITE() : 0) : CL_MAP_WRITE_INVALIDATE_REGION();
        int blocking = ready == null ? CL_TRUE() : CL_FALSE();
        MemorySegment event = ready == null ? NULL : word;
        long mapped = context.create(
                        "clEnqueueMapBuffer",
                        (arena, error) -> clEnqueueMapBuffer(
                                next(), buffer(memory), blocking, flags, offset, bytes, 0, NULL, event, error))
                .address();
        if (ready != null) {
            arm(ready);
        }
        return mapped;
    }

    @Override
    public void unmap(NativeMemory memory, long address) {
        status.checkRelease(
                clEnqueueUnmapMemObject(next(), buffer(memory), MemorySegment.ofAddress(address), 0, NULL, NULL),
                "clEnqueueUnmapMemObject");
    }

    @Override
    public void signal(NativeFence fence) {
        if (((ClFence) fence).timed) {
            if (!canTime()) {
                throw new UnsupportedOperationException("Timing needs a queue made with CL_QUEUE_PROFILING_ENABLE.");
            }
            startProfiling();
            next();
        }
        status.check(clEnqueueMarkerWithWaitList(queue, 0, NULL, word), "clEnqueueMarkerWithWaitList");
        arm(fence);
    }

    /** Polling, and another queue's wait, need the command to be on its way. */
    private void arm(NativeFence fence) {
        int code = clFlush(queue);
        ((ClFence) fence).arm(word.get(JAVA_LONG, 0));
        status.checkWork(code, "clFlush");
    }

    @Override
    public void waitFor(NativeFence fence) {
        holdBack(queue, fence);
        next(); // Out of order, PoCL lets a command pass all barriers but the last.
    }

    private void holdBack(MemorySegment waiter, NativeFence fence) {
        word.set(JAVA_LONG, 0, ((ClFence) fence).handle());
        status.check(clEnqueueBarrierWithWaitList(waiter, 1, word, NULL), "clEnqueueBarrierWithWaitList");
    }

    @Override
    public void finish() {
        status.checkWork(clFinish(queue), "clFinish");
    }

    @Override
    public void close() {
        ClTurn.forget(this);
        List<Runnable> steps = new ArrayList<>();
        if (queue.address() != plain.address()) {
            steps.add(() -> release(queue));
        }
        if (owned) {
            steps.add(() -> release(plain));
        }
        Lifetime.runAll(steps);
    }

    private void release(MemorySegment unused) {
        context.release("clReleaseCommandQueue", () -> clReleaseCommandQueue(unused));
    }

    private static MemorySegment buffer(NativeMemory memory) {
        return MemorySegment.ofAddress(memory.handle());
    }

    private static MemorySegment host(NativeMemory memory, long offset) {
        return MemorySegment.ofAddress(memory.hostAddress() + offset);
    }
}
