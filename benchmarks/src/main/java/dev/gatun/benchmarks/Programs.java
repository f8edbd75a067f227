package dev.gatun.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Kernels;
import dev.gatun.Program;
import dev.gatun.Source;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Three whole host programs, each as a Gatun user and as a peer's user would write it. A run starts and ends with Java
 * arrays; buffers and graphs are made beforehand.
 */
final class Programs {
    static final Source SOURCE = Source.resource(Programs.class, "programs.cl");

    @Kernels("programs.cl")
    interface Steps {
        void assign(
                Grid grid,
                int n,
                int k,
                DeviceBuffer<int[]> points,
                DeviceBuffer<int[]> centres,
                DeviceBuffer<int[]> sums);

        void recentre(Grid grid, int k, DeviceBuffer<int[]> centres, DeviceBuffer<int[]> sums);

        void expand(
                Grid grid,
                int n,
                int level,
                DeviceBuffer<int[]> starts,
                DeviceBuffer<int[]> edges,
                DeviceBuffer<int[]> depths,
                DeviceBuffer<int[]> deepest);

        void butterfly(Grid grid, int pairs, int span, DeviceBuffer<float[]> in, DeviceBuffer<float[]> out);
    }

    /** One program, with its input and the result that plain Java gives. */
    interface Port {
        /** With {@code graph}, what repeats is recorded. */
        Work withGatun(Context context, Steps steps, boolean graph);

        <M, K> Work withPeer(Peer<M, K> peer, Function<String, K> kernels);
    }

    private record Dynamic(Kernel assign, Kernel recentre, Kernel expand, Kernel butterfly) implements Steps {
        Dynamic(Program program) {
            this(
                    program.kernel("assign"),
                    program.kernel("recentre"),
                    program.kernel("expand"),
                    program.kernel("butterfly"));
        }

        @Override
        public void assign(
                Grid grid,
                int n,
                int k,
                DeviceBuffer<int[]> points,
                DeviceBuffer<int[]> centres,
                DeviceBuffer<int[]> sums) {
            assign.launch(grid, n, k, points, centres, sums);
        }

        @Override
        public void recentre(Grid grid, int k, DeviceBuffer<int[]> centres, DeviceBuffer<int[]> sums) {
            recentre.launch(grid, k, centres, sums);
        }

        @Override
        public void expand(
                Grid grid,
                int n,
                int level,
                DeviceBuffer<int[]> starts,
                DeviceBuffer<int[]> edges,
                DeviceBuffer<int[]> depths,
                DeviceBuffer<int[]> deepest) {
            expand.launch(grid, n, level, starts, edges, depths, deepest);
        }

        @Override
        public void butterfly(Grid grid, int pairs, int span, DeviceBuffer<float[]> in, DeviceBuffer<float[]> out) {
            butterfly.launch(grid, pairs, span, in, out);
        }
    }

    private Programs() {}

    static List<Case> cases(String peer) {
        Map<String, Supplier<Port>> ports = new LinkedHashMap<>();
        ports.put("k-means, 5,000 points", () -> new KMeans(5000));
        ports.put("k-means, 700,000 points", () -> new KMeans(700_000));
        ports.put("breadth-first search, 3,600 nodes", () -> new BreadthFirst(60));
        ports.put("breadth-first search, 250,000 nodes", () -> new BreadthFirst(500));
        ports.put("FFT, 4,096 values", () -> new Fft(1 << 12));
        ports.put("FFT, 1,048,576 values", () -> new Fft(1 << 20));
        Map<String, Port> made = new HashMap<>();
        return ports.keySet().stream()
                .map(name -> new Case(
                        "programs",
                        name,
                        1,
                        0,
                        false,
                        List.of(Subjects.GATUN, GatunSubject.TYPED, GatunSubject.GRAPH, peer),
                        subject -> work(
                                made.computeIfAbsent(
                                        name,
                                        key -> requireNonNull(ports.get(key)).get()),
                                subject)))
                .toList();
    }

    static Grid covering(int items) {
        return Grid.atLeast(items).group(Subject.GROUP);
    }

    private static Work work(Port port, Subject<?> subject) {
        if (subject instanceof GatunSubject gatun) {
            Steps steps = gatun.name.equals(GatunSubject.TYPED)
                    ? gatun.context.load(Steps.class)
                    : new Dynamic(gatun.context.compile(SOURCE));
            return port.withGatun(gatun.context, steps, gatun.name.equals(GatunSubject.GRAPH));
        }
        return withPeer(port, (Peer<?, ?>) subject);
    }

    private static <M, K> Work withPeer(Port port, Peer<M, K> peer) {
        return port.withPeer(peer, peer.build(SOURCE));
    }
}
