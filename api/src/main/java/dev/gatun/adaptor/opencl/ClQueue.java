package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeQueue;
import dev.gatun.status.StatusMapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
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

    /** Carries an event or a fill pattern through one call. */
    private final MemorySegment word = Arena.ofAuto().allocate(JAVA_LONG);

    ClQueue(ClContext context) {
        this.context = context;
        this.status = context.status;
        this.plain = create(0);
        this.queue = plain;
    }

    private MemorySegment create(long properties) {
        return context.create(
                "clCreateCommandQueue",
                (arena, error) -> clCreateCommandQueue(context.context, context.device.device, properties, error));
    }

    private void startProfiling() {
        if (queue.address() != plain.address()) {
            return;
        }
        ClFence behind = new ClFence(status, false);
        MemorySegment profiling = create(CL_QUEUE_PROFILING_ENABLE());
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

    /** Whoever borrows the handle must find all later work on it. */
    @Override
    public long handle() {
        startProfiling();
        return queue.address();
    }

    @Override
    public NativeMemory allocate(long bytes) {
        return ClMemory.onDevice(context, this, bytes);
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
                            queue, buffer(to), CL_FALSE(), toOffset, bytes, host(from, fromOffset), 0, NULL, event),
                    "clEnqueueWriteBuffer");
        } else if (to.hostAddress() != 0) {
            status.check(
                    clEnqueueReadBuffer(
                            queue, buffer(from), CL_FALSE(), fromOffset, bytes, host(to, toOffset), 0, NULL, event),
                    "clEnqueueReadBuffer");
        } else {
            status.check(
                    clEnqueueCopyBuffer(queue, buffer(from), buffer(to), fromOffset, toOffset, bytes, 0, NULL, event),
                    "clEnqueueCopyBuffer");
        }
        if (done != null) {
            arm(done);
        }
    }

    @Override
    public void copy(Strided from, Strided to, Extent size) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment region = arena.allocateFrom(JAVA_LONG, size.x(), size.y(), size.z());
            MemorySegment source = arena.allocateFrom(JAVA_LONG, from.offset(), 0, 0);
            MemorySegment target = arena.allocateFrom(JAVA_LONG, to.offset(), 0, 0);
            // spotless:off
            if (from.memory().hostAddress() != 0) {
                status.check(clEnqueueWriteBufferRect(queue, buffer(to.memory()), CL_FALSE(), target, source, region,
                        to.rowStride(), to.planeStride(), from.rowStride(), from.planeStride(),
                        host(from.memory(), 0), 0, NULL, NULL), "clEnqueueWriteBufferRect");
            } else if (to.memory().hostAddress() != 0) {
                status.check(clEnqueueReadBufferRect(queue, buffer(from.memory()), CL_FALSE(), source, target, region,
                        from.rowStride(), from.planeStride(), to.rowStride(), to.planeStride(),
                        host(to.memory(), 0), 0, NULL, NULL), "clEnqueueReadBufferRect");
            } else {
                status.check(clEnqueueCopyBufferRect(queue, buffer(from.memory()), buffer(to.memory()), source, target,
                        region, from.rowStride(), from.planeStride(), to.rowStride(), to.planeStride(),
                        0, NULL, NULL), "clEnqueueCopyBufferRect");
            }
            // spotless:on
        }
    }

    @Override
    public void copy(NativeMemory memory, long offset, NativeImage image, boolean toImage) {
        ClImage pixels = (ClImage) image;
        Extent size = pixels.shape().size();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment origin = arena.allocate(JAVA_LONG, 3);
            MemorySegment region = arena.allocateFrom(JAVA_LONG, size.x(), size.y(), size.z());
            if (toImage) {
                status.check(
                        clEnqueueCopyBufferToImage(
                                queue, buffer(memory), pixels.image(), offset, origin, region, 0, NULL, NULL),
                        "clEnqueueCopyBufferToImage");
            } else {
                status.check(
                        clEnqueueCopyImageToBuffer(
                                queue, pixels.image(), buffer(memory), origin, region, offset, 0, NULL, NULL),
                        "clEnqueueCopyImageToBuffer");
            }
        }
    }

    @Override
    public void fill(NativeMemory memory, long offset, long bytes, int pattern, int patternBytes) {
        word.set(JAVA_INT, 0, pattern);
        status.check(
                clEnqueueFillBuffer(queue, buffer(memory), word, patternBytes, offset, bytes, 0, NULL, NULL),
                "clEnqueueFillBuffer");
    }

    @Override
    public long map(NativeMemory memory, long offset, long bytes, boolean overwrite, NativeFence ready) {
        long flags = overwrite ? CL_MAP_WRITE_INVALIDATE_REGION() : CL_MAP_READ();
        MemorySegment mapped = context.create(
                "clEnqueueMapBuffer",
                (arena, error) -> clEnqueueMapBuffer(
                        queue, buffer(memory), CL_FALSE(), flags, offset, bytes, 0, NULL, word, error));
        arm(ready);
        return mapped.address();
    }

    @Override
    public void unmap(NativeMemory memory, long address) {
        status.checkRelease(
                clEnqueueUnmapMemObject(queue, buffer(memory), MemorySegment.ofAddress(address), 0, NULL, NULL),
                "clEnqueueUnmapMemObject");
    }

    @Override
    public void signal(NativeFence fence) {
        if (((ClFence) fence).timed) {
            startProfiling();
        }
        status.check(clEnqueueMarkerWithWaitList(queue, 0, NULL, word), "clEnqueueMarkerWithWaitList");
        arm(fence);
    }

    /** Polling, and another queue's wait, need the command to be on its way. */
    private void arm(NativeFence fence) {
        ((ClFence) fence).arm(word.get(JAVA_LONG, 0));
        status.checkWork(clFlush(queue), "clFlush");
    }

    @Override
    public void waitFor(NativeFence fence) {
        holdBack(queue, fence);
    }

    private void holdBack(MemorySegment waiter, NativeFence fence) {
        word.set(JAVA_LONG, 0, fence.handle());
        status.check(clEnqueueBarrierWithWaitList(waiter, 1, word, NULL), "clEnqueueBarrierWithWaitList");
    }

    @Override
    public void finish() {
        status.checkWork(clFinish(queue), "clFinish");
    }

    @Override
    public void close() {
        ClTurn.forget(this);
        if (queue.address() != plain.address()) {
            release(queue);
        }
        release(plain);
    }

    private void release(MemorySegment unused) {
        status.checkRelease(clReleaseCommandQueue(unused), "clReleaseCommandQueue");
    }

    private static MemorySegment buffer(NativeMemory memory) {
        return MemorySegment.ofAddress(memory.handle());
    }

    private static MemorySegment host(NativeMemory memory, long offset) {
        return MemorySegment.ofAddress(memory.hostAddress() + offset);
    }
}
