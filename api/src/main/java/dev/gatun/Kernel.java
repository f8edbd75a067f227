package dev.gatun;

import dev.gatun.launch.Entry;
import dev.gatun.order.Lifetime;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;

/** One entry point of a program. It keeps no arguments between launches, so threads can share it. */
public final class Kernel extends Queryable<Kernel> {
    final Entry entry;
    final Context context;
    private final Program program;
    private final List<Parameter> parameters;

    Kernel(Program program, Entry entry) {
        this.program = program;
        this.context = program.context;
        this.entry = entry;
        this.parameters = IntStream.range(0, entry.arity())
                .mapToObj(i -> new Parameter(this, i))
                .toList();
    }

    /**
     * Queues the kernel on the context's queue, without waiting. Each argument is a number, a boolean, a {@link
     * DeviceBuffer} or {@link LocalMemory}. An integer converts to any integer type that holds its value, and its bits
     * go to the unsigned type of its width; a {@code float} widens to {@code double}. A struct can be passed as a
     * {@link MemorySegment} of its exact size.
     *
     * @throws IllegalArgumentException if the arguments or the grid do not fit; nothing is queued
     */
    public void launch(Grid grid, Object... arguments) {
        launch(context.queue(), grid, arguments);
    }

    public void launch(CommandQueue queue, Grid grid, Object... arguments) {
        call(queue).args(arguments).launch(grid);
    }

    /** Starts a launch that takes its arguments one by one, and so boxes none. */
    public KernelCall call() {
        return call(context.queue());
    }

    public KernelCall call(CommandQueue queue) {
        context.owns(queue.context, queue);
        return KernelCall.begin(this, queue);
    }

    public String name() {
        return entry.signature.name();
    }

    /** The name in the compiled code, which C++ mangles. Profilers show it. */
    public String symbol() {
        return entry.signature.symbol();
    }

    /** As the device compiler reports them, with typedefs resolved. */
    public List<Parameter> parameters() {
        return parameters;
    }

    /** The most work-items in one group, which the kernel's registers may hold below the device's limit. */
    public int maxGroupSize() {
        return entry.limits.maxGroupSize();
    }

    public Program program() {
        return program;
    }

    /** A {@code cl_kernel} that Gatun sets no arguments on, or the {@code CUfunction}. Valid while the program is open. */
    public long rawHandle() {
        return entry.program.get(entry.kernel::handle);
    }

    @Override
    public String toString() {
        return entry.signature.toString();
    }

    int indexOf(String parameter) {
        for (Parameter candidate : parameters) {
            if (candidate.name().equals(parameter)) {
                return candidate.index();
            }
        }
        throw new IllegalArgumentException(this + " has no parameter '" + parameter + "'.");
    }

    @Override
    Lifetime guard() {
        return entry.program;
    }
}
