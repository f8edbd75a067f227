package dev.gatun.signal;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/** Calls C library functions whose arguments and result are all integers or pointers. */
final class Libc {
    static final boolean LINUX = System.getProperty("os.name").equals("Linux");
    static final boolean X86 = System.getProperty("os.arch").equals("amd64");

    private static final int ARGUMENTS = 6;
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private Libc() {}

    static boolean has(String function) {
        return Linker.nativeLinker().defaultLookup().find(function).isPresent();
    }

    /** All six arguments travel in registers on 64-bit Unix, so a function that takes fewer never sees the rest. */
    static long call(String function, long... arguments) {
        long[] all = Arrays.copyOf(arguments, ARGUMENTS);
        MemorySegment address =
                Linker.nativeLinker().defaultLookup().find(function).orElseThrow();
        try {
            return (long) CALL.invokeExact(address, all[0], all[1], all[2], all[3], all[4], all[5]);
        } catch (Throwable e) {
            throw new LinkageError(function, e);
        }
    }
}
