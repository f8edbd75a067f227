package dev.gatun.signal;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads and sets the process's signal handlers. */
final class Handlers {
    private static final int SIGNALS = 32;

    /** Room for a {@code struct sigaction} on any system. The handler comes first in all of them. */
    private static final int ACTION_BYTES = 256;

    private static final List<MemorySegment> SAVED = new ArrayList<>();
    private static int calls;

    private Handlers() {}

    /** Puts back each handler that the call changes. */
    static <T> T preserving(Supplier<T> call) {
        if (!Libc.has("sigaction")) {
            return call.get();
        }
        save();
        try {
            return call.get();
        } finally {
            restore();
        }
    }

    private static MemorySegment get(int signal) {
        MemorySegment action = Arena.ofAuto().allocate(ACTION_BYTES, Long.BYTES);
        Libc.call("sigaction", signal, 0, action.address());
        return action;
    }

    /** Sets a handler that calls under way must not undo. */
    static synchronized void keep(int signal, MemorySegment action) {
        set(signal, action);
        if (calls > 0) {
            SAVED.set(signal, action);
        }
    }

    /** The JVM's own, even while a call under way has another in force. */
    static synchronized MemorySegment own(int signal) {
        return calls > 0 ? Arena.ofAuto().allocate(ACTION_BYTES, Long.BYTES).copyFrom(SAVED.get(signal)) : get(signal);
    }

    static void set(int signal, MemorySegment action) {
        try {
            Libc.call("sigaction", signal, action.address(), 0);
        } finally {
            Reference.reachabilityFence(action);
        }
    }

    /** While another call runs, the handlers in force may be a driver's. */
    private static synchronized void save() {
        if (calls++ == 0) {
            SAVED.clear();
            for (int signal = 0; signal < SIGNALS; signal++) {
                SAVED.add(get(signal));
            }
        }
    }

    private static synchronized void restore() {
        calls--;
        for (int signal = 1; signal < SIGNALS; signal++) {
            if (get(signal).get(JAVA_LONG, 0) != SAVED.get(signal).get(JAVA_LONG, 0)) {
                set(signal, SAVED.get(signal));
            }
        }
    }
}
