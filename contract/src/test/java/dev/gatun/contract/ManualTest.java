package dev.gatun.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Backend;
import dev.gatun.Device;
import dev.gatun.testing.DeviceTest;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Compiles every Java block in the manual. Blocks of statements also run, with a context in scope. */
class ManualTest {
    @DeviceTest
    void everySnippetCompilesAndRuns(Device device, @TempDir Path folder) throws Exception {
        List<String> pages = new ArrayList<>(List.of("README.md"));
        Stream.of(Docs.ROOT.resolve("docs").toFile().list())
                .filter(name -> name.endsWith(".md"))
                .forEach(name -> pages.add("docs/" + name));
        StringBuilder statements = new StringBuilder();
        StringBuilder members = new StringBuilder();
        for (String page : pages) {
            Docs.blocks(page, "java")
                    .forEach(block -> statements.append(
                            block.contains("Context.open")
                                    ? "{" + block + "}"
                                    : "try (Context context = Context.open(Device.best())) {" + block + "}"));
            Docs.blocks(page, "java members").forEach(members::append);
        }
        assertThat(statements).contains("context.record");
        Files.writeString(folder.resolve("blas.cl"), Fixtures.BASICS.textFor(Backend.OPENCL));
        Path program = Files.writeString(folder.resolve("Manual.java"), """
                import dev.gatun.*; import dev.gatun.cuda.*; import dev.gatun.opencl.*; import dev.gatun.testing.*; import dev.gatun.types.*;
                import java.lang.foreign.*; import java.util.*; import java.util.concurrent.*; import org.junit.jupiter.api.Test;
                public class Manual { %s public static void main(String[] arguments) { %s } }
                """.formatted(members, statements));
        String classPath = System.getProperty("java.class.path");
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:full",
                                "-cp",
                                classPath,
                                "-d",
                                folder.toString(),
                                program.toString()))
                .isZero();
        assertThat(Child.command(
                                "env",
                                "GATUN_DEVICE=" + device.id(),
                                Child.JAVA,
                                "--enable-native-access=ALL-UNNAMED",
                                "-cp",
                                classPath + File.pathSeparator + folder,
                                "Manual")
                        .succeeded())
                .contains("[2.0, 4.0, 6.0]", "Float2[x=0.0, y=8.0]");
    }
}
