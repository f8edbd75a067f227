package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;

import dev.gatun.bindings.cuda.CUDA_MEMCPY3D_st;
import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Placement;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

final class CuStream implements NativeQueue {
    private static final long SOON_NANOS = 200_000;
    private static final long PER_THREAD = 2;

    final MemorySegment stream;
    private final CuContext context;

    private final boolean owned;

    private CuStream(CuContext context, MemorySegment stream, boolean owned) {
        this.context = context;
        this.stream = stream;
        this.owned = owned;
    }

    /** Lower numbers go first, and the driver clamps them to the device's range. */
    static CuStream create(CuContext context, int priority) {
        return new CuStream(
                context,
                context.create(
                        "cuStreamCreate",
                        out -> cuStreamCreateWithPriority(out, CU_STREAM_NON_BLOCKING(), -100 * priority)),
                true);
    }

    static CuStream borrow(CuContext context, long handle) {
        if (handle == PER_THREAD) {
            throw new IllegalArgumentException(
                    "CU_STREAM_PER_THREAD is another stream on each thread, so it cannot be a queue.");
        }
        MemorySegment stream = MemorySegment.ofAddress(handle);
        if (context.get("cuStreamGetCtx", out -> cuStreamGetCtx(stream, out)) != context.handle()) {
            throw new IllegalArgumentException("The stream must be of the device's primary context.");
        }
        return new CuStream(context, stream, false);
    }

    @Override
    public long handle() {
        return stream.address();
    }

    @Override
    public NativeMemory allocate(long bytes, Placement placement) {
        return CuMemory.allocate(context, bytes, placement, false);
    }

    @Override
    public void copy(
            NativeMemory from,
            long fromOffset,
            NativeMemory to,
            long toOffset,
            long bytes,
            @Nullable NativeFence done) {
        long source = from.handle() + fromOffset;
        long target = to.handle() + toOffset;
        if (from.hostAddress() != 0) {
            context.call(
                    "cuMemcpyHtoDAsync",
                    () -> cuMemcpyHtoDAsync_v2(target, MemorySegment.ofAddress(source), bytes, stream));
        } else if (to.hostAddress() != 0) {
            context.call(
                    "cuMemcpyDtoHAsync",
                    () -> cuMemcpyDtoHAsync_v2(MemorySegment.ofAddress(target), source, bytes, stream));
        } else {
            context.call("cuMemcpyAsync", () -> cuMemcpyAsync(target, source, bytes, stream));
        }
        if (done != null) {
            signal(done);
        }
    }

    @Override
    public void copy(
            NativeMemory buffer, long offset, NativeImage.Strip strip, boolean toImage, @Nullable NativeFence done) {
        Extent size = strip.bytes();
        Strided rows = new Strided(buffer, offset, size.x(), size.x() * size.y());
        Strided pixels = new Strided(
                strip.image(), strip.first() * strip.image().shape().pixelBytes(), size.x(), size.x() * size.y());
        copy(toImage ? rows : pixels, toImage ? pixels : rows, size);
        if (done != null) {
            signal(done);
        }
    }

    @Override
    public void copy(Strided from, Strided to, Extent size) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment copy = CUDA_MEMCPY3D_st.allocate(arena);
            CUDA_MEMCPY3D_st.srcMemoryType(copy, CU_MEMORYTYPE_UNIFIED());
            CUDA_MEMCPY3D_st.srcDevice(copy, from.memory().handle() + from.offset());
            CUDA_MEMCPY3D_st.srcPitch(copy, from.rowStride());
            CUDA_MEMCPY3D_st.srcHeight(copy, from.planeStride() / from.rowStride());
            CUDA_MEMCPY3D_st.dstMemoryType(copy, CU_MEMORYTYPE_UNIFIED());
            CUDA_MEMCPY3D_st.dstDevice(copy, to.memory().handle() + to.offset());
            CUDA_MEMCPY3D_st.dstPitch(copy, to.rowStride());
            CUDA_MEMCPY3D_st.dstHeight(copy, to.planeStride() / to.rowStride());
            if (from.memory() instanceof CuArray image) {
                CUDA_MEMCPY3D_st.srcMemoryType(copy, CU_MEMORYTYPE_ARRAY());
                CUDA_MEMCPY3D_st.srcArray(copy, image.array);
                CUDA_MEMCPY3D_st.srcXInBytes(copy, from.offset());
            } else if (to.memory() instanceof CuArray image) {
                CUDA_MEMCPY3D_st.dstMemoryType(copy, CU_MEMORYTYPE_ARRAY());
                CUDA_MEMCPY3D_st.dstArray(copy, image.array);
                CUDA_MEMCPY3D_st.dstXInBytes(copy, to.offset());
            }
            CUDA_MEMCPY3D_st.WidthInBytes(copy, size.x());
            CUDA_MEMCPY3D_st.Height(copy, size.y());
            CUDA_MEMCPY3D_st.Depth(copy, size.z());
            context.call("cuMemcpy3DAsync", () -> cuMemcpy3DAsync_v2(copy, stream));
        }
    }

    @Override
    public void fill(NativeMemory memory, long offset, long bytes, int pattern, int patternBytes) {
        long address = memory.handle() + offset;
        context.call("cuMemsetAsync", () -> switch (patternBytes) {
            case 1 -> cuMemsetD8Async(address, (byte) pattern, bytes, stream);
            case 2 -> cuMemsetD16Async(address, (short) pattern, bytes / 2, stream);
            default -> cuMemsetD32Async(address, pattern, bytes / 4, stream);
        });
    }

    @Override
    public long map(
            NativeMemory memory, long offset, long bytes, boolean read, boolean write, @Nullable NativeFence ready) {
        throw unmappable();
    }

    @Override
    public void unmap(NativeMemory memory, long address) {
        throw unmappable();
    }

    @Override
    public void signal(NativeFence fence) {
        context.call("cuEventRecord", () -> cuEventRecord(((CuEvent) fence).event(), stream));
    }

    @Override
    public void waitFor(NativeFence fence) {
        context.call("cuStreamWaitEvent", () -> cuStreamWaitEvent(stream, ((CuEvent) fence).event(), 0));
    }

    @Override
    public void finish() {
        context.call("cuStreamSynchronize", () -> cuStreamSynchronize(stream));
    }

    @Override
    public void lend(Runnable work) {
        context.call("cuCtxPushCurrent", () -> {
            work.run();
            return 0;
        });
    }

    /** Asking the stream is as fast as waiting for it, and spares an event. */
    @Override
    public boolean drainsSoon() {
        return context.isDone("cuStreamQuery", () -> {
            long start = System.nanoTime();
            int code;
            do {
                code = cuStreamQuery(stream);
            } while (code == CUDA_ERROR_NOT_READY() && System.nanoTime() - start < SOON_NANOS);
            return code == 0 && context.device.prints ? cuStreamSynchronize(stream) : code;
        });
    }

    @Override
    public void close() {
        if (owned) {
            context.release("cuStreamDestroy", () -> cuStreamDestroy_v2(stream));
        }
    }

    private static UnsupportedOperationException unmappable() {
        return new UnsupportedOperationException(
                "On CUDA, only a buffer from allocateShared or allocateMapped can be mapped.");
    }
}
