package dev.gatun.benchmarks;

import static org.lwjgl.cuda.CU.*;
import static org.lwjgl.system.MemoryUtil.*;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import org.lwjgl.PointerBuffer;

/** Hand-packed arguments. LWJGL's CUDA calls take no Java array, so data goes through an off-heap buffer that is kept. */
final class LwjglCuda extends Subject<Long> {
    private final PointerBuffer out = memAllocPointer(1);
    private final ByteBuffer values = memAlloc(32);
    private final PointerBuffer parameters = memAllocPointer(12);
    private final long stream;
    private final long[] kernels = new long[3];
    private FloatBuffer offHeap = memAllocFloat(1);

    LwjglCuda(Cubin cubin) {
        check(cuInit(0));
        check(cuDevicePrimaryCtxRetain(out, cubin.device()));
        check(cuCtxSetCurrent(out.get(0)));
        check(cuStreamCreate(out, CU_STREAM_NON_BLOCKING));
        stream = out.get(0);
        check(cuModuleLoadData(out, memAlloc(cubin.code().length).put(0, cubin.code())));
        long module = out.get(0);
        List<String> symbols = List.of(cubin.four(), cubin.twelve(), cubin.saxpy());
        for (int i = 0; i < kernels.length; i++) {
            check(cuModuleGetFunction(out, module, symbols.get(i)));
            kernels[i] = out.get(0);
        }
        for (int i = 0; i < 12; i++) {
            parameters.put(i, memAddress(values) + 8L * VALUE_OF_ARGUMENT[i]);
        }
    }

    @Override
    Long allocate(int floats) {
        check(cuMemAlloc(out, 4L * floats));
        return out.get(0);
    }

    @Override
    void free(Long memory) {
        check(cuMemFree(memory));
    }

    private FloatBuffer offHeap(int floats) {
        if (offHeap.capacity() < floats) {
            memFree(offHeap);
            offHeap = memAllocFloat(floats);
        }
        return offHeap.limit(floats);
    }

    @Override
    void write(Long memory, float[] data) {
        check(cuMemcpyHtoD(memory, offHeap(data.length).put(0, data)));
        check(cuStreamSynchronize(0));
    }

    @Override
    void read(Long memory, float[] data) {
        check(cuMemcpyDtoH(offHeap(data.length), memory));
        offHeap.get(0, data);
    }

    @Override
    void finish() {
        check(cuStreamSynchronize(stream));
    }

    @Override
    void launches(int arguments, int first, int count) {
        for (int i = first; i != first + count; i++) {
            values.putInt(0, i & 1023)
                    .putFloat(8, i & 7)
                    .putLong(16, operands.get(i & 1))
                    .putLong(24, operands.get(2 + (i & 1)));
            check(cuLaunchKernel(kernels[arguments == 4 ? 0 : 1], 1, 1, 1, ITEMS, 1, 1, 0, stream, parameters, null));
        }
    }

    @Override
    void saxpy(int n, float a, Long x, Long y) {
        values.putInt(0, n).putFloat(8, a).putLong(16, x).putLong(24, y);
        check(cuLaunchKernel(kernels[2], Math.ceilDiv(n, GROUP), 1, 1, GROUP, 1, 1, 0, 0, parameters, null));
    }
}
