package dev.gatun.cli;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Turns Gatun's Flight Recorder events into the Trace Event format: a track for each host thread and each queue. */
final class TraceFile {
    private static final String PREFIX = "dev.gatun.";

    private final JsonWriter json;

    /** The format numbers its processes and their threads, and names them apart. */
    private final Map<List<String>, Integer> numbers = new HashMap<>();

    private TraceFile(JsonWriter json) {
        this.json = json;
    }

    static List<String> javaOptions(Path recording) {
        String events = Stream.of("Build", "Allocation", "Transfer", "Launch", "DeviceWork")
                .map(name -> ",+" + PREFIX + name + "#enabled=true")
                .collect(Collectors.joining());
        return List.of(
                "-Xlog:jfr+startup=off",
                "-XX:StartFlightRecording:settings=none,maxsize=0,filename=\"" + recording + "\"" + events);
    }

    /** Times count from the origin. */
    static void write(Path recording, Instant origin, Path target) throws IOException {
        try (RecordingFile events = new RecordingFile(recording);
                JsonWriter json = new JsonWriter(Files.newBufferedWriter(target))) {
            TraceFile trace =
                    new TraceFile(json.beginObject().name("traceEvents").beginArray());

            while (events.hasMoreEvents()) {
                RecordedEvent event = events.readEvent();
                if (event.getEventType().getName().startsWith(PREFIX)) {

                    trace.add(event, origin);
                }
            }
            json.endArray().endObject();
        }
    }

    private void add(RecordedEvent event, Instant origin) throws IOException {
        boolean onDevice = event.hasField("began");
        String process = onDevice ? event.getString("device") : "host";
        String thread = onDevice
                ? "queue " + event.getInt("queue")
                : event.getThread().getJavaName() + " #" + event.getThread().getJavaThreadId();
        int pid = number(List.of(process), "process_name", 0);
        int tid = number(List.of(process, thread), "thread_name", pid);
        String kind = event.getEventType().getName().substring(PREFIX.length());
        json.beginObject()
                .name("ph")
                .value("X")
                .name("pid")
                .value(pid)
                .name("tid")
                .value(tid)
                .name("cat")
                .value(kind);
        json.name("name")
                .value((onDevice || kind.equals("Transfer") ? "" : kind.toLowerCase(Locale.ROOT) + " ")
                        + event.getString("name"));
        Instant began = onDevice ? Instant.EPOCH.plusNanos(event.getLong("began")) : event.getStartTime();
        json.name("ts").value((double) Duration.between(origin, began).toNanos() / 1000);
        json.name("dur")
                .value((double) (onDevice ? event.getDuration("deviceTime") : event.getDuration()).toNanos() / 1000);
        if (!onDevice) {
            json.name("args").beginObject().name("device").value(event.getString("device"));
            json.name("bytes").value(event.getLong("bytes")).endObject();
        }
        json.endObject();
    }

    private int number(List<String> track, String kind, int pid) throws IOException {
        Integer known = numbers.get(track);
        if (known != null) {
            return known;
        }
        int number = numbers.size() + 1;
        numbers.put(track, number);
        json.beginObject().name("ph").value("M").name("name").value(kind);
        json.name("pid").value(pid == 0 ? number : pid).name("tid").value(number);
        json.name("args")
                .beginObject()
                .name("name")
                .value(track.getLast())
                .endObject()
                .endObject();
        return number;
    }
}
