package dev.gatun.memory;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * The C library's copy into the Java heap. Unlike the JDK's, it does not read the target before it overwrites it, which
 * makes a large download a quarter faster.
 */
final class Memcpy {
    static final long PAYS_FROM = 64 << 10;

    private static final MethodHandle MEMCPY = Linker.nativeLinker()
            .downcallHandle(
                    Linker.nativeLinker().defaultLookup().find("memcpy").orElseThrow(),
                    FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG),
                    Linker.Option.critical(true));

    private Memcpy() {}

    /** The garbage collector waits for this call, so the target must be small. */
    static void copy(long from, MemorySegment to) {
        try {
            MEMCPY.invokeExact(to, from, to.byteSize());
        } catch (Throwable e) {
            throw new LinkageError("memcpy", e);
        }
    }
}
