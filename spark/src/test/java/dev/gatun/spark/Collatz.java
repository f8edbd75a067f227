package dev.gatun.spark;

import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Kernels;
import dev.gatun.Source;

/** The tests' work, on a device and in plain Java: the steps from a number down to 1. */
final class Collatz {
    @Kernels("collatz.cl")
    interface Typed {
        void steps(Grid grid, int n, DeviceBuffer<long[]> start, DeviceBuffer<int[]> steps);
    }

    private Collatz() {}

    /** A new object each time, so that only equality can lead to the same program. */
    static Source source() {
        return Source.resource(Collatz.class, "collatz.cl");
    }

    static int[] onDevice(Batch<Long> batch, Source source) {
        DeviceBuffer<int[]> steps = batch.allocate(int[].class, batch.size());
        batch.compile(source)
                .kernel("steps")
                .launch(Grid.atLeast(batch.size()), batch.size(), batch.longs(row -> row), steps);
        return steps.toArray();
    }

    static int inJava(long start) {
        int steps = 0;
        for (long x = start; x > 1; x = x % 2 == 0 ? x / 2 : 3 * x + 1) {
            steps++;
        }
        return steps;
    }
}
