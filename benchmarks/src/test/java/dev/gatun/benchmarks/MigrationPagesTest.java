package dev.gatun.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.Device;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both sides of the manual's moves from JOCL and JCuda compile, and give the same result where they can run. */
class MigrationPagesTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String RESULT = "[12.0, 24.0, 36.0]";
    private static final String JOCL = "import org.jocl.*; import static org.jocl.CL.*;";
    private static final String JCUDA = """
            import jcuda.*; import jcuda.driver.*; import jcuda.nvrtc.*;
            import static jcuda.driver.JCudaDriver.*; import static jcuda.nvrtc.JNvrtc.*;""";
    private static final String GATUN = "import dev.gatun.*;";

    @TempDir
    Path folder;

    @Test
    void theJobInJocl() throws Exception {
        compile(JOCL, "", block("from-jocl.md", "java jocl"));
        assumeTrue(has(Backend.OPENCL), "needs a device of OpenCL");
        assertThat(run()).contains(RESULT);
    }

    @Test
    void theJobMovedFromJocl() throws Exception {
        compile(GATUN, "", block("from-jocl.md", "java"));
        assumeTrue(has(Backend.OPENCL), "needs a device of OpenCL");
        assertThat(run()).contains(RESULT);
    }

    /** It is not run, as JCuda loads only the NVRTC of CUDA 12. */
    @Test
    void theJobInJCudaCompiles() throws IOException {
        compile(JCUDA, "", block("from-jcuda.md", "java jcuda"));
    }

    @Test
    void theJobMovedFromJCuda() throws Exception {
        compile(GATUN, block("from-jcuda.md", "java members"), "float[] ys = saxpyOnCuda();");
        assumeTrue(has(Backend.CUDA), "needs a device of CUDA");
        assertThat(run()).contains(RESULT);
    }

    private static boolean has(Backend backend) {
        return Device.all().stream().anyMatch(device -> device.backend() == backend);
    }

    private static String block(String page, String language) throws IOException {
        List<String> blocks = Pattern.compile("^```" + language + "\\R(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL)
                .matcher(Files.readString(Path.of(System.getProperty("gatun.root"), "docs", page)))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(blocks).hasSize(1);
        return blocks.getFirst();
    }

    /** A program that prints the array {@code ys} after the statements. */
    private void compile(String imports, String members, String statements) throws IOException {
        Path program = Files.writeString(folder.resolve("Job.java"), """
                %s
                public class Job { %s
                    public static void main(String[] unused) { %s System.out.println(java.util.Arrays.toString(ys)); }
                }""".formatted(imports, members, statements));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", CLASS_PATH, program.toString()))
                .isZero();
    }

    /** In another process, because under JOCL a driver takes over the JVM's signals. */
    private String run() throws IOException, InterruptedException {
        Path output = folder.resolve("output");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        CLASS_PATH + File.pathSeparator + folder,
                        "Job")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        String loader = System.getenv("GATUN_OPENCL_LIBRARY"); // JOCL knows only the system's search.
        if (loader != null) {
            command.environment()
                    .merge(
                            "LD_LIBRARY_PATH",
                            new File(loader).getAbsoluteFile().getParent(),
                            (set, own) -> own + ":" + set);
        }
        Process job = command.start();
        try {
            assertThat(job.waitFor(2, TimeUnit.MINUTES)).as("ends in time").isTrue();
        } finally {
            job.destroyForcibly();
        }
        String printed = Files.readString(output);
        assertThat(job.exitValue()).as(printed).isZero();
        return printed;
    }
}
