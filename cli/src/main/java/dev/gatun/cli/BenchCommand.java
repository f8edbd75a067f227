package dev.gatun.cli;

import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.GatunException;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.HostBuffer;
import dev.gatun.Kernel;
import dev.gatun.Source;
import dev.gatun.driver.Sizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Measures this machine's bandwidth and launch latency.")
final class BenchCommand implements Runnable {
    private static final int BATCH = 100;

    @Option(
            names = {"-d", "--device"},
            paramLabel = "ID",
            description = "The device; by default the best.")
    @Nullable
    String selector;

    @Option(names = "--millis", description = "How long to measure each figure (default: ${DEFAULT-VALUE}).")
    int millis = 300;

    @Override
    public void run() {
        Device device = Gatun.device(selector);
        System.out.println(device);
        try (Context context = Context.open(device)) {
            launches(context);
            System.out.printf(
                    "%n%-12s %14s %14s %14s %14s%n", "GB/s", "float[] up", "float[] down", "pinned up", "pinned down");
            long largest =
                    Math.min(device.maxAllocation() / 2, Runtime.getRuntime().maxMemory() / 4);
            for (long bytes = 64 << 10; bytes <= Math.min(largest, 256 << 20); bytes *= 16) {
                transfers(context, (int) bytes);
            }
        }
    }

    private void launches(Context context) {
        Kernel kernel = context.compile(Source.opencl("__kernel void count(__global int* n) { ++*n; }"))
                .kernel("count");
        DeviceBuffer<int[]> counter = context.allocate(int[].class, 1);
        Grid grid = Grid.of(1);
        Runnable batch = () -> IntStream.range(0, BATCH).forEach(i -> kernel.launch(grid, counter));
        Graph graph = context.record(batch);
        int[] expected = {0};
        BiFunction<Runnable, Integer, Runnable> counted = (work, launches) -> () -> {
            work.run();
            expected[0] += launches;
        };
        row("launch, in a batch", nanos(context, "launches", counted.apply(batch, BATCH)) / BATCH);
        row("launch, in a graph", nanos(context, "graphs", counted.apply(graph::replay, BATCH)) / BATCH);
        row("launch and wait", nanos(context, "waits", counted.apply(() -> kernel.launch(grid, counter), 1)));
        verify(counter.toArray()[0] == expected[0]);
    }

    private static void row(String name, double nanos) {
        System.out.printf("%-20s %8.2f us%n", name, nanos / 1000);
    }

    private void transfers(Context context, int bytes) {
        float[] data = new float[bytes / Float.BYTES];
        for (int i = 0; i < data.length; i++) {
            data[i] = ThreadLocalRandom.current().nextFloat();
        }
        float[] back = new float[data.length];
        try (DeviceBuffer<float[]> device = context.allocate(float[].class, data.length);
                HostBuffer<float[]> host = context.allocateHost(float[].class, data.length)) {
            String size = Sizes.format(bytes);
            double up = nanos(context, size + " up", () -> device.write(data));
            double pinnedDown = nanos(context, size + " pinned down", () -> device.copyTo(host));
            double pinnedUp = nanos(context, size + " pinned up", () -> host.copyTo(device));
            double down = nanos(context, size + " down", () -> device.read(back));
            verify(Arrays.equals(data, back));
            System.out.printf(
                    "%-12s %14.1f %14.1f %14.1f %14.1f%n",
                    size, bytes / up, bytes / down, bytes / pinnedUp, bytes / pinnedDown);
        }
    }

    /** The median time of the work and the wait for it. */
    private double nanos(Context context, String name, Runnable work) {
        progress("measuring " + name + " ...");
        List<Long> times = new ArrayList<>();
        for (long end = System.nanoTime() + millis * 1_000_000L; times.size() < 5 || System.nanoTime() < end; ) {
            long start = System.nanoTime();
            work.run();
            context.finish();
            times.add(System.nanoTime() - start);
        }
        progress("");
        Collections.sort(times);
        return (double) times.get(times.size() / 2);
    }

    private static void progress(String text) {
        if (CommandLine.Help.Ansi.AUTO.enabled()) {
            System.out.print("\r\033[K" + text);
            System.out.flush();
        }
    }

    private static void verify(boolean right) {
        if (!right) {
            throw new GatunException("The device gave a wrong result.");
        }
    }
}
