package dev.gatun.benchmarks;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.bindings.cuda.CU;
import dev.gatun.bindings.opencl.CL;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * What C gets from the driver. The launch loops are C code, in {@code floor.c}. Copies and graph replays are single
 * driver calls through the raw bindings, which add some ten nanoseconds. Gatun only sets things up.
 */
final class Floor extends Subject<DeviceBuffer<float[]>> {
    private final GatunSubject gatun;
    private final boolean cuda;
    private final MemorySegment queue;
    private final MemorySegment buffers;
    private final MemorySegment loop;
    private final MemorySegment[] kernels;

    private static final MethodHandle LOOP = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    JAVA_INT, ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT));

    Floor(Device device) {
        this.gatun = new GatunSubject(device, Subjects.GATUN);
        this.cuda = device.backend() == Backend.CUDA;
        gatun.finish();
        this.queue = MemorySegment.ofAddress(newRawQueue(gatun.context));
        operands.addAll(gatun.operands);
        this.buffers = Arena.global()
                .allocateFrom(
                        JAVA_LONG,
                        operands.stream().mapToLong(DeviceBuffer::rawHandle).toArray());
        this.kernels = Stream.of("four", "twelve")
                .map(name -> MemorySegment.ofAddress(gatun.program.kernel(name).rawHandle()))
                .toArray(MemorySegment[]::new);
        this.loop = SymbolLookup.libraryLookup(Path.of(System.getProperty("gatun.floor")), Arena.global())
                .find(cuda ? "cuda_launches" : "opencl_launches")
                .orElseThrow();
        if (cuda) {
            check(CU.cuCtxSetCurrent(MemorySegment.ofAddress(gatun.context.rawHandle())));
        }
    }

    Context context() {
        return gatun.context;
    }

    /** A queue that no other work goes to, with no profiling. */
    static long newRawQueue(Context context) {
        return context.device().backend() == Backend.CUDA
                ? context.newQueue().rawHandle()
                : CL.clCreateCommandQueue(
                                MemorySegment.ofAddress(context.rawHandle()),
                                MemorySegment.ofAddress(context.device().rawHandle()),
                                0,
                                NULL)
                        .address();
    }

    @Override
    void launches(int arguments, int first, int count) {
        MemorySegment launch = cuda ? CU.cuLaunchKernel$address() : CL.clEnqueueNDRangeKernel$address();
        MemorySegment set = cuda ? NULL : CL.clSetKernelArg$address();
        try {
            check((int) LOOP.invokeExact(
                    loop, launch, set, kernels[arguments == 4 ? 0 : 1], queue, buffers, arguments, first, count));
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    void finish() {
        check(cuda ? CU.cuStreamSynchronize(queue) : CL.clFinish(queue));
    }

    /** Between pinned memory and the device, without waiting. */
    void copy(boolean up, long device, MemorySegment host) {
        long bytes = host.byteSize();
        MemorySegment buffer = MemorySegment.ofAddress(device);
        if (cuda) {
            check(
                    up
                            ? CU.cuMemcpyHtoDAsync_v2(device, host, bytes, queue)
                            : CU.cuMemcpyDtoHAsync_v2(host, device, bytes, queue));
        } else if (up) {
            check(CL.clEnqueueWriteBuffer(queue, buffer, 0, 0, bytes, host, 0, NULL, NULL));
        } else {
            check(CL.clEnqueueReadBuffer(queue, buffer, 0, 0, bytes, host, 0, NULL, NULL));
        }
    }

    /** Captures launches as a CUDA graph, and returns what replays it. */
    Runnable capture(int count) {
        MemorySegment out = Arena.global().allocate(ADDRESS);
        check(CU.cuStreamBeginCapture_v2(queue, CU.CU_STREAM_CAPTURE_MODE_RELAXED()));
        launches(4, 0, count);
        check(CU.cuStreamEndCapture(queue, out));
        check(CU.cuGraphInstantiateWithFlags(out, out.get(ADDRESS, 0), 0));
        MemorySegment graph = out.get(ADDRESS, 0);
        return () -> check(CU.cuGraphLaunch(graph, queue));
    }

    @Override
    DeviceBuffer<float[]> allocate(int floats) {
        return gatun.allocate(floats);
    }

    @Override
    void free(DeviceBuffer<float[]> memory) {
        gatun.free(memory);
    }

    @Override
    void write(DeviceBuffer<float[]> memory, float[] data) {
        gatun.write(memory, data);
    }

    @Override
    void read(DeviceBuffer<float[]> memory, float[] data) {
        gatun.read(memory, data);
    }

    @Override
    void saxpy(int n, float a, DeviceBuffer<float[]> x, DeviceBuffer<float[]> y) {
        throw new UnsupportedOperationException("The whole job starts from Java arrays, so it has no C floor.");
    }
}
