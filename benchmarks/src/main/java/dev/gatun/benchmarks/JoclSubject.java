package dev.gatun.benchmarks;

import static org.jocl.CL.*;

import dev.gatun.Backend;
import dev.gatun.Device;
import dev.gatun.Source;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

final class JoclSubject extends Peer<cl_mem, cl_kernel> {
    final cl_device_id device;
    final cl_context context;
    final cl_command_queue queue;
    private final Device chosen;
    private final cl_kernel four;
    private final cl_kernel twelve;
    private final cl_kernel saxpy;
    private final long[] items = {ITEMS};

    @SuppressWarnings("deprecation") // the call that works on every OpenCL version
    JoclSubject(Device chosen) {
        setExceptionsEnabled(true);
        cl_platform_id[] platforms = new cl_platform_id[16];
        clGetPlatformIDs(platforms.length, platforms, null);
        cl_device_id[] devices = new cl_device_id[16];
        clGetDeviceIDs(platforms[platformIndex(chosen)], CL_DEVICE_TYPE_ALL, devices.length, devices, null);
        device = devices[chosen.platform().devices().indexOf(chosen)];
        context = clCreateContext(null, 1, new cl_device_id[] {device}, null, null, null);
        queue = clCreateCommandQueue(context, device, 0, null);
        this.chosen = chosen;
        Function<String, cl_kernel> kernels = build(KERNELS);
        four = kernels.apply("four");
        twelve = kernels.apply("twelve");
        saxpy = kernels.apply("saxpy");
    }

    @Override
    cl_mem allocate(int floats) {
        return clCreateBuffer(context, CL_MEM_READ_WRITE, 4L * floats, null, null);
    }

    @Override
    void free(cl_mem memory) {
        clReleaseMemObject(memory);
    }

    @Override
    void write(cl_mem memory, float[] data) {
        clEnqueueWriteBuffer(queue, memory, true, 0, 4L * data.length, Pointer.to(data), 0, null, null);
    }

    @Override
    void read(cl_mem memory, float[] data) {
        clEnqueueReadBuffer(queue, memory, true, 0, 4L * data.length, Pointer.to(data), 0, null, null);
    }

    @Override
    void copy(boolean up, cl_mem memory, ByteBuffer direct) {
        if (up) {
            clEnqueueWriteBuffer(queue, memory, true, 0, direct.capacity(), Pointer.to(direct), 0, null, null);
        } else {
            clEnqueueReadBuffer(queue, memory, true, 0, direct.capacity(), Pointer.to(direct), 0, null, null);
        }
    }

    @Override
    void finish() {
        clFinish(queue);
    }

    @Override
    void launches(int arguments, int first, int count) {
        cl_kernel kernel = arguments == 4 ? four : twelve;
        for (int i = first; i != first + count; i++) {
            set(kernel, arguments, i & 1023, i & 7, operands.get(i & 1), operands.get(2 + (i & 1)));
            clEnqueueNDRangeKernel(queue, kernel, 1, null, items, items, 0, null, null);
        }
    }

    private static void set(cl_kernel kernel, int arguments, int n, float a, cl_mem x, cl_mem y) {
        for (int j = 0; j < arguments; j++) {
            switch (VALUE_OF_ARGUMENT[j]) {
                case 0 -> clSetKernelArg(kernel, j, 4, Pointer.to(new int[] {n}));
                case 1 -> clSetKernelArg(kernel, j, 4, Pointer.to(new float[] {a}));
                case 2 -> clSetKernelArg(kernel, j, 8, Pointer.to(x));
                default -> clSetKernelArg(kernel, j, 8, Pointer.to(y));
            }
        }
    }

    @Override
    void saxpy(int n, float a, cl_mem x, cl_mem y) {
        set(saxpy, 4, n, a, x, y);
        clEnqueueNDRangeKernel(queue, saxpy, 1, null, new long[] {covering(n)}, new long[] {GROUP}, 0, null, null);
    }

    @Override
    void write(cl_mem memory, int[] data) {
        clEnqueueWriteBuffer(queue, memory, true, 0, 4L * data.length, Pointer.to(data), 0, null, null);
    }

    @Override
    void read(cl_mem memory, int[] data) {
        clEnqueueReadBuffer(queue, memory, true, 0, 4L * data.length, Pointer.to(data), 0, null, null);
    }

    @Override
    Function<String, cl_kernel> build(Source source) {
        cl_program program =
                clCreateProgramWithSource(context, 1, new String[] {source.textFor(Backend.OPENCL)}, null, null);
        clBuildProgram(program, 0, null, null, null, null);
        return name -> clCreateKernel(program, name, null);
    }

    @Override
    void launch(cl_kernel kernel, int count, Object... arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof Integer value) {
                clSetKernelArg(kernel, i, 4, Pointer.to(new int[] {value}));
            } else {
                clSetKernelArg(kernel, i, 8, Pointer.to((cl_mem) arguments[i]));
            }
        }
        clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {covering(count)}, new long[] {GROUP}, 0, null, null);
    }

    @Override
    Paths openPaths() {
        return new JoclPaths(this, build(Paths.source(chosen)));
    }
}
