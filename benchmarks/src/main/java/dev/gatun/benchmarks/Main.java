package dev.gatun.benchmarks;

import dev.gatun.Backend;
import dev.gatun.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/**
 * {@code Main DEVICE FOLDER [SUITE...]} prints a table, and writes it with a chart into the folder.
 */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Device device = Device.select(arguments[0]);
        List<String> suites = List.of(arguments).subList(2, arguments.length);
        if (device.backend() == Backend.CUDA) {
            Timed.cudaContext = ((GatunSubject) Subjects.get(Subjects.GATUN, device)).context.rawHandle();
        }
        Path folder = Files.createDirectories(Path.of(arguments[1]));
        Report report = new Report(device);
        List<String> failed = new ArrayList<>();
        for (Case row : Case.all(device)) {
            if (suites.isEmpty() || suites.contains(row.suite())) {
                try {
                    System.out.println(report.add(row, Turns.measure(row, device)));
                    report.write(folder);
                } catch (RuntimeException | RunnerException e) { // Time on a GPU is dear, so the other rows still run.
                    failed.add(row.name());
                    System.err.println(row.name() + " failed: " + e + List.of(e.getSuppressed()));
                }
            }
        }
        if (device.backend() == Backend.CUDA && (suites.isEmpty() || suites.contains("start"))) {
            System.out.println(report.note(SecondStart.measure(device)));
        }
        if (suites.isEmpty() || suites.contains("growth")) {
            System.out.println(report.note(Growth.measure(device)));
        }
        report.write(folder);
        Work.check(failed.isEmpty(), "these failed: " + failed);
    }
}
