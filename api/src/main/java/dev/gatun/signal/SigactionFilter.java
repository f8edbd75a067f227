package dev.gatun.signal;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.File;
import java.lang.foreign.Arena;

/**
 * A seccomp filter that turns {@code sigaction} into a successful no-op for the standard signals. It binds the calling
 * thread and the threads that it starts, such as a driver's workers, and no other.
 */
final class SigactionFilter {
    private static final int PR_SET_NO_NEW_PRIVS = 38;
    private static final int SECCOMP_SET_MODE_FILTER = 1;

    /** Without this, some kernels slow a filtered thread's code with speculation barriers. */
    private static final int SECCOMP_FILTER_FLAG_SPEC_ALLOW = 4;

    private static final int LOAD = 0x20;
    private static final int IF_EQUAL = 0x15;
    private static final int IF_AT_LEAST = 0x35;
    private static final int RETURN = 0x06;
    private static final int ALLOW = 0x7fff0000;
    private static final int SKIP_WITH_SUCCESS = 0x00050000;

    private SigactionFilter() {}

    /** Returns whether the filter is in force. */
    static boolean install() {
        boolean arm = System.getProperty("os.arch").equals("aarch64");
        if (!Libc.LINUX
                || !(Libc.X86 || arm)
                || Boolean.getBoolean("gatun.signals.nofilter")
                || nvidiaNeedsItsHelper()) {
            return false;
        }
        long[] program = {
            step(LOAD, 4, 0, 0), // the architecture
            step(IF_EQUAL, arm ? 0xC00000B7 : 0xC000003E, 0, 9),
            step(LOAD, 0, 0, 0), // the system call
            step(IF_EQUAL, arm ? 134 : 13, 0, 7),
            step(LOAD, 16, 0, 0), // the signal: the C library needs the real-time ones
            step(IF_AT_LEAST, 32, 5, 0),
            step(LOAD, 24, 0, 0), // the new action: null only asks for the present one
            step(IF_EQUAL, 0, 0, 2),
            step(LOAD, 28, 0, 0),
            step(IF_EQUAL, 0, 1, 0),
            step(RETURN, SKIP_WITH_SUCCESS, 0, 0),
            step(RETURN, ALLOW, 0, 0),
        };
        try (Arena arena = Arena.ofConfined()) {
            long steps = arena.allocateFrom(JAVA_LONG, program).address();
            long filter = arena.allocateFrom(JAVA_LONG, program.length, steps).address();
            return (int) Libc.call("prctl", PR_SET_NO_NEW_PRIVS, 1) == 0
                    && Libc.call(
                                    "syscall",
                                    arm ? 277 : 317,
                                    SECCOMP_SET_MODE_FILTER,
                                    SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                                    filter)
                            == 0;
        }
    }

    /** NVIDIA's driver makes missing device nodes through a setuid program, which a filtered thread cannot run. */
    private static boolean nvidiaNeedsItsHelper() {
        return new File("/proc/driver/nvidia").exists() && !new File("/dev/nvidia-uvm").exists();
    }

    private static long step(int code, int operand, int skipIfTrue, int skipIfFalse) {
        return (long) operand << 32 | (long) skipIfFalse << 24 | (long) skipIfTrue << 16 | code;
    }
}
