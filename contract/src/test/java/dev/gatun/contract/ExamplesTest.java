package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.devices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    /** Each example verifies its own result. Those that write a picture take its path. */
    @TestFactory
    Stream<DynamicTest> everyExampleRunsOnEveryDevice(@TempDir Path folder) {
        File[] examples =
                Docs.ROOT.resolve("examples/src").toFile().listFiles((parent, name) -> name.endsWith(".java"));
        assertThat(examples).isNotEmpty();
        return devices().stream()
                .flatMap(device -> Stream.of(examples)
                        .sorted()
                        .map(example -> DynamicTest.dynamicTest(example.getName() + " on " + device.id(), () -> {
                            assumeFalse(device.name().contains("Oclgrind"), "needs a faster device");
                            String output = Child.run(
                                            dev.gatun.cli.Main.class,
                                            device,
                                            "run",
                                            example.getPath(),
                                            folder.resolve("out.png").toString())
                                    .succeeded();
                            assumeFalse(output.startsWith("needs "), output);
                            assertThat(output).endsWith("verified");
                        })));
    }
}
