package dev.gatun.benchmarks;

import static jcuda.driver.JCudaDriver.*;

import dev.gatun.Context;
import dev.gatun.Program;
import dev.gatun.Source;
import java.nio.ByteBuffer;
import java.util.function.Function;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;

final class JCudaSubject extends Peer<CUdeviceptr, CUfunction> {
    final CUstream stream = new CUstream();
    private final CUfunction four = new CUfunction();
    private final CUfunction twelve = new CUfunction();
    private final CUfunction saxpy = new CUfunction();

    /** Compiles for it, as its own NVRTC is of another release. */
    private final Context compiler;

    JCudaSubject(Cubin cubin, Context compiler) {
        this.compiler = compiler;
        setExceptionsEnabled(true);
        cuInit(0);
        CUdevice device = new CUdevice();
        cuDeviceGet(device, cubin.device());
        CUcontext context = new CUcontext();
        cuDevicePrimaryCtxRetain(context, device);
        cuCtxSetCurrent(context);
        cuStreamCreate(stream, 1);
        CUmodule module = new CUmodule();
        cuModuleLoadData(module, cubin.code());
        cuModuleGetFunction(four, module, cubin.four());
        cuModuleGetFunction(twelve, module, cubin.twelve());
        cuModuleGetFunction(saxpy, module, cubin.saxpy());
    }

    @Override
    CUdeviceptr allocate(int floats) {
        CUdeviceptr memory = new CUdeviceptr();
        cuMemAlloc(memory, 4L * floats);
        return memory;
    }

    @Override
    void free(CUdeviceptr memory) {
        cuMemFree(memory);
    }

    @Override
    void write(CUdeviceptr memory, float[] data) {
        cuMemcpyHtoD(memory, Pointer.to(data), 4L * data.length);
        cuStreamSynchronize(null);
    }

    @Override
    void read(CUdeviceptr memory, float[] data) {
        cuMemcpyDtoH(Pointer.to(data), memory, 4L * data.length);
    }

    @Override
    void copy(boolean up, CUdeviceptr memory, ByteBuffer direct) {
        if (up) {
            cuMemcpyHtoD(memory, Pointer.to(direct), direct.capacity());
        } else {
            cuMemcpyDtoH(Pointer.to(direct), memory, direct.capacity());
        }
    }

    @Override
    void finish() {
        cuStreamSynchronize(stream);
    }

    @Override
    void launches(int arguments, int first, int count) {
        for (int i = first; i != first + count; i++) {
            Pointer x = Pointer.to(operands.get(i & 1));
            Pointer total = Pointer.to(operands.get(2 + (i & 1)));
            Pointer parameters = arguments == 4
                    ? Pointer.to(n(i), a(i), x, total)
                    : Pointer.to(n(i), a(i), x, total, n(i), a(i), x, x, n(i), a(i), n(i), a(i));
            cuLaunchKernel(arguments == 4 ? four : twelve, 1, 1, 1, ITEMS, 1, 1, 0, stream, parameters, null);
        }
    }

    private static Pointer n(int i) {
        return Pointer.to(new int[] {i & 1023});
    }

    private static Pointer a(int i) {
        return Pointer.to(new float[] {i & 7});
    }

    @Override
    void saxpy(int n, float a, CUdeviceptr x, CUdeviceptr y) {
        Pointer parameters =
                Pointer.to(Pointer.to(new int[] {n}), Pointer.to(new float[] {a}), Pointer.to(x), Pointer.to(y));
        cuLaunchKernel(saxpy, Math.ceilDiv(n, GROUP), 1, 1, GROUP, 1, 1, 0, null, parameters, null);
    }

    @Override
    void write(CUdeviceptr memory, int[] data) {
        cuMemcpyHtoD(memory, Pointer.to(data), 4L * data.length);
    }

    @Override
    void read(CUdeviceptr memory, int[] data) {
        cuMemcpyDtoH(Pointer.to(data), memory, 4L * data.length);
    }

    @Override
    Function<String, CUfunction> build(Source source) {
        Program program = compiler.compile(source);
        CUmodule module = new CUmodule();
        cuModuleLoadData(module, program.binary());
        return name -> {
            CUfunction function = new CUfunction();
            cuModuleGetFunction(function, module, program.kernel(name).symbol());
            return function;
        };
    }

    @Override
    void launch(CUfunction kernel, int items, Object... arguments) {
        Pointer[] pointers = new Pointer[arguments.length];
        for (int i = 0; i < pointers.length; i++) {
            pointers[i] = arguments[i] instanceof Integer value
                    ? Pointer.to(new int[] {value})
                    : Pointer.to((CUdeviceptr) arguments[i]);
        }
        cuLaunchKernel(kernel, Math.ceilDiv(items, GROUP), 1, 1, GROUP, 1, 1, 0, null, Pointer.to(pointers), null);
    }

    @Override
    Paths openPaths() {
        return new JCudaPaths(this, build(Paths.source(compiler.device())));
    }
}
