package dev.gatun.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.sun.management.ThreadMXBean;
import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Event;
import dev.gatun.Grid;
import dev.gatun.Kernels;
import dev.gatun.cli.Main;
import dev.gatun.testing.DeviceTest;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterfaceTest {
    record Step(int size) {}

    @Kernels(
            value = {"blas.cl", "blas.cu"},
            declaring = Step.class)
    interface Blas extends AutoCloseable {
        void saxpy(Grid grid, int n, float a, DeviceBuffer<float[]> x, DeviceBuffer<float[]> y);

        Event language(CommandQueue queue, Grid grid, DeviceBuffer<int[]> out, int n, Step step);

        @Override
        void close();
    }

    @DeviceTest
    void launchesInTheDevicesOwnLanguage(Context context) {
        DeviceBuffer<float[]> y = context.upload(new float[] {1, 2});
        DeviceBuffer<int[]> out = context.allocate(int[].class, 1);
        Blas blas = context.load(Blas.class);
        blas.saxpy(Grid.atLeast(2), 2, 3f, context.upload(new float[] {10, 20}), y);
        assertThat(blas.language(context.newQueue(), Grid.of(1), out, 4, new Step(10))
                        .duration()
                        .isNegative())
                .isFalse();
        assertThat(y.toArray()).containsExactly(31, 62);
        assertThat(out.toArray()).containsExactly(context.device().backend() == Backend.CUDA ? 42 : 41);
        blas.close();
        assertThatIllegalStateException().isThrownBy(() -> blas.saxpy(Grid.of(1), 1, 1f, y, y));
    }

    /** So few launches stay below the optimizing compiler, which would hide short-lived objects. */
    @DeviceTest
    void aLaunchMakesNoGarbage(Context context) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        DeviceBuffer<float[]> x = context.upload(new float[] {1});
        DeviceBuffer<float[]> y = context.allocate(float[].class, 1);
        Blas blas = context.load(Blas.class);
        Grid grid = Grid.of(1);
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 100; i++) {
                blas.saxpy(grid, 1, i, x, y);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
        assertThat(y.toArray()).containsExactly(5 * 4950);
    }

    @DeviceTest
    void loadChecksWhatJavacCouldNot(Context context) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> context.load(Blas.class, source -> source.define("COUNT", "float")))
                .withMessageContaining("argument 2 'n' needs float, got int");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> context.load(Runnable.class))
                .withMessageContaining("gatun-processor");
    }

    @Test
    void worksOnTheModulePathAndSeesAnEditedKernel(@TempDir Path folder) throws Exception {
        Path app = Files.createDirectories(folder.resolve("src/app"));
        Files.writeString(folder.resolve("src/module-info.java"), "module app { requires dev.gatun; }");
        Files.writeString(app.resolve("App.java"), """
                package app;
                import dev.gatun.*;
                public class App {
                    @Kernels("k.cl") interface Api { void k(Grid grid, DeviceBuffer<int[]> out); }
                    public static void main(String[] arguments) {
                        try (Context context = Context.open(Device.best())) {
                            DeviceBuffer<int[]> out = context.allocate(int[].class, 1);
                            context.load(Api.class).k(Grid.of(1), out);
                            System.out.println("got " + out.toArray()[0]);
                        }
                    }
                }""");
        Files.writeString(app.resolve("k.cl"), "__kernel void k(__global int* out) { *out = 1; }");
        assertThat(ToolTest.gatun("run", app.resolve("App.java").toString()).succeeded())
                .isEqualTo("got 1");

        String library = ToolTest.gatun("classpath").succeeded();
        String processor = Child.run(Main.class, Map.of(), List.of(), "classpath", "--processor")
                .succeeded();
        Path out = folder.resolve("out");
        String jspecify = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jar -> jar.contains("jspecify"))
                .collect(Collectors.joining());
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-p",
                                library + File.pathSeparator + jspecify,
                                "-processorpath",
                                processor,
                                "-d",
                                out.toString(),
                                folder.resolve("src/module-info.java").toString(),
                                app.resolve("App.java").toString()))
                .isZero();
        Files.writeString(out.resolve("app/k.cl"), "__kernel void k(__global int* out) { *out = 2; }");
        assertThat(Child.command(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "--enable-native-access=dev.gatun,dev.gatun.bindings",
                                "-p",
                                library + File.pathSeparator + out,
                                "-m",
                                "app/app.App")
                        .succeeded())
                .isEqualTo("got 2");
    }
}
