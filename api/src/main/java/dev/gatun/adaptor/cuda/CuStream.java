package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;

import dev.gatun.bindings.cuda.CUDA_MEMCPY3D_st;
import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

final class CuStream implements NativeQueue {
    final MemorySegment stream;
    private final CuContext context;

    CuStream(CuContext context) {
        this.context = context;
        this.stream = context.create("cuStreamCreate", out -> cuStreamCreate(out, CU_STREAM_NON_BLOCKING()));
    }

    @Override
    public long handle() {
        return stream.address();
    }

    @Override
    public NativeMemory allocate(long bytes) {
        return new CuMemory(context, context.get("cuMemAlloc", out -> cuMemAlloc_v2(out, bytes)), false);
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
            context.call("cuMemcpyDtoDAsync", () -> cuMemcpyDtoDAsync_v2(target, source, bytes, stream));
        }
        if (done != null) {
            signal(done);
        }
    }

    @Override
    public void copy(NativeMemory buffer, long offset, NativeImage image, boolean toImage) {
        NativeImage.Shape shape = ((CuArray) image).shape;
        Extent size =
                new Extent(shape.rowBytes(), shape.size().y(), shape.size().z());
        Strided rows = new Strided(buffer, offset, size.x(), size.x() * size.y());
        Strided pixels = new Strided(image, 0, size.x(), size.x() * size.y());
        copy(toImage ? rows : pixels, toImage ? pixels : rows, size);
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
            } else if (to.memory() instanceof CuArray image) {
                CUDA_MEMCPY3D_st.dstMemoryType(copy, CU_MEMORYTYPE_ARRAY());
                CUDA_MEMCPY3D_st.dstArray(copy, image.array);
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
    public long map(NativeMemory memory, long offset, long bytes, boolean overwrite, NativeFence ready) {
        throw new UnsupportedOperationException("CUDA cannot map device memory.");
    }

    @Override
    public void unmap(NativeMemory memory, long address) {
        throw new UnsupportedOperationException("CUDA cannot map device memory.");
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
    public void close() {
        context.release("cuStreamDestroy", () -> cuStreamDestroy_v2(stream));
    }
}
