package dev.gatun.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.Device;
import dev.gatun.Source;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One library on one device, used as its own users would use it.
 *
 * @param <M> its type for device memory
 */
abstract class Subject<M> {
    static final Source KERNELS = Source.resource(Subject.class, "kernels.cl");
    static final int ITEMS = 32;
    static final int GROUP = 256;

    /** For each of the twelve arguments: 0 for the int, 1 for the float, 2 for the input and 3 for the total. */
    static final int[] VALUE_OF_ARGUMENT = {0, 1, 2, 3, 0, 1, 2, 2, 0, 1, 0, 1};

    /** Two inputs that hold 1 and 2, and two totals. */
    final List<M> operands = new ArrayList<>();

    private @Nullable Paths paths;
    private int launched;
    private int expected;

    abstract M allocate(int floats);

    abstract void free(M memory);

    /** May return before the device has the data. */
    abstract void write(M memory, float[] data);

    abstract void read(M memory, float[] data);

    abstract void finish();

    /**
     * Launches {@code four} or {@code twelve} for each i from {@code first}. Every argument changes each time: each int
     * is {@code i & 1023}, each float {@code i & 7}, each input operand {@code i & 1} and the total the one two later.
     */
    abstract void launches(int arguments, int first, int count);

    abstract void saxpy(int n, float a, M x, M y);

    final Paths paths() {
        if (paths == null) {
            paths = openPaths();
        }
        return paths;
    }

    /** Only Gatun and each {@link Peer} have them. */
    Paths openPaths() {
        throw new UnsupportedOperationException();
    }

    final void prepareLaunches() {
        if (operands.isEmpty()) {
            for (float value : new float[] {1, 2, 0, 0}) {
                operands.add(allocate(1));
                write(operands.getLast(), new float[] {value});
            }
        }
    }

    final void launchNext(int arguments, int count) {
        launches(arguments, launched, count);
        launched += count;
    }

    final int launched() {
        return launched;
    }

    /** Notes launches that the totals must show. */
    final void expect(int arguments, int first, int count, int times) {
        for (int i = first; i != first + count; i++) {
            int scalars = (i & 1023) + (i & 7);
            expected += times * (arguments == 4 ? scalars + 1 + (i & 1) : 4 * scalars + 3 * (1 + (i & 1)));
        }
    }

    final void verifyLaunches() {
        int total = 0;
        float[] bits = new float[1];
        for (M memory : operands.subList(2, 4)) {
            read(memory, bits);
            total += MemorySegment.ofArray(bits).get(JAVA_INT, 0);
        }
        Work.check(total == expected, "the launches added up to " + total + ", not " + expected);
    }

    static long covering(int items) {
        return (long) Math.ceilDiv(items, GROUP) * GROUP;
    }

    /** The place of a device's platform among OpenCL's. */
    static int platformIndex(Device device) {
        return Integer.parseInt(device.platform().id().substring("opencl:".length()));
    }

    static void check(int status) {
        if (status != 0) {
            throw new IllegalStateException("A driver call returned " + status + ".");
        }
    }
}
