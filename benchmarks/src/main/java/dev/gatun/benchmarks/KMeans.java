package dev.gatun.benchmarks;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;

/** Thirty rounds of two launches, between one upload and one small read. */
final class KMeans implements Programs.Port {
    private static final int K = 16;
    private static final int ROUNDS = 30;

    private final int n;
    private final int[] points;
    private final int[] first;
    private final int[] expected;

    KMeans(int n) {
        this.n = n;
        this.points = new SplittableRandom(n).ints(2L * n, 0, 1000).toArray();
        this.first = Arrays.copyOf(points, 2 * K);
        this.expected = first.clone();
        for (int round = 0; round < ROUNDS; round++) {
            int[] sums = new int[3 * K];
            for (int i = 0; i < n; i++) {
                int best = 0;
                for (int c = 1; c < K; c++) {
                    best = distance(i, c) < distance(i, best) ? c : best;
                }
                sums[3 * best] += points[2 * i];
                sums[3 * best + 1] += points[2 * i + 1];
                sums[3 * best + 2]++;
            }
            Arrays.setAll(
                    expected,
                    i -> sums[i / 2 * 3 + 2] == 0 ? expected[i] : sums[i / 2 * 3 + i % 2] / sums[i / 2 * 3 + 2]);
        }
    }

    @Override
    public Work withGatun(Context context, Programs.Steps steps, boolean graph) {
        DeviceBuffer<int[]> all = context.allocate(int[].class, points.length);
        DeviceBuffer<int[]> centres = context.allocate(int[].class, 2 * K);
        DeviceBuffer<int[]> sums = context.allocate(int[].class, 3 * K);
        Runnable rounds = () -> {
            for (int round = 0; round < ROUNDS; round++) {
                steps.assign(Programs.covering(n), n, K, all, centres, sums);
                steps.recentre(Programs.covering(K), K, centres, sums);
            }
        };
        Runnable cluster = graph ? context.record(rounds)::replay : rounds;
        return checked(result -> {
            all.write(points);
            centres.write(first);
            cluster.run();
            centres.read(result);
        });
    }

    @Override
    public <M, F> Work withPeer(Peer<M, F> peer, Function<String, F> kernels) {
        M all = peer.allocate(points.length);
        M centres = peer.allocate(2 * K);
        M sums = peer.allocate(3 * K);
        F assign = kernels.apply("assign");
        F recentre = kernels.apply("recentre");
        peer.write(sums, new int[3 * K]);
        return checked(result -> {
            peer.write(all, points);
            peer.write(centres, first);
            for (int round = 0; round < ROUNDS; round++) {
                peer.launch(assign, n, n, K, all, centres, sums);
                peer.launch(recentre, K, K, centres, sums);
            }
            peer.read(centres, result);
        });
    }

    private Work checked(Consumer<int[]> run) {
        int[] result = new int[2 * K];
        return new Work(
                () -> run.accept(result), () -> Work.check(Arrays.equals(result, expected), "the centres differ"));
    }

    private int distance(int point, int centre) {
        int dx = points[2 * point] - expected[2 * centre];
        int dy = points[2 * point + 1] - expected[2 * centre + 1];
        return dx * dx + dy * dy;
    }
}
