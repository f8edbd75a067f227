package dev.gatun.benchmarks;

import static org.bytedeco.cuda.global.cudart.*;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.cuda.cudart.CUctx_st;
import org.bytedeco.cuda.cudart.CUfunc_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/** Hand-packed arguments, and an off-heap buffer that is kept. */
final class JavaCppCuda extends Subject<Long> {
    private final BytePointer block = new BytePointer(32);
    private final ByteBuffer values = block.asByteBuffer();
    private final PointerPointer<Pointer> parameters = new PointerPointer<>(12);
    private final CUstream_st stream = new CUstream_st();
    private final List<CUfunc_st> kernels = new ArrayList<>();
    private FloatPointer offHeap = new FloatPointer(1L);

    JavaCppCuda(Cubin cubin) {
        check(cuInit(0));
        CUctx_st context = new CUctx_st();
        check(cuDevicePrimaryCtxRetain(context, cubin.device()));
        check(cuCtxSetCurrent(context));
        check(cuStreamCreate(stream, 1));
        CUmod_st module = new CUmod_st();
        check(cuModuleLoadData(module, new BytePointer(cubin.code())));
        for (String symbol : List.of(cubin.four(), cubin.twelve(), cubin.saxpy())) {
            kernels.add(new CUfunc_st());
            check(cuModuleGetFunction(kernels.getLast(), module, symbol));
        }
        for (int i = 0; i < 12; i++) {
            parameters.put(i, block.getPointer(8L * VALUE_OF_ARGUMENT[i]));
        }
    }

    @Override
    Long allocate(int floats) {
        long[] memory = new long[1];
        check(cuMemAlloc(memory, 4L * floats));
        return memory[0];
    }

    @Override
    void free(Long memory) {
        check(cuMemFree(memory));
    }

    private FloatPointer offHeap(int floats) {
        if (offHeap.capacity() < floats) {
            offHeap.close();
            offHeap = new FloatPointer((long) floats);
        }
        return offHeap;
    }

    @Override
    void write(Long memory, float[] data) {
        check(cuMemcpyHtoD(memory, offHeap(data.length).put(data), 4L * data.length));
        check(cuStreamSynchronize(null));
    }

    @Override
    void read(Long memory, float[] data) {
        check(cuMemcpyDtoH(offHeap(data.length), memory, 4L * data.length));
        offHeap.get(data);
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
            check(cuLaunchKernel(
                    kernels.get(arguments == 4 ? 0 : 1), 1, 1, 1, ITEMS, 1, 1, 0, stream, parameters, null));
        }
    }

    @Override
    void saxpy(int n, float a, Long x, Long y) {
        values.putInt(0, n).putFloat(8, a).putLong(16, x).putLong(24, y);
        check(cuLaunchKernel(kernels.get(2), Math.ceilDiv(n, GROUP), 1, 1, GROUP, 1, 1, 0, null, parameters, null));
    }
}
