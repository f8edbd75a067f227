package dev.gatun.benchmarks;

import dev.gatun.Device;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Measures one row. A launch's time differs by a fifth between processes, threads and seconds, so the libraries take
 * short turns on one thread. A figure is the median of its turns.
 */
final class Turns {
    private static final int ROUNDS = Integer.getInteger("gatun.rounds", 21);
    private static final int MILLIS = Integer.getInteger("gatun.millis", 6);

    private Turns() {}

    static Map<String, Report.Figure> measure(Case row, Device device) throws RunnerException {
        if ((row.bytes() < 16 << 20 || row.suite().equals("pinned"))
                && !Set.of("job", "records").contains(row.suite())) {
            // The warm-up is what the JIT compiler needs to finish with a call of some microseconds.
            return measure(row, device, row.subjects(), (row.settles() ? 600 : 200) / MILLIS + 1, ROUNDS, MILLIS);
        }
        Map<String, Report.Figure> figures = new LinkedHashMap<>();
        for (String name : row.subjects()) { // Their data would not fit the heap together.
            figures.putAll(measure(row, device, List.of(name), 2, 5, 25));
        }
        return figures;
    }

    private static Map<String, Report.Figure> measure(
            Case row, Device device, List<String> names, int warmUps, int rounds, int millis) throws RunnerException {
        List<Work> works = names.stream()
                .map(name -> row.work().apply(Subjects.get(name, device)))
                .toList();
        Timed.takeTurns(works);
        List<IterationResult> turns = List.copyOf(new Runner(new OptionsBuilder()
                        .include(Timed.class.getName() + (row.settles() ? ".settling" : ".whole"))
                        .forks(0)
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MICROSECONDS)
                        .warmupIterations(warmUps * names.size())
                        .warmupTime(TimeValue.milliseconds(millis))
                        .measurementIterations(rounds * names.size())
                        .measurementTime(TimeValue.milliseconds(millis))
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getAggregatedResult()
                .getIterationResults());
        Map<String, Report.Figure> figures = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            double[] micros = IntStream.iterate(i, turn -> turn < turns.size(), turn -> turn + names.size())
                    .mapToDouble(turn -> turns.get(turn).getPrimaryResult().getScore())
                    .sorted()
                    .toArray();
            double garbage = row.settles() ? garbage(works.get(i)) : Double.NaN;
            works.get(i).verify().run();
            figures.put(
                    names.get(i), new Report.Figure(micros[rounds / 2] / row.operations(), garbage / row.operations()));
        }
        Timed.takeTurns(List.of());
        return figures;
    }

    /** Bytes that one run allocates on the Java heap. */
    private static double garbage(Work work) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        work.run().run(); // The first on this thread sets things up.
        work.settle().run();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run().run();
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;
        work.settle().run();
        return (double) bytes;
    }
}
