package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.isSimulator;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Program;
import dev.gatun.Source;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One thread's buffers, graphs and queue, beside plain arrays that say what they must hold. Closed things stay in its
 * tables, so many steps are illegal, and those must throw and change nothing.
 */
final class Model {
    static final Source KERNELS = Source.opencl("""
            __kernel void mix_in(int n, __global const uint* from, __global uint* to, uint plus) {
                size_t i = get_global_id(0);
                if (i < n) to[i] = to[i] * 3 + (from ? from[i] : 0) + plus;
            }
            __kernel void count(__global int* total) { ++*total; }""");

    enum Kind {
        ALLOCATE,
        SLICE,
        WRITE,
        FILL,
        COPY,
        LAUNCH,
        LAUNCH_TWO,
        RECORD,
        REPLAY,
        READ,
        MAP,
        CLOSE,
        CLOSE_OTHER,
        MISUSE,
        COUNT
    }

    /** Each number picks among the candidates, by its remainder. */
    record Step(Kind kind, int queue, int first, int second, int value) {}

    private static final class View {
        DeviceBuffer<int[]> buffer;
        IntBuffer ints;
        View parent;
        boolean mappable;
        boolean closed;

        boolean isOpen() {
            return !closed && (parent == null || parent.isOpen());
        }
    }

    private record Recorded(Graph graph, BooleanSupplier usable, Runnable effect) {}

    private final Context context;
    private final Kernel mixIn;
    private final Kernel count;
    private final DeviceBuffer<int[]> total;
    private final List<CommandQueue> queues;
    private final int[] lengths;
    private final View[] views = new View[6];
    private Recorded recorded;
    private int counted;

    /** Other threads' models use the same kernels, queues and total. */
    Model(Program program, List<CommandQueue> shared, DeviceBuffer<int[]> total) {
        this.context = program.context();
        this.mixIn = program.kernel("mix_in");
        this.count = program.kernel("count");
        this.total = total;
        this.queues = new ArrayList<>(shared);
        queues.addFirst(context.newQueue());
        this.lengths = isSimulator(context) ? new int[] {0, 1, 64, 300} : new int[] {0, 1, 64, 1024, 1025, 40_000};
        Arrays.setAll(views, i -> allocate(i));
    }

    void run(Step step) {
        CommandQueue queue = queues.get(step.queue % queues.size());
        View a = views[step.first % views.length];
        View b = views[step.second % views.length];
        int length = a.ints.capacity();
        int both = Math.min(length, b.ints.capacity());
        int value = step.value;
        switch (step.kind) {
            case ALLOCATE -> replace(step.first, allocate(value));
            case SLICE ->
                expect(a.isOpen(), () -> {
                    int start = value % (length + 1) & (value % 2 == 0 ? -1024 : -1);
                    views[step.second % views.length] =
                            slice(a, start, length - start - value / 7 % (length - start + 1) / 2);
                });
            case WRITE ->
                expect(a.isOpen(), () -> {
                    int[] data = new SplittableRandom(value).ints(length).toArray();
                    a.buffer.write(queue, data);
                    a.ints.put(0, data);
                    Arrays.fill(data, 0);
                });
            case FILL ->
                expect(a.isOpen(), () -> {
                    a.buffer.fill(queue, value);
                    IntStream.range(0, length).forEach(i -> a.ints.put(i, value));
                });
            case COPY ->
                expect(a.isOpen() && b.isOpen(), () -> {
                    a.buffer.slice(0, both).copyTo(queue, b.buffer.slice(0, both));
                    b.ints.put(0, a.ints, 0, both);
                });
            case LAUNCH, LAUNCH_TWO -> {
                View from = step.kind == Kind.LAUNCH ? null : apart(b, a);
                expect(
                        a.isOpen() && (from == null || from.isOpen()),
                        () -> launch(queue, from, a, value).run());
            }
            case RECORD -> record(apart(b, a), a, value);
            case REPLAY -> {
                if (recorded != null) {
                    expect(recorded.usable.getAsBoolean(), () -> {
                        recorded.graph.replay(queue);
                        recorded.effect.run();
                    });
                }
            }
            case READ -> expect(a.isOpen(), () -> verify(queue, a));
            case MAP -> expect(a.isOpen(), () -> map(queue, a, value));
            case CLOSE -> {
                a.buffer.close();
                a.closed = true;
                replace(step.second, allocate(value));
            }
            case CLOSE_OTHER -> closeOther(value);
            case MISUSE -> misuse(queue, a, value);
            case COUNT -> {
                count.launch(queue, Grid.of(1), total);
                counted++;
            }
        }
    }

    /** Checks all that is left, and returns how much this thread added to the total. */
    int finish() {
        Stream.of(views).filter(View::isOpen).forEach(view -> verify(context.queue(), view));
        queues.getFirst().close();
        return counted;
    }

    private static void expect(boolean legal, Runnable step) {
        if (legal) {
            step.run();
        } else {
            assertThatIllegalStateException().isThrownBy(step::run).withMessageContaining("closed");
        }
    }

    private View allocate(int choice) {
        int length = lengths[choice % lengths.length];
        View view = new View();
        boolean mapped = choice / 8 % 4 == 0;
        view.buffer = mapped ? context.allocateMapped(int[].class, length) : context.allocate(int[].class, length);
        view.mappable = mapped || context.device().backend() == Backend.OPENCL;
        view.ints = IntBuffer.allocate(length);
        return view;
    }

    /** What is replaced is closed or forgotten, by turns. */
    private void replace(int choice, View view) {
        View old = views[choice % views.length];
        views[choice % views.length] = view;
        if (choice / 8 % 4 != 0) {
            old.buffer.close();
            old.closed = true;
        }
    }

    private static View slice(View whole, int start, int length) {
        View view = new View();
        view.buffer = whole.buffer.slice(start, length);
        view.ints = whole.ints.slice(start, length);
        view.parent = whole;
        view.mappable = whole.mappable;
        return view;
    }

    /** A kernel that reads what it writes elsewhere would race with itself. */
    private static View apart(View from, View to) {
        return from.ints.array() == to.ints.array() ? null : from;
    }

    /** Launches, and returns the same work on the model. */
    private Runnable launch(CommandQueue queue, View from, View to, int plus) {
        int n = Math.min(to.ints.capacity(), (from == null ? to : from).ints.capacity());
        mixIn.launch(
                queue, Grid.atLeast(n).group(64), n, from == null ? Kernel.NULL_BUFFER : from.buffer, to.buffer, plus);
        return () -> IntStream.range(0, n)
                .forEach(i -> to.ints.put(i, to.ints.get(i) * 3 + (from == null ? 0 : from.ints.get(i)) + plus));
    }

    private void record(View from, View to, int value) {
        BooleanSupplier usable = () -> to.isOpen() && (from == null || from.isOpen());
        expect(usable.getAsBoolean(), () -> {
            List<Runnable> effects = new ArrayList<>();
            Graph graph = context.record(() -> {
                effects.add(launch(context.queue(), from, to, value));
                effects.add(launch(context.queue(), null, to, 1));
            });
            if (recorded != null) {
                recorded.graph.close();
            }
            recorded = new Recorded(graph, usable, () -> effects.forEach(Runnable::run));
        });
    }

    private static void map(CommandQueue queue, View view, int value) {
        if (!view.mappable) {
            verify(queue, view);
            return;
        }
        view.buffer.map(ints -> {
            assertThat(IntBuffer.wrap(ints.toArray(JAVA_INT)).mismatch(view.ints))
                    .isEqualTo(-1);
            if (ints.byteSize() > 0) {
                ints.set(JAVA_INT, 0, value);
                view.ints.put(0, value);
            }
        });
    }

    private void closeOther(int choice) {
        if (choice % 2 == 0 && recorded != null) {
            recorded.graph.close();
            recorded = new Recorded(recorded.graph, () -> false, () -> {});
        } else if (choice % 8 == 1) {
            CommandQueue old = queues.set(0, context.newQueue());
            old.close();
            expect(false, () -> count.launch(old, Grid.of(1), total));
        }
    }

    private void misuse(CommandQueue queue, View view, int choice) {
        int length = view.ints.capacity();
        List<Runnable> calls = List.of(
                () -> view.buffer.slice(1, length),
                () -> view.buffer.write(queue, new int[length + 1]),
                () -> view.buffer.fill(queue, 1.5),
                () -> mixIn.launch(queue, Grid.of(1), 1, view.buffer, view.buffer),
                () -> mixIn.launch(queue, Grid.of(1), 1, view.buffer, 8L, 1),
                () -> mixIn.launch(queue, Grid.of(3).group(2), 1, view.buffer, view.buffer, 1),
                () -> context.record(view.buffer::toArray));
        assertThatThrownBy(calls.get(choice % calls.size())::run)
                .isInstanceOfAny(
                        IllegalArgumentException.class, IllegalStateException.class, IndexOutOfBoundsException.class);
    }

    private static void verify(CommandQueue queue, View view) {
        int[] read = new int[view.ints.capacity()];
        view.buffer.read(queue, read);
        assertThat(IntBuffer.wrap(read).mismatch(view.ints)).isEqualTo(-1);
    }
}
