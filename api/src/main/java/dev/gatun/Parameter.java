package dev.gatun;

import dev.gatun.driver.Slot;
import dev.gatun.order.Lifetime;

/** One parameter of a kernel. */
public final class Parameter extends Queryable<Parameter> {
    /** What a launch passes for it. */
    public enum Kind {
        VALUE,
        BUFFER,
        LOCAL_MEMORY,
        /** An image, sampler, pipe or device queue. */
        OBJECT
    }

    private final Kernel kernel;
    private final int index;
    private final Slot slot;

    Parameter(Kernel kernel, int index) {
        this.kernel = kernel;
        this.index = index;
        this.slot = kernel.entry.signature.slots().get(index);
    }

    public Kernel kernel() {
        return kernel;
    }

    /** From 0. */
    public int index() {
        return index;
    }

    /** On CUDA, names come from the source text; one that a macro hides reads {@code arg1}, {@code arg2} and so on. */
    public String name() {
        return slot.name();
    }

    /** In OpenCL C's words on both backends, such as {@code const uint*}. */
    public String type() {
        return slot.declaredType();
    }

    public Kind kind() {
        return switch (slot.passing()) {
            case VALUE -> Kind.VALUE;
            case GLOBAL, CONSTANT -> Kind.BUFFER;
            case LOCAL -> Kind.LOCAL_MEMORY;
            case OBJECT -> Kind.OBJECT;
        };
    }

    @Override
    public String toString() {
        return slot.toString();
    }

    @Override
    Lifetime guard() {
        return kernel.entry.program;
    }
}
