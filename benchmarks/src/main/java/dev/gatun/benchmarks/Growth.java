package dev.gatun.benchmarks;

import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Source;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times work at a usual size and at ten times that. Time and memory should grow no faster. */
final class Growth {
    private Growth() {}

    static String measure(Device device) {
        StringBuilder table = new StringBuilder(
                "| work | usual | ten times | time grows | heap, usual and ten times |\n|---|---|---|---|---|\n");
        table.append(row(device, "kernels in a program", 100, Growth::kernels));
        table.append(row(device, "live buffers", 10_000, Growth::buffers));
        table.append(row(device, "launches in a graph", 1000, Growth::graph));
        if (device.isGpu() && device.maxAllocation() >= 10L << 30) {
            table.append(row(device, "GiB in a buffer", 1, Growth::huge));
        }
        return table.toString();
    }

    /** Each work returns what it made, so that the heap which that holds can be measured. */
    private static String row(Device device, String name, int usual, BiFunction<Context, Integer, Object> work) {
        double[] millis = new double[2];
        long[] heap = new long[2];
        for (int run = 0; run < 4; run++) { // The first two warm up.
            try (Context context = Context.open(device)) {
                long before = usedHeap();
                long start = System.nanoTime();
                Object made = work.apply(context, run % 2 == 0 ? usual : 10 * usual);
                millis[run % 2] = (double) (System.nanoTime() - start) / 1e6;
                try {
                    heap[run % 2] = Math.max(0, usedHeap() - before) / 1024;
                } finally {
                    Reference.reachabilityFence(made);
                }
            }
        }
        return Report.format(
                "| %,d %s | %.1f ms | %.1f ms | %.1fx | %,d and %,d KiB |\n",
                usual, name, millis[0], millis[1], millis[1] / millis[0], heap[0], heap[1]);
    }

    private static long usedHeap() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** The salt gets past every cache. */
    private static Object kernels(Context context, int count) {
        int salt = ThreadLocalRandom.current().nextInt(1 << 30);
        List<Kernel> kernels = context.compile(Source.opencl(IntStream.range(0, count)
                        .mapToObj(i ->
                                "__kernel void k" + i + "(__global int* x, int a) { *x = a + " + (salt + i) + "; }\n")
                        .collect(Collectors.joining())))
                .kernels();
        DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
        kernels.getFirst().program().kernel("k" + (count - 1)).launch(Grid.of(1), x, 1);
        Work.check(kernels.size() == count && x.toArray()[0] == salt + count, "the last kernel is off");
        return kernels;
    }

    private static Object buffers(Context context, int count) {
        List<DeviceBuffer<int[]>> all = IntStream.range(0, count)
                .mapToObj(i -> context.upload(new int[] {i}))
                .toList();
        Work.check(IntStream.range(0, count).allMatch(i -> all.get(i).toArray()[0] == i), "a buffer is off");
        return all;
    }

    private static Object graph(Context context, int count) {
        Kernel add = context.compile(Source.opencl("__kernel void add(__global int* x, int a) { *x += a; }"))
                .kernel("add");
        DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
        Graph graph = context.record(() -> IntStream.range(0, count).forEach(i -> add.launch(Grid.of(1), x, 1)));
        graph.replay();
        IntStream.range(0, count).forEach(i -> graph.update(i, "a", 2));
        graph.replay();
        Work.check(x.toArray()[0] == 3 * count, "the graph is off");
        return graph;
    }

    /** Writes and reads all of it, from and to one Java array. */
    private static Object huge(Context context, int gibibytes) {
        long[] chunk = new long[1 << 23];
        DeviceBuffer<long[]> x = context.allocate(long[].class, (long) gibibytes << 27);
        for (long at = 0; at < x.length(); at += chunk.length) {
            chunk[chunk.length - 1] = at;
            x.slice(at, chunk.length).write(chunk);
        }
        for (long at = 0; at < x.length(); at += chunk.length) {
            x.slice(at, chunk.length).read(chunk);
            Work.check(chunk[chunk.length - 1] == at, "a chunk is off");
        }
        return x;
    }
}
