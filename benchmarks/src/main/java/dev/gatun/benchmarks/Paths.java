package dev.gatun.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.Backend;
import dev.gatun.Device;
import dev.gatun.Source;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The less usual transfers and launches, through Gatun or through a peer's raw calls. Each run is checked at the end. */
abstract class Paths {
    static final int LAUNCHES = 20;
    static final int ROOMY_BYTES = 96 << 10;

    /** A kind of launch, and where it exists. */
    enum Variant {
        NULL_BUFFER("a null buffer", "plain", null),
        SAMPLED("a sampled image", "sampled", null),
        BORROWED("a borrowed queue", "plain", null),
        PRIORITY("a high priority", "plain", Backend.CUDA),
        COOPERATIVE("a cooperative grid", "plain", Backend.CUDA),
        CLUSTER("clusters", "plain", Backend.CUDA),
        ROOMY("96 KiB of shared memory", "roomy", Backend.CUDA),
        TENSOR_MAP("a tensor map", "mapped", Backend.CUDA),
        OFFSET("an offset", "plain", Backend.OPENCL),
        OUT_OF_ORDER("an out-of-order queue", "plain", Backend.OPENCL),
        USER_EVENT("a user event", "plain", Backend.OPENCL);

        final String title;
        final String kernel;
        final @Nullable Backend only;

        Variant(String title, String kernel, @Nullable Backend only) {
            this.title = title;
            this.kernel = kernel;
            this.only = only;
        }
    }

    /** A step to time, which leaves its result in an array; and what frees its memory. */
    record Step(Runnable run, Runnable free) {}

    static Source source(Device device) {
        return Source.resource(Paths.class, device.backend() == Backend.CUDA ? "paths.cu" : "paths.cl");
    }

    static List<Case> cases(Device device, List<String> subjects) {
        List<Case> cases = new ArrayList<>();
        for (int side : new int[] {32, 300, 2048}) {
            int ints = side * side;
            Map<String, Function<Paths, Work>> moves = new LinkedHashMap<>();
            moves.put("image up and down", paths -> roundTrip(ints, (data, back) -> paths.image(side, data, back)));
            moves.put("off-heap up and down", paths -> roundTrip(ints, paths::offHeap));
            moves.put("copy to another context", paths -> roundTrip(ints, paths::across));
            moves.put("mapped buffer: write, launch, read", paths -> inPlace(paths, false, ints));
            moves.put("shared buffer: write, launch, read", paths -> inPlace(paths, true, ints));
            moves.forEach((name, work) -> cases.add(new Case(
                    "paths",
                    name + ", " + Case.size(4L * ints),
                    1,
                    0,
                    false,
                    subjects,
                    subject -> work.apply(subject.paths()))));
        }
        for (Variant variant : Variant.values()) {
            for (int groups : new int[] {2, 256}) {
                if (variant.only == null || variant.only == device.backend()) {
                    cases.add(new Case(
                            "paths",
                            "launch with " + variant.title + ", " + groups + " groups",
                            LAUNCHES,
                            0,
                            false,
                            subjects,
                            subject -> counted(subject.paths(), variant, groups)));
                }
            }
        }
        return cases;
    }

    /** Writes a square image, and reads it into {@code back[0]}. */
    abstract Step image(int side, int[] data, int[][] back);

    /** Moves off-heap memory up and down. Freeing copies the result out. */
    abstract Step offHeap(int[] data, int[][] back);

    /** Copies between two contexts, and waits. Freeing reads the result. */
    abstract Step across(int[] data, int[][] back);

    /** Copies the data in place, adds 1 to the first group's elements, and copies it back. */
    abstract Step inPlace(boolean shared, int[] data, int[] back);

    /** Launches {@link #LAUNCHES} times, and waits. Freeing reads the elements. */
    abstract Step launches(Variant variant, int groups, int[] back);

    private static Work roundTrip(int ints, BiFunction<int[], int[][], Step> make) {
        int[] data = new SplittableRandom(ints).ints(ints).toArray();
        int[][] back = {new int[0]};
        Step step = make.apply(data, back);
        return new Work(step.run, () -> {
            step.free.run();
            Work.check(Arrays.equals(data, back[0]), "the data changed on its way");
        });
    }

    private static Work inPlace(Paths paths, boolean shared, int ints) {
        int[] data = new SplittableRandom(ints).ints(ints).toArray();
        int[] back = new int[ints];
        Step step = paths.inPlace(shared, data, back);
        return new Work(step.run, () -> {
            step.free.run();
            Work.check(
                    IntStream.range(0, ints).allMatch(i -> back[i] == data[i] + (i < Subject.GROUP ? 1 : 0)),
                    "the data changed on its way");
        });
    }

    private static Work counted(Paths paths, Variant variant, int groups) {
        int[] back = new int[(groups + 1) * Subject.GROUP];
        Step step = paths.launches(variant, groups, back);
        int[] runs = {0};
        int first = variant == Variant.OFFSET ? Subject.GROUP : 0;
        return new Work(
                () -> {
                    step.run.run();
                    runs[0]++;
                },
                () -> {
                    step.free.run();
                    Work.check(
                            Arrays.stream(back, first, first + groups * Subject.GROUP)
                                    .allMatch(total -> total == runs[0] * LAUNCHES),
                            "a launch was lost");
                });
    }

    static Runnable repeated(Runnable launch, Runnable wait) {
        return () -> {
            for (int i = 0; i < LAUNCHES; i++) {
                launch.run();
            }
            wait.run();
        };
    }

    static ByteBuffer direct(int[] data) {
        return Arena.ofAuto().allocateFrom(JAVA_INT, data).asByteBuffer().order(ByteOrder.nativeOrder());
    }

    static int[] ints(ByteBuffer direct) {
        return MemorySegment.ofBuffer(direct).toArray(JAVA_INT);
    }
}
