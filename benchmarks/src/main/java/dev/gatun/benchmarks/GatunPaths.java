package dev.gatun.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Image;
import dev.gatun.ImageFormat;
import dev.gatun.Kernel;
import dev.gatun.LocalMemory;
import dev.gatun.Program;
import dev.gatun.Sampler;
import dev.gatun.cuda.TensorMap;
import dev.gatun.opencl.OpenCl;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

final class GatunPaths extends Paths {
    private static final ImageFormat INTS = new ImageFormat(1, ImageFormat.Channel.INT32);

    private final Context context;
    private final Context other;
    private final Program program;

    GatunPaths(Context context) {
        this.context = context;
        this.other = Context.open(context.device());
        this.program = context.compile(source(context.device()));
    }

    @Override
    Step image(int side, int[] data, int[][] back) {
        Image<int[]> image = context.image(int[].class, INTS, side, side);
        back[0] = new int[data.length];
        return new Step(
                () -> {
                    image.write(data);
                    image.read(back[0]);
                },
                image::close);
    }

    @Override
    Step offHeap(int[] data, int[][] back) {
        MemorySegment from = MemorySegment.ofBuffer(direct(data));
        MemorySegment to = Arena.ofAuto().allocate(from.byteSize(), 4);
        DeviceBuffer<int[]> x = context.allocate(int[].class, data.length);
        return new Step(
                () -> {
                    x.write(from);
                    x.read(to);
                },
                () -> {
                    back[0] = to.toArray(JAVA_INT);
                    x.close();
                });
    }

    @Override
    Step across(int[] data, int[][] back) {
        DeviceBuffer<int[]> from = context.upload(data);
        DeviceBuffer<int[]> to = other.allocate(int[].class, data.length);
        return new Step(
                () -> {
                    from.copyTo(to);
                    other.finish();
                },
                () -> {
                    back[0] = to.toArray();
                    from.close();
                    to.close();
                });
    }

    @Override
    Step inPlace(boolean shared, int[] data, int[] back) {
        DeviceBuffer<int[]> x = shared
                ? context.allocateShared(int[].class, data.length)
                : context.allocateMapped(int[].class, data.length);
        Kernel plain = program.kernel("plain");
        Grid grid = Grid.groups(1).group(Subject.GROUP);
        return new Step(
                () -> {
                    x.map(ints -> MemorySegment.copy(data, 0, ints, JAVA_INT, 0, data.length));
                    plain.launch(grid, x, Kernel.NULL_BUFFER);
                    x.map(ints -> MemorySegment.copy(ints, JAVA_INT, 0, back, 0, back.length));
                },
                x::close);
    }

    @Override
    Step launches(Variant variant, int groups, int[] back) {
        Kernel kernel = program.kernel(variant.kernel);
        DeviceBuffer<int[]> x = context.allocate(int[].class, back.length);
        Grid whole = Grid.groups(groups).group(Subject.GROUP);
        Grid grid = switch (variant) {
            case COOPERATIVE -> whole.cooperative();
            case CLUSTER -> whole.cluster(2);
            case OFFSET -> whole.offset(Subject.GROUP);
            default -> whole;
        };
        CommandQueue queue = switch (variant) {
            case BORROWED -> context.wrapRawQueue(Floor.newRawQueue(context));
            case PRIORITY -> context.newQueue(CommandQueue.Priority.HIGH);
            case OUT_OF_ORDER -> OpenCl.outOfOrderQueue(context);
            default -> context.newQueue();
        };
        Object[] arguments = switch (variant) {
            case SAMPLED -> sampled(x);
            case ROOMY -> new Object[] {x, LocalMemory.bytes(ROOMY_BYTES)};
            case TENSOR_MAP -> new Object[] {x, TensorMap.tiled(x, new long[] {64}, new int[] {64})};
            default -> new Object[] {x, Kernel.NULL_BUFFER};
        };
        Runnable launch = () -> kernel.launch(queue, grid, arguments);
        Runnable gated = () -> {
            repeated(launch, OpenCl.holdBack(queue)::complete).run();
            queue.finish();
        };
        return new Step(variant == Variant.USER_EVENT ? gated : repeated(launch, queue::finish), () -> {
            x.read(back);
            x.close();
            queue.close();
        });
    }

    private Object[] sampled(DeviceBuffer<int[]> x) {
        Image<int[]> image = context.image(int[].class, INTS, 1, 1);
        image.write(new int[] {1});
        Sampler sampler = context.sampler(Sampler.Edge.CLAMP, Sampler.Filter.NEAREST, Sampler.Coordinates.PIXELS);
        return context.device().backend() == Backend.CUDA
                ? new Object[] {x, image.sampledBy(sampler)}
                : new Object[] {x, image, sampler};
    }
}
