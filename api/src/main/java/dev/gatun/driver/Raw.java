package dev.gatun.driver;

import java.lang.foreign.AddressLayout;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Native memory by address. Being a constant with no scope, it costs the JIT no checks. */
public final class Raw {
    public static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private Raw() {}

    /** For a call that must make no garbage: the JIT compiler does not always get rid of a segment around an address. */
    public static FunctionDescriptor withBareAddresses(FunctionDescriptor call) {
        return FunctionDescriptor.of(
                call.returnLayout().orElseThrow(),
                call.argumentLayouts().stream()
                        .map(layout -> layout instanceof AddressLayout ? ValueLayout.JAVA_LONG : layout)
                        .toArray(MemoryLayout[]::new));
    }
}
