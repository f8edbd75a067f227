package dev.gatun.benchmarks;

import static org.bytedeco.opencl.global.OpenCL.*;

import dev.gatun.Backend;
import dev.gatun.Device;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.SizeTPointer;
import org.bytedeco.opencl._cl_command_queue;
import org.bytedeco.opencl._cl_context;
import org.bytedeco.opencl._cl_device_id;
import org.bytedeco.opencl._cl_kernel;
import org.bytedeco.opencl._cl_mem;
import org.bytedeco.opencl._cl_program;
import org.jspecify.annotations.Nullable;

/** Hand-packed arguments, and an off-heap buffer that is kept. */
@SuppressWarnings("rawtypes") // the binding's own signatures
final class JavaCppOpenCl extends Subject<_cl_mem> {
    private static final @Nullable PointerPointer NO_EVENTS = null;

    private final IntPointer status = new IntPointer(1L);
    private final BytePointer block = new BytePointer(32);
    private final ByteBuffer values = block.asByteBuffer();
    private final List<BytePointer> slots =
            IntStream.range(0, 4).mapToObj(i -> block.getPointer(8L * i)).toList();
    private final SizeTPointer global = new SizeTPointer(1L);
    private final SizeTPointer group = new SizeTPointer(1L);
    private final _cl_context context;
    private final _cl_command_queue queue;
    private final List<_cl_kernel> kernels;
    private FloatPointer offHeap = new FloatPointer(1L);

    @SuppressWarnings("deprecation") // the call that works on every OpenCL version
    JavaCppOpenCl(Device chosen) {
        PointerPointer<_cl_device_id> devices = new PointerPointer<>(1L);
        devices.asByteBuffer().putLong(0, chosen.rawHandle());
        context = made(clCreateContext(null, 1, devices, null, null, status));
        queue = made(clCreateCommandQueue(context, devices.get(_cl_device_id.class), 0, status));
        _cl_program program = made(clCreateProgramWithSource(
                context, 1, new PointerPointer<>(KERNELS.textFor(Backend.OPENCL)), null, status));
        check(clBuildProgram(program, 1, devices, null, null, null));
        kernels = Stream.of("four", "twelve", "saxpy")
                .map(name -> made(clCreateKernel(program, new BytePointer(name), status)))
                .toList();
    }

    private <T extends Pointer> T made(T handle) {
        check(status.get());
        return handle;
    }

    @Override
    _cl_mem allocate(int floats) {
        return made(clCreateBuffer(context, CL_MEM_READ_WRITE, 4L * floats, null, status));
    }

    @Override
    void free(_cl_mem memory) {
        check(clReleaseMemObject(memory));
    }

    private FloatPointer offHeap(int floats) {
        if (offHeap.capacity() < floats) {
            offHeap.close();
            offHeap = new FloatPointer((long) floats);
        }
        return offHeap;
    }

    @Override
    void write(_cl_mem memory, float[] data) {
        check(clEnqueueWriteBuffer(
                queue,
                memory,
                CL_TRUE,
                0,
                4L * data.length,
                offHeap(data.length).put(data),
                0,
                NO_EVENTS,
                NO_EVENTS));
    }

    @Override
    void read(_cl_mem memory, float[] data) {
        check(clEnqueueReadBuffer(
                queue, memory, CL_TRUE, 0, 4L * data.length, offHeap(data.length), 0, NO_EVENTS, NO_EVENTS));
        offHeap.get(data);
    }

    @Override
    void finish() {
        check(clFinish(queue));
    }

    @Override
    void launches(int arguments, int first, int count) {
        global.put(ITEMS);
        group.put(ITEMS);
        for (int i = first; i != first + count; i++) {
            launch(
                    kernels.get(arguments == 4 ? 0 : 1),
                    arguments,
                    i & 1023,
                    i & 7,
                    operands.get(i & 1),
                    operands.get(2 + (i & 1)));
        }
    }

    private void launch(_cl_kernel kernel, int arguments, int n, float a, _cl_mem x, _cl_mem y) {
        values.putInt(0, n).putFloat(8, a).putLong(16, x.address()).putLong(24, y.address());
        for (int j = 0; j < arguments; j++) {
            check(clSetKernelArg(kernel, j, VALUE_OF_ARGUMENT[j] < 2 ? 4 : 8, slots.get(VALUE_OF_ARGUMENT[j])));
        }
        check(clEnqueueNDRangeKernel(queue, kernel, 1, null, global, group, 0, NO_EVENTS, NO_EVENTS));
    }

    @Override
    void saxpy(int n, float a, _cl_mem x, _cl_mem y) {
        global.put(covering(n));
        group.put(GROUP);
        launch(kernels.get(2), 4, n, a, x, y);
    }
}
