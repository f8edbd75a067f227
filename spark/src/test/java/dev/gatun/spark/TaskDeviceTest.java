package dev.gatun.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskDeviceTest {
    /** The executors' default device does not exist, so only the resource can lead to one. */
    @Test
    @Timeout(300)
    void aTaskRunsOnTheDeviceThatSparkGivesIt(@TempDir Path folder) throws IOException {
        String id = Device.select("opencl").id();
        Path discovery = Files.writeString(folder.resolve("discover"), """
                #!/bin/sh
                echo '{"name": "gpu", "addresses": ["%s"]}'
                """.formatted(id));
        Files.setPosixFilePermissions(discovery, PosixFilePermissions.fromString("rwx------"));
        SparkSession spark = Cluster.start(Map.of(
                "spark.worker.resource.gpu.discoveryScript", discovery.toString(),
                "spark.worker.resource.gpu.amount", "1",
                "spark.executor.resource.gpu.amount", "1",
                "spark.task.resource.gpu.amount", "1",
                "spark.executorEnv.GATUN_DEVICE", "no such device"));
        try {
            assertThat(Outcome.ofJob(spark)).extracting(Outcome::device).containsOnly(id);
        } finally {
            spark.stop();
        }
    }

    @Test
    void findsAGpuByIndexAndByUuid() {
        Device gpu = Device.best();
        assumeTrue(gpu.id().equals("cuda:0"), "needs a GPU of CUDA");
        assertThat(TaskDevice.at("0")).isSameAs(gpu);
        assertThat(TaskDevice.at("GPU-" + gpu.uuid().orElseThrow())).isSameAs(gpu);
    }

    @ParameterizedTest
    @ValueSource(strings = {"999", "GPU-00000000-0000-0000-0000-000000000001", "cuda:999"})
    void refusesAGpuThatTheExecutorLacks(String address) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TaskDevice.at(address))
                .withMessageContainingAll(address, Device.best().id());
    }

    @Test
    void neverTakesACpuForAGpu() {
        assumeTrue(Device.all().stream().noneMatch(Device::isGpu), "needs a machine without a GPU");
        assertThatIllegalArgumentException().isThrownBy(() -> TaskDevice.at("0"));
    }
}
