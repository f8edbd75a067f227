package dev.gatun.benchmarks;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Searches a square lattice from its corner. After each level, the host reads whether to go on. */
final class BreadthFirst implements Programs.Port {
    private final int side;
    private final int n;
    private final int[] starts;
    private final int[] edges;
    private final int[] unvisited;

    BreadthFirst(int side) {
        this.side = side;
        this.n = side * side;
        this.starts = IntStream.rangeClosed(0, n).map(node -> 4 * node).toArray();
        this.edges = IntStream.range(0, n)
                .flatMap(i -> IntStream.of(
                        i % side > 0 ? i - 1 : i,
                        i % side < side - 1 ? i + 1 : i,
                        i >= side ? i - side : i,
                        i < n - side ? i + side : i))
                .toArray();
        this.unvisited = IntStream.range(0, n).map(node -> node == 0 ? 0 : -1).toArray();
    }

    @Override
    public Work withGatun(Context context, Programs.Steps steps, boolean graph) {
        DeviceBuffer<int[]> from = context.allocate(int[].class, n + 1);
        DeviceBuffer<int[]> to = context.allocate(int[].class, edges.length);
        DeviceBuffer<int[]> depths = context.allocate(int[].class, n);
        DeviceBuffer<int[]> deepest = context.allocate(int[].class, 1);
        IntConsumer launch = level -> steps.expand(Programs.covering(n), n, level, from, to, depths, deepest);
        Graph recorded = context.record(() -> launch.accept(0));
        IntConsumer expand = !graph
                ? launch
                : level -> {
                    recorded.update(0, "level", level);
                    recorded.replay();
                };
        return checked(result -> {
            int[] reached = {0};
            from.write(starts);
            to.write(edges);
            depths.write(unvisited);
            deepest.write(reached);
            for (int level = 0; reached[0] == level; level++) {
                expand.accept(level);
                deepest.read(reached);
            }
            depths.read(result);
        });
    }

    @Override
    public <M, K> Work withPeer(Peer<M, K> peer, Function<String, K> kernels) {
        M from = peer.allocate(n + 1);
        M to = peer.allocate(edges.length);
        M depths = peer.allocate(n);
        M deepest = peer.allocate(1);
        K expand = kernels.apply("expand");
        return checked(result -> {
            int[] reached = {0};
            peer.write(from, starts);
            peer.write(to, edges);
            peer.write(depths, unvisited);
            peer.write(deepest, reached);
            for (int level = 0; reached[0] == level; level++) {
                peer.launch(expand, n, n, level, from, to, depths, deepest);
                peer.read(deepest, reached);
            }
            peer.read(depths, result);
        });
    }

    private Work checked(Consumer<int[]> run) {
        int[] result = new int[n];
        return new Work(
                () -> run.accept(result),
                () -> Work.check(
                        IntStream.range(0, n).allMatch(i -> result[i] == i % side + i / side), "a depth differs"));
    }
}
