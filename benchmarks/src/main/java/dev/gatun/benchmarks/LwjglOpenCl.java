package dev.gatun.benchmarks;

import static org.lwjgl.opencl.CL10.*;
import static org.lwjgl.system.MemoryUtil.*;

import dev.gatun.Backend;
import dev.gatun.Device;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.stream.Stream;
import org.lwjgl.PointerBuffer;

/** Hand-packed: no stack frame or allocation for each argument. */
final class LwjglOpenCl extends Subject<Long> {
    private final IntBuffer status = memAllocInt(1);
    private final ByteBuffer values = memAlloc(32);
    private final PointerBuffer global = memAllocPointer(1);
    private final PointerBuffer group = memAllocPointer(1);
    private final long context;
    private final long queue;
    private final long[] kernels;

    LwjglOpenCl(Device device) {
        context = made(clCreateContext(null, device.rawHandle(), null, 0, status));
        queue = made(clCreateCommandQueue(context, device.rawHandle(), 0, status));
        long program = made(clCreateProgramWithSource(context, KERNELS.textFor(Backend.OPENCL), status));
        check(clBuildProgram(program, device.rawHandle(), "", null, 0));
        kernels = Stream.of("four", "twelve", "saxpy")
                .mapToLong(name -> made(clCreateKernel(program, name, status)))
                .toArray();
    }

    private long made(long handle) {
        check(status.get(0));
        return handle;
    }

    @Override
    Long allocate(int floats) {
        return made(clCreateBuffer(context, CL_MEM_READ_WRITE, 4L * floats, status));
    }

    @Override
    void free(Long memory) {
        check(clReleaseMemObject(memory));
    }

    @Override
    void write(Long memory, float[] data) {
        check(clEnqueueWriteBuffer(queue, memory, true, 0, data, null, null));
    }

    @Override
    void read(Long memory, float[] data) {
        check(clEnqueueReadBuffer(queue, memory, true, 0, data, null, null));
    }

    @Override
    void finish() {
        check(clFinish(queue));
    }

    @Override
    void launches(int arguments, int first, int count) {
        global.put(0, ITEMS);
        group.put(0, ITEMS);
        for (int i = first; i != first + count; i++) {
            launch(
                    kernels[arguments == 4 ? 0 : 1],
                    arguments,
                    i & 1023,
                    i & 7,
                    operands.get(i & 1),
                    operands.get(2 + (i & 1)));
        }
    }

    private void launch(long kernel, int arguments, int n, float a, long x, long y) {
        long address =
                memAddress(values.putInt(0, n).putFloat(8, a).putLong(16, x).putLong(24, y));
        for (int j = 0; j < arguments; j++) {
            check(nclSetKernelArg(kernel, j, VALUE_OF_ARGUMENT[j] < 2 ? 4 : 8, address + 8L * VALUE_OF_ARGUMENT[j]));
        }
        check(clEnqueueNDRangeKernel(queue, kernel, 1, null, global, group, null, null));
    }

    @Override
    void saxpy(int n, float a, Long x, Long y) {
        global.put(0, covering(n));
        group.put(0, GROUP);
        launch(kernels[2], 4, n, a, x, y);
    }
}
