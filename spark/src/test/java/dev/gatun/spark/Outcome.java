package dev.gatun.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Source;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;

/**
 * One batch's result, and what its executor looked like. The driver makes the assertions, because Spark would retry a
 * task that failed one.
 *
 * @param context the identity of an object in that process, as is {@code program}
 * @param liveBefore the bytes that were open on the context when the batch began
 */
public record Outcome(
        List<Integer> steps, long process, int attempt, String device, int context, int program, long liveBefore)
        implements Serializable {
    static final int ROWS = 20_003;
    static final int PARTITIONS = 4;

    /** What a batch does after its launch, with its buffers still open. */
    interface Mishap extends Consumer<Batch<Long>>, Serializable {}

    /** Runs a job, and checks its result against plain Java. */
    static List<Outcome> ofJob(SparkSession spark, Mishap mishap) {
        Source source = Collatz.source();
        KernelMap<Long, Outcome> job = KernelMap.of(batch -> {
            long live = batch.context().memory().live();
            int[] steps = Collatz.onDevice(batch, source);
            mishap.accept(batch);
            return List.of(new Outcome(
                    batch.results(i -> steps[i]),
                    ProcessHandle.current().pid(),
                    TaskContext.get().attemptNumber(),
                    batch.context().device().id(),
                    System.identityHashCode(batch.context()),
                    System.identityHashCode(batch.compile(source)),
                    live));
        });
        List<Outcome> outcomes = spark.range(0, ROWS, 1, PARTITIONS)
                .mapPartitions(job.batchSize(1000), Encoders.javaSerialization(Outcome.class))
                .collectAsList();
        assertThat(outcomes.stream().flatMap(outcome -> outcome.steps.stream()).toList())
                .isEqualTo(LongStream.range(0, ROWS).mapToObj(Collatz::inJava).toList());
        assertThat(outcomes)
                .extracting(Outcome::process)
                .doesNotContain(ProcessHandle.current().pid());
        return outcomes;
    }

    static List<Outcome> ofJob(SparkSession spark) {
        return ofJob(spark, _ -> {});
    }
}
