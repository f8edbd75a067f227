package dev.gatun.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/**
 * Two executor processes on loopback. As under spark-submit, Spark's own jars are in {@code SPARK_HOME}, while Gatun and
 * the application are sent to the executors.
 */
final class Cluster {
    static final Path HOME = Path.of(System.getenv("SPARK_HOME"));

    private Cluster() {}

    /** Each executor runs one task at a time, and no job starts before both are there. */
    static SparkSession start(Map<String, Object> settings) throws IOException {
        return SparkSession.builder()
                .master("local-cluster[2,1,1024]")
                .config("spark.jars", String.join(",", install()))
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.cores.max", 2)
                .config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
                .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "120s")
                .config("spark.executor.extraJavaOptions", "--enable-native-access=ALL-UNNAMED -XX:TieredStopAtLevel=1")
                .config("spark.sql.warehouse.dir", HOME.resolve("warehouse").toString())
                .config(settings)
                .getOrCreate();
    }

    /** Links Spark's jars into its home, and returns the application's. */
    private static List<String> install() throws IOException {
        Path jars = Files.createDirectories(HOME.resolve("jars"));
        try (Stream<Path> earlier = Files.list(jars)) {
            for (Path link : earlier.toList()) {
                Files.delete(link);
            }
        }
        List<String> application = new ArrayList<>();
        for (String name : List.of(System.getProperty("java.class.path").split(File.pathSeparator))) {
            Path entry = Path.of(name);
            if (Files.isDirectory(entry)) {
                Path jar = HOME.resolve("application-" + application.size() + ".jar");
                assertThat(ToolProvider.findFirst("jar")
                                .orElseThrow()
                                .run(System.out, System.err, "-cf", jar.toString(), "-C", name, "."))
                        .isZero();
                application.add(jar.toUri().toString());
            } else if (entry.getFileName().toString().startsWith("gatun-")) {
                application.add(entry.toUri().toString());
            } else {
                Files.createSymbolicLink(jars.resolve(entry.getFileName()), entry);
            }
        }
        return application;
    }
}
