package dev.gatun.spark;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.BuildException;
import dev.gatun.Device;
import dev.gatun.DeviceFaultException;
import dev.gatun.Source;
import dev.gatun.Status;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;

/** Jobs on executors that have no GPU resource. */
@Timeout(300)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
    private static SparkSession spark;
    private static Device device;

    @BeforeAll
    static void start() throws IOException {
        device = Device.select("opencl");
        spark = Cluster.start(Map.of("spark.executorEnv.GATUN_DEVICE", device.id()));
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @Test
    void eachExecutorOpensAndCompilesOnceForAllBatchesAndJobs() {
        List<Outcome> outcomes = Stream.concat(Outcome.ofJob(spark).stream(), Outcome.ofJob(spark).stream())
                .toList();

        assertThat(distinct(outcomes, Outcome::process)).hasSize(2);
        assertThat(distinct(outcomes, ClusterTest::context)).hasSize(2);
        assertThat(distinct(outcomes, ClusterTest::program)).hasSize(2);
        assertThat(distinct(outcomes, Outcome::device)).containsExactly(device.id());
        assertThat(distinct(outcomes, Outcome::attempt)).containsExactly(0);
        assertThat(distinct(outcomes, Outcome::liveBefore)).containsExactly(0L);
    }

    @Test
    void aFailedTaskLeavesNoBufferAndItsRetryKeepsTheProgram() {
        List<Outcome> before = Outcome.ofJob(spark);
        List<Outcome> retried = Outcome.ofJob(spark, batch -> {
            // In a late batch, so that the task has already given results.
            if (TaskContext.get().attemptNumber() == 0 && batch.rows().getFirst() % 5000 >= 3000) {
                throw new IllegalStateException("This attempt fails.");
            }
        });

        assertThat(distinct(retried, Outcome::attempt)).containsExactly(1);
        assertThat(distinct(retried, Outcome::liveBefore)).containsExactly(0L);
        assertThat(distinct(retried, ClusterTest::program)).isSubsetOf(distinct(before, ClusterTest::program));
    }

    @Test
    void theRetryAfterAFaultGetsANewContext() {
        List<Outcome> before = Outcome.ofJob(spark);
        List<Outcome> retried = Outcome.ofJob(spark, _ -> {
            if (TaskContext.get().attemptNumber() == 0) {
                throw fault();
            }
        });

        assertThat(distinct(retried, Outcome::attempt)).containsExactly(1);
        assertThat(distinct(retried, Outcome::process)).isSubsetOf(distinct(before, Outcome::process));
        assertThat(distinct(retried, ClusterTest::context))
                .doesNotContainAnyElementsOf(distinct(before, ClusterTest::context));
    }

    @Test
    void theCompilersLogReachesTheDriver() {
        assertThatThrownBy(() -> Outcome.ofJob(
                        spark, batch -> batch.compile(Source.opencl("__kernel void broken() { x = 1; }"))))
                .isInstanceOf(SparkException.class)
                .hasCauseInstanceOf(BuildException.class)
                .hasMessageContaining("undeclared identifier 'x'");
    }

    /** What follows a fault on CUDA. It comes last, since the other tests count on both executors. */
    @Test
    @Order(Integer.MAX_VALUE)
    void sparkReplacesAnExecutorThatCannotUseItsDeviceAgain() {
        Set<Long> before = distinct(Outcome.ofJob(spark), Outcome::process);
        List<Outcome> retried = Outcome.ofJob(spark, _ -> {
            if (before.contains(ProcessHandle.current().pid())) {
                Faults.endExecutor(fault());
            }
        });

        assertThat(before).hasSize(2);
        assertThat(distinct(retried, Outcome::process)).doesNotContainAnyElementsOf(before);
    }

    /** A real wild access on a CPU device would end the process instead. */
    static DeviceFaultException fault() {
        return new DeviceFaultException(new Status("CL_OUT_OF_RESOURCES", -5, "a fault"), "clFinish", "A fault.");
    }

    private static String context(Outcome outcome) {
        return outcome.process() + "/" + outcome.context();
    }

    private static String program(Outcome outcome) {
        return outcome.process() + "/" + outcome.program();
    }

    private static <T> Set<T> distinct(List<Outcome> outcomes, Function<Outcome, T> part) {
        return outcomes.stream().map(part).collect(toSet());
    }
}
