package dev.gatun.trace;

import java.util.function.Supplier;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** The event types. */
final class Events {
    /** These only tell whether a recording wants their type. */
    static final DeviceWork DEVICE_WORK = new DeviceWork();

    private static final Build BUILD = new Build();
    private static final Allocation ALLOCATION = new Allocation();
    private static final Transfer TRANSFER = new Transfer();
    private static final Launch LAUNCH = new Launch();

    private Events() {}

    static boolean areWanted() {
        return LAUNCH.isEnabled()
                || TRANSFER.isEnabled()
                || ALLOCATION.isEnabled()
                || BUILD.isEnabled()
                || DEVICE_WORK.isEnabled();
    }

    static <T> T record(Trace.Kind kind, String device, String name, long bytes, Supplier<T> call) {
        Call event = switch (kind) {
            case BUILD -> new Build();
            case ALLOCATION -> new Allocation();
            case TRANSFER -> new Transfer();
            case LAUNCH -> new Launch();
        };
        event.device = device;
        event.name = name;
        event.bytes = bytes;
        event.begin();
        T result = call.get();
        event.commit();
        return result;
    }

    @Category("Gatun")
    abstract static class Work extends jdk.jfr.Event {
        @Label("Device")
        String device = "";

        @Label("Name")
        String name = "";
    }

    abstract static class Call extends Work {
        @Label("Bytes")
        @DataAmount
        long bytes;
    }

    @Name("dev.gatun.Build")
    @Label("Build")
    static final class Build extends Call {}

    @Name("dev.gatun.Allocation")
    @Label("Allocation")
    static final class Allocation extends Call {}

    @Name("dev.gatun.Transfer")
    @Label("Transfer")
    @StackTrace(false)
    static final class Transfer extends Call {}

    @Name("dev.gatun.Launch")
    @Label("Launch")
    @StackTrace(false)
    static final class Launch extends Call {}

    @Name("dev.gatun.DeviceWork")
    @Label("Device Work")
    @Description("When the device ran a command. Costs two native events for each.")
    @Enabled(false)
    @StackTrace(false)
    @Period("endChunk")
    static final class DeviceWork extends Work {
        @Label("Queue")
        int queue;

        @Label("Began, in nanoseconds since 1970")
        long began;

        @Label("Device Time")
        @Timespan
        long deviceTime;
    }
}
