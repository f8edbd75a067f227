package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.testing.DeviceTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random work on slices, over several queues, must leave what a plain Java model predicts. */
class ModelTest {
    private static final int LENGTH = 40_000;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Modelled(DeviceBuffer<int[]> buffer, int[] model) {}

    @DeviceTest
    void randomProgramsMatchTheModel(Context context) {
        Kernel affine = kernel(context, "affine");
        int steps = Integer.getInteger("gatun.steps", isSimulator(context) ? 100 : 2000);
        together(3, Thread.ofPlatform(), seed -> run(context, affine, new SplittableRandom(seed), steps));
    }

    private static void run(Context context, Kernel affine, SplittableRandom random, int steps) {
        List<CommandQueue> queues = new ArrayList<>(List.of(context.queue(), context.newQueue(), context.newQueue()));
        Supplier<Modelled> fresh = () -> new Modelled(context.allocate(int[].class, LENGTH), new int[LENGTH]);
        List<Modelled> all = new ArrayList<>(Stream.generate(fresh).limit(3).toList());
        for (int step = 0; step < steps; step++) {
            CommandQueue queue = queues.get(random.nextInt(3));
            int index = random.nextInt(3);
            int[] model = all.get(index).model;
            int length = new int[] {1, 64, 1024, LENGTH - 64, LENGTH}[random.nextInt(isSimulator(context) ? 3 : 5)];
            int start = random.nextInt(LENGTH - length + 1) & (random.nextBoolean() ? -1 : -1024);
            DeviceBuffer<int[]> slice = all.get(index).buffer.slice(start, length);
            int value = random.nextInt();
            Runnable launch = () -> affine.launch(queue, Grid.of(length).group(Math.min(length, 64)), slice, 3, value);
            Runnable predict =
                    () -> IntStream.range(start, start + length).forEach(i -> model[i] = model[i] * 3 + value);
            switch (random.nextInt(10)) {
                case 0 -> {
                    slice.fill(queue, value);
                    Arrays.fill(model, start, start + length, value);
                }
                case 1 -> {
                    int[] data = random.ints(length).toArray();
                    slice.write(queue, data);
                    System.arraycopy(data, 0, model, start, length);
                }
                case 2, 3 -> {
                    Modelled target = all.get(random.nextInt(3));
                    int at = random.nextInt(LENGTH - length + 1);
                    slice.copyTo(queue, target.buffer.slice(at, length));
                    System.arraycopy(model, start, target.model, at, length);
                }
                case 4 -> {
                    try (Graph graph = context.record(launch)) {
                        for (CommandQueue each : queues) {
                            graph.replay(each);
                            predict.run();
                        }
                    }
                }
                case 5 -> {
                    int[] read = new int[length];
                    slice.read(queue, read);
                    assertThat(Arrays.mismatch(read, 0, length, model, start, start + length))
                            .as("step %d", step)
                            .isEqualTo(-1);
                }
                case 6 -> {
                    if (value % 4 == 0) {
                        all.get(index).buffer.close();
                        all.set(index, fresh.get());
                        assertThatIllegalStateException().isThrownBy(launch::run);
                    } else if (value % 16 == 1) {
                        queues.set(2, context.newQueue()).close();
                    }
                }
                default -> {
                    launch.run();
                    predict.run();
                }
            }
        }
        all.forEach(each ->
                assertThat(Arrays.mismatch(each.buffer.toArray(), each.model)).isEqualTo(-1));
    }
}
