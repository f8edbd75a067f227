package dev.gatun.signal;

import java.lang.foreign.Arena;
import java.util.function.Supplier;

/**
 * Gives deep stacks to the threads that a driver starts. PoCL keeps the private arrays of a whole group, up to 4,096
 * work-items, on one worker's stack, and the usual 8 MiB end the process from 2 KiB a work-item. Only pages that a kernel
 * touches take memory.
 */
final class WorkerStacks {
    private static final int ATTRIBUTE_BYTES = 128;

    private WorkerStacks() {}

    /** The C library's default is the whole process's, so it is raised only for the length of the call. */
    static synchronized <T> T deepening(Supplier<T> start) {
        if (!Libc.LINUX || !Libc.has("pthread_setattr_default_np")) {
            return start.get();
        }
        try (Arena arena = Arena.ofConfined()) {
            long usual = arena.allocate(ATTRIBUTE_BYTES, Long.BYTES).address();
            long deep = arena.allocate(ATTRIBUTE_BYTES, Long.BYTES).address();
            Libc.call("pthread_getattr_default_np", usual);
            Libc.call("pthread_getattr_default_np", deep);
            Libc.call("pthread_attr_setstacksize", deep, DriverThreads.STACK_BYTES);
            Libc.call("pthread_setattr_default_np", deep);
            try {
                return start.get();
            } finally {
                Libc.call("pthread_setattr_default_np", usual);
                Libc.call("pthread_attr_destroy", usual);
                Libc.call("pthread_attr_destroy", deep);
            }
        }
    }
}
