package dev.gatun.driver;

import java.lang.foreign.MemorySegment;

/** Native memory by address. Being a constant with no scope, it costs the JIT no checks. */
public final class Raw {
    public static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private Raw() {}
}
