package dev.gatun.trace;

import java.util.function.Supplier;

/** Reports work to Flight Recorder. Until that starts, callers pay one read, and no event class is loaded. */
public final class Trace {
    private static final boolean PRESENT =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    public enum Kind {
        BUILD,
        ALLOCATION,
        TRANSFER,
        LAUNCH
    }

    private Trace() {}

    public static boolean isOn() {
        return PRESENT && jdk.jfr.FlightRecorder.isInitialized() && Events.areWanted();
    }

    /** Runs a call, and reports the host's time for it. */
    public static <T> T record(Kind kind, String device, String name, long bytes, Supplier<T> call) {
        return isOn() ? Events.record(kind, device, name, bytes, call) : call.get();
    }

    public static void record(Kind kind, String device, String name, long bytes, Runnable call) {
        record(kind, device, name, bytes, () -> {
            call.run();
            return true;
        });
    }

    public static boolean wantsTimeline() {
        return isOn() && Events.DEVICE_WORK.isEnabled();
    }
}
