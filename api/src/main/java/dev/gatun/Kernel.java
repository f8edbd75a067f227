package dev.gatun;

import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.Scalar;
import dev.gatun.launch.Entry;
import dev.gatun.memory.Element;
import dev.gatun.order.Lifetime;
import dev.gatun.struct.Composite;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry point of a program. It keeps no arguments between launches, so threads can share it. */
public final class Kernel extends Queryable<Kernel> {
    /** A null pointer for a buffer parameter, which the kernel must test for. */
    public static final Object NULL_BUFFER = Pointer.NULL_BUFFER;

    enum Pointer {
        NULL_BUFFER
    }

    final Entry entry;
    final Context context;
    /**
     * Finished calls, by thread id, so that launching allocates nothing and needs no atomic step. They are weak so that
     * they stay young: storing a buffer into an old object costs a fence in the garbage collector's barrier.
     */
    final KernelCall.@Nullable Spare[] spareCalls = new KernelCall.Spare[32];

    /** For each parameter, and two places past the last: a buffer's element type that it takes. Any thread may set one. */
    final @Nullable Element[] accepted;

    private final Program program;
    private final List<Parameter> parameters;

    /** For each parameter, the last element type that passed. Any thread may set an entry; each is right. */
    private final @Nullable Composite[] verified;

    Kernel(Program program, Entry entry) {
        this.program = program;
        this.context = program.context;
        this.entry = entry;
        this.accepted = new Element[entry.arity() + 2];
        this.verified = new Composite[entry.arity()];
        this.parameters = IntStream.range(0, entry.arity())
                .mapToObj(i -> new Parameter(this, i))
                .toList();
    }

    /**
     * Queues the kernel on the context's queue, without waiting. Each argument is a number, a boolean, a record, a {@link
     * DeviceBuffer}, an {@link Image}, a {@link Sampler} or {@link LocalMemory}. An integer converts to any integer type that holds its value, and its bits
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

    /** A group size that keeps the device busy with this kernel. */
    public int suggestedGroupSize() {
        return entry.program.get(entry.kernel::suggestedGroupSize);
    }

    /** CUDA only: how many groups of this size, with so many bytes of dynamic shared memory, one multiprocessor runs at once. */
    public int occupancy(int groupSize, long sharedBytes) {
        if (groupSize < 1 || sharedBytes < 0) {
            throw new IllegalArgumentException("Expected a positive group size and no negative bytes, got " + groupSize
                    + " and " + sharedBytes + ".");
        }
        return entry.program.get(() -> entry.kernel.occupancy(groupSize, sharedBytes));
    }

    public Resources resources() {
        NativeKernel.Usage usage = entry.program.get(entry.kernel::usage);
        return new Resources(
                known(usage.registers()), known(usage.spills()), entry.limits.localMemory(), usage.privateMemory());
    }

    private static OptionalLong known(long figure) {
        return figure < 0 ? OptionalLong.empty() : OptionalLong.of(figure);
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

    /** How a parameter's struct differs from a record, if it is a struct and does. */
    Optional<String> difference(int index, Composite element) {
        if (index >= verified.length || verified[index] == element) {
            return Optional.empty();
        }
        boolean structs = element.type().scalar() == Scalar.STRUCT
                && entry.signature.slots().get(index).type().scalar() == Scalar.STRUCT;
        Optional<String> difference = structs
                ? entry.program.get(() -> program.verifier.difference(entry.signature, index, element.layout))
                : Optional.empty();
        if (difference.isEmpty()) {
            verified[index] = element;
        }
        return difference;
    }

    /** A variant of a sealed interface goes as that interface, where the parameter is not the variant's own struct. */
    Composite compositeFor(int index, Object value) {
        Composite last = index < verified.length ? verified[index] : null;
        if (last != null && last.layout.java().isInstance(value)) {
            return last;
        }
        Composite own = context.composite(value.getClass());
        int size = index < verified.length
                ? entry.signature.slots().get(index).type().size()
                : own.bytes();
        return own.bytes() == size
                ? own
                : sealedAbove(value.getClass())
                        .map(context::composite)
                        .filter(union -> union.bytes() == size)
                        .findFirst()
                        .orElse(own);
    }

    private static Stream<Class<?>> sealedAbove(Class<?> type) {
        return Stream.of(type.getInterfaces())
                .filter(Class::isSealed)
                .flatMap(above -> Stream.concat(Stream.of(above), sealedAbove(above)));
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
