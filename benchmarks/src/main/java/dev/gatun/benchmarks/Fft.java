package dev.gatun.benchmarks;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One launch for each doubling, between two buffers, with the whole signal going up and down. */
final class Fft implements Programs.Port {
    private final int n;
    private final float[] signal;

    Fft(int n) {
        this.n = n;
        this.signal = new float[2 * n];
        SplittableRandom random = new SplittableRandom(n);
        for (int i = 0; i < signal.length; i++) {
            signal[i] = random.nextFloat(-1, 1);
        }
    }

    @Override
    public Work withGatun(Context context, Programs.Steps steps, boolean graph) {
        List<DeviceBuffer<float[]>> sides =
                List.of(context.allocate(float[].class, 2L * n), context.allocate(float[].class, 2L * n));
        Runnable passes = () -> {
            for (int pass = 0; pass < passes(); pass++) {
                steps.butterfly(
                        Programs.covering(n / 2), n / 2, 1 << pass, sides.get(pass % 2), sides.get(1 - pass % 2));
            }
        };
        Runnable transform = graph ? context.record(passes)::replay : passes;
        return checked(result -> {
            sides.getFirst().write(signal);
            transform.run();
            sides.get(passes() % 2).read(result);
        });
    }

    @Override
    public <M, K> Work withPeer(Peer<M, K> peer, Function<String, K> kernels) {
        List<M> sides = List.of(peer.allocate(2 * n), peer.allocate(2 * n));
        K butterfly = kernels.apply("butterfly");
        return checked(result -> {
            peer.write(sides.getFirst(), signal);
            for (int pass = 0; pass < passes(); pass++) {
                peer.launch(butterfly, n / 2, n / 2, 1 << pass, sides.get(pass % 2), sides.get(1 - pass % 2));
            }
            peer.read(sides.get(passes() % 2), result);
        });
    }

    private int passes() {
        return Integer.numberOfTrailingZeros(n);
    }

    private Work checked(Consumer<float[]> run) {
        float[] result = new float[2 * n];
        return new Work(
                () -> run.accept(result),
                () -> Work.check(
                        IntStream.of(1, n / 3, n - 5)
                                .allMatch(bin -> Math.abs(result[2 * bin] - realPart(bin)) < 1e-3 * Math.sqrt(n)),
                        "a frequency differs"));
    }

    private double realPart(int bin) {
        return IntStream.range(0, n)
                .mapToDouble(i -> {
                    double angle = -2 * Math.PI * (double) ((long) bin * i % n) / n;
                    return signal[2 * i] * Math.cos(angle) - signal[2 * i + 1] * Math.sin(angle);
                })
                .sum();
    }
}
