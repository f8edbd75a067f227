package dev.gatun.benchmarks;

import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Kernels;
import dev.gatun.Program;
import dev.gatun.bindings.opencl.CL;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class GatunSubject extends Subject<DeviceBuffer<float[]>> {
    /** Launches through a generated interface. */
    static final String TYPED = Subjects.GATUN + " generated";

    /** Replays graphs, in the whole programs. */
    static final String GRAPH = Subjects.GATUN + " graph";

    /** Waits as the peers do, in {@code clFinish} on a borrowed queue. On a CPU, the wait decides what an enqueue costs. */
    static final String BLOCKING = Subjects.GATUN + " after the driver's wait";

    @Kernels("kernels.cl")
    interface Generated {
        void four(Grid grid, int n, float a, DeviceBuffer<float[]> x, DeviceBuffer<int[]> total);

        void twelve(
                Grid grid,
                int n,
                float a,
                DeviceBuffer<float[]> x,
                DeviceBuffer<int[]> total,
                int n2,
                float a2,
                DeviceBuffer<float[]> x2,
                DeviceBuffer<float[]> x3,
                int n3,
                float a3,
                int n4,
                float a4);
    }

    final String name;
    final Context context;
    final Program program;
    private final boolean typed;
    private final @Nullable CommandQueue borrowed;
    private final Generated generated;
    private final Kernel four;
    private final Kernel twelve;
    private final Kernel saxpy;
    private final Grid grid = Grid.of(ITEMS).group(ITEMS);
    private final List<DeviceBuffer<int[]>> totals = new ArrayList<>();

    GatunSubject(Device device, String name) {
        this.name = name;
        this.typed = name.equals(TYPED);
        this.context = Context.open(device);
        this.borrowed = name.equals(BLOCKING) ? context.wrapRawQueue(Floor.newRawQueue(context)) : null;
        this.program = context.compile(KERNELS);
        this.generated = context.load(Generated.class);
        this.four = program.kernel("four");
        this.twelve = program.kernel("twelve");
        this.saxpy = program.kernel("saxpy");
        prepareLaunches();
        operands.subList(2, 4).forEach(total -> totals.add(total.reinterpret(int[].class)));
        context.finish();
    }

    @Override
    DeviceBuffer<float[]> allocate(int floats) {
        return context.allocateUninitialized(float[].class, floats);
    }

    @Override
    void free(DeviceBuffer<float[]> memory) {
        memory.close();
    }

    @Override
    void write(DeviceBuffer<float[]> memory, float[] data) {
        memory.write(data);
    }

    @Override
    void read(DeviceBuffer<float[]> memory, float[] data) {
        memory.read(data);
    }

    @Override
    void finish() {
        if (borrowed != null) {
            check(CL.clFinish(MemorySegment.ofAddress(borrowed.rawHandle())));
        } else {
            context.finish();
        }
    }

    @Override
    void launches(int arguments, int first, int count) {
        for (int i = first; i != first + count; i++) {
            int n = i & 1023;
            float a = i & 7;
            DeviceBuffer<float[]> x = operands.get(i & 1);
            DeviceBuffer<int[]> total = totals.get(i & 1);
            if (typed) {
                launchTyped(arguments, n, a, x, total);
            } else if (borrowed != null) {
                launchOn(borrowed, arguments, n, a, x, total);
            } else if (arguments == 4) {
                four.launch(grid, n, a, x, total);
            } else {
                twelve.launch(grid, n, a, x, total, n, a, x, x, n, a, n, a);
            }
        }
    }

    private void launchOn(
            CommandQueue queue, int arguments, int n, float a, DeviceBuffer<float[]> x, DeviceBuffer<int[]> total) {
        if (arguments == 4) {
            four.launch(queue, grid, n, a, x, total);
        } else {
            twelve.launch(queue, grid, n, a, x, total, n, a, x, x, n, a, n, a);
        }
    }

    private void launchTyped(int arguments, int n, float a, DeviceBuffer<float[]> x, DeviceBuffer<int[]> total) {
        if (arguments == 4) {
            generated.four(grid, n, a, x, total);
        } else {
            generated.twelve(grid, n, a, x, total, n, a, x, x, n, a, n, a);
        }
    }

    @Override
    void saxpy(int n, float a, DeviceBuffer<float[]> x, DeviceBuffer<float[]> y) {
        saxpy.launch(Grid.atLeast(n), n, a, x, y);
    }

    @Override
    Paths openPaths() {
        return new GatunPaths(context);
    }
}
