package dev.gatun.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the example in docs/spark.md. */
class ManualTest {
    @Test
    void theExampleGivesSquareRoots(@TempDir Path folder) throws Exception {
        List<String> blocks = Pattern.compile("^```java spark\\R(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL)
                .matcher(Files.readString(Path.of(System.getProperty("gatun.root"), "docs", "spark.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(blocks).hasSize(1);
        Path program = Files.writeString(folder.resolve("Manual.java"), """
                import dev.gatun.*; import dev.gatun.spark.*; import org.apache.spark.sql.*;
                public class Manual { public static Dataset<Float> run(SparkSession spark) { %s return roots; } }
                """.formatted(blocks.getFirst()));
        String classPath = System.getProperty("java.class.path");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classPath, program.toString()))
                .isZero();

        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, before)) {
            thread.setContextClassLoader(loader);
            SparkSession spark = SparkSession.builder()
                    .master("local[2]")
                    .config("spark.ui.enabled", false)
                    .config(
                            "spark.sql.warehouse.dir",
                            folder.resolve("warehouse").toString())
                    .getOrCreate();
            try {
                Dataset<?> roots = (Dataset<?>) loader.loadClass("Manual")
                        .getMethod("run", SparkSession.class)
                        .invoke(null, spark);
                List<?> values = roots.collectAsList();
                assertThat(values).hasSize(1_000_000);
                for (int i = 0; i < values.size(); i++) {
                    assertThat((Float) values.get(i)).isCloseTo((float) Math.sqrt(i), within(1e-3f));
                }
            } finally {
                spark.stop();
            }
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
