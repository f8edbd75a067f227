package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.BASICS;
import static dev.gatun.contract.Fixtures.iota;
import static dev.gatun.contract.Fixtures.kernel;
import static dev.gatun.contract.Fixtures.slowRounds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.testing.DeviceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
    @DeviceTest
    void flightRecorderSeesBuildsAllocationsTransfersAndLaunches(Context context, @TempDir Path folder)
            throws IOException {
        try (Recording recording = new Recording()) {
            recording.start();
            DeviceBuffer<int[]> x = context.upload(iota(100));
            kernel(context, "add").launch(Grid.of(100), x, 1);
            assertThat(x.toArray()).startsWith(1, 2);
            recording.dump(folder.resolve("out.jfr"));
        }
        assertThat(RecordingFile.readAllEvents(folder.resolve("out.jfr")))
                .filteredOn(event -> event.getEventType().getName().startsWith("dev.gatun."))
                .allMatch(event ->
                        event.getString("device").equals(context.device().id()))
                .extracting(event -> event.getEventType().getLabel() + " " + event.getString("name")
                        + (event.getLong("bytes") == 400 ? " 400" : ""))
                .containsExactlyInAnyOrder(
                        "Allocation DEVICE 400",
                        "Transfer write 400",
                        "Build source.cl",
                        "Launch add",
                        "Transfer read 400");
    }

    /** The program leaves its context open, and ends in a failure. */
    @DeviceTest
    void theToolWritesATimelineOfDeviceWork(Context context, @TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("basics.cl"), BASICS.textFor(Backend.OPENCL));
        Path program = Files.writeString(folder.resolve("Work.java"), """
                import dev.gatun.*;
                public class Work {
                    public static void main(String[] arguments) {
                        Context context = Context.open(Device.best());
                        Program program = context.compile(Source.file(arguments[0]));
                        DeviceBuffer<int[]> x = context.upload(new int[1]);
                        program.kernel("slow").launch(Grid.of(1), x, Integer.parseInt(arguments[1]));
                        program.kernel("add").launch(context.newQueue(), Grid.of(1), x, 1);
                        context.finish();
                        System.exit(7);
                    }
                }""");
        Path trace = folder.resolve("a \"trace\", 1.json");
        Child child = Child.run(
                dev.gatun.cli.Main.class,
                context.device(),
                "run",
                "--trace",
                trace.toString(),
                program.toString(),
                folder.resolve("basics.cl").toString(),
                Integer.toString(slowRounds(context)));
        assertThat(child.exit()).as(child.output()).isEqualTo(7);

        Map<String, JsonObject> events = new HashMap<>();
        for (JsonElement each : JsonParser.parseString(Files.readString(trace))
                .getAsJsonObject()
                .getAsJsonArray("traceEvents")) {
            JsonObject event = each.getAsJsonObject();
            events.put(
                    (event.has("cat") ? event : event.getAsJsonObject("args"))
                            .get("name")
                            .getAsString(),
                    event);
        }
        assertThat(events).containsKeys(context.device().id(), "queue 0", "queue 1", "host", "write", "launch slow");
        JsonObject slow = events.get("slow");
        assertThat(slow.get("tid")).isEqualTo(events.get("queue 0").get("tid"));
        assertThat(events.get("add").get("tid")).isEqualTo(events.get("queue 1").get("tid"));
        assertThat(slow.get("dur").getAsDouble()).isGreaterThan(1000);
        assertThat(events.get("add").get("ts").getAsDouble())
                .isGreaterThan(slow.get("ts").getAsDouble() + slow.get("dur").getAsDouble() / 2);
    }
}
