package dev.gatun.benchmarks;

import dev.gatun.Backend;
import dev.gatun.Device;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * {@code Main DEVICE FOLDER [SUITE...]} prints a table, and writes it with a chart into the folder.
 *
 * <p>Launch times differ by a fifth from one process to the next, so all libraries run in this one, taking turns for
 * several rounds. A figure is the median of all its iterations.
 */
public final class Main {
    private static final int ITERATIONS = 3;
    private static final int ROUNDS = Integer.getInteger("gatun.rounds", 3);
    private static final int MILLIS = Integer.getInteger("gatun.millis", 100);

    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Device device = Device.select(arguments[0]);
        List<String> suites = List.of(arguments).subList(2, arguments.length);
        if (device.backend() == Backend.CUDA) {
            Timed.cudaContext = ((GatunSubject) Subjects.get(Subjects.GATUN, device)).context.rawHandle();
        }
        Report report = new Report(device);
        List<String> failed = new ArrayList<>();
        for (Case row : Case.all(device)) {
            if (suites.isEmpty() || suites.contains(row.suite())) {
                try {
                    System.out.println(report.add(row, measure(row, device)));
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
        report.write(Files.createDirectories(Path.of(arguments[1])));
        Work.check(failed.isEmpty(), "these failed: " + failed);
    }

    private static Map<String, Report.Figure> measure(Case row, Device device) throws RunnerException {
        Map<String, List<Double>> micros = new LinkedHashMap<>();
        Map<String, Double> garbage = new HashMap<>();
        boolean brief =
                row.bytes() < 16 << 20 && !Set.of("job", "records", "build").contains(row.suite());
        for (int round = 0; round < (brief ? ROUNDS : 1); round++) {
            for (String name : row.subjects()) {
                Work work = row.work().apply(Subjects.get(name, device));
                Timed.work = work;
                for (IterationResult result : iterate(row, round > 0 || !brief ? 1 : row.settles() ? 10 : 3)) {
                    micros.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(result.getPrimaryResult().getScore() / row.operations());
                }
                if (row.settles()) {
                    garbage.put(name, garbage(work) / row.operations());
                }
                work.verify().run();
            }
        }
        Map<String, Report.Figure> figures = new LinkedHashMap<>();
        micros.forEach((name, all) -> figures.put(
                name,
                new Report.Figure(
                        all.stream().sorted().toList().get(all.size() / 2), garbage.getOrDefault(name, Double.NaN))));
        return figures;
    }

    private static Collection<IterationResult> iterate(Case row, int warmUps) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include(Timed.class.getName() + (row.settles() ? ".settling" : ".whole"))
                        .forks(0)
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MICROSECONDS)
                        .warmupIterations(warmUps)
                        .warmupTime(TimeValue.milliseconds(row.settles() && warmUps > 1 ? 100 : MILLIS))
                        .measurementIterations(ITERATIONS)
                        .measurementTime(TimeValue.milliseconds(MILLIS))
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getAggregatedResult()
                .getIterationResults();
    }

    /** Bytes that one run allocates on the Java heap. */
    private static double garbage(Work work) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run().run();
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;
        work.settle().run();
        return (double) bytes;
    }
}
