package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.DeviceFaultException;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.OutOfDeviceMemoryException;
import dev.gatun.testing.DeviceTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a driver can do to the process, each in a JVM of its own with no flags. */
class ProcessTest {
    static final class Traps {
        static volatile int zero;
        static volatile Object nothing;
        static volatile boolean stop;

        /** Interpreted code traps on each round; compiled code does until the JIT adds a check. */
        static int missedTraps() {
            int missed = 0;
            try {
                missed += 1 + Math.abs(7 / zero);
            } catch (ArithmeticException expected) {
                // counted by its absence
            }
            try {
                missed += 1 + nothing.toString().length();
            } catch (NullPointerException expected) {
                // counted by its absence
            }
            return missed;
        }

        public static void main(String[] arguments) throws Exception {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
            Future<Integer> bystander = CompletableFuture.supplyAsync(() -> {
                int missed = 0;
                while (!stop && arguments[0].equals("busy")) {
                    missed += missedTraps();
                }
                return missed;
            });
            if (arguments[0].equals("hot")) { // Code that has never trapped is compiled with no checks.
                zero = 1;
                nothing = "";
                assertThat(IntStream.range(0, 5_000_000).map(i -> missedTraps()).sum())
                        .isPositive();
                zero = 0;
                nothing = null;
            }
            try (Context context = Context.open(Device.best())) {
                DeviceBuffer<long[]> x = context.upload(new long[] {7, 0, 0, 0});
                only(context, "// " + System.nanoTime() + """

                                __kernel void k(__global long* x, int zero, int unique) {
                                    x[2] = x[0] / x[1] + (int) x[0] %% zero + (uint) x[0] / (uint) x[3];
                                    x[0] = 42 + (unique == %d);
                                }""".formatted(new Random().nextInt(1, 1 << 30)))
                        .launch(Grid.of(1), x, 0, 0);
                System.out.println("kernel gave " + x.toArray()[0]);
            }
            stop = true;
            System.out.println("missed " + (bystander.get() + missedTraps()));
            new ProcessBuilder(
                            "kill",
                            "-" + arguments[1],
                            Long.toString(ProcessHandle.current().pid()))
                    .start();
            Thread.sleep(60_000);
        }
    }

    @DeviceTest
    @EnabledOnOs(OS.LINUX)
    void javaKeepsItsSignalsEvenWhileTheDriverStarts(Device device) throws Exception {
        Child child = Child.run(Traps.class, Map.of("GATUN_DEVICE", device.id()), List.of("-Xint"), "busy", "TERM");
        assertThat(child.output()).contains("kernel gave 42", "missed 0", "hook ran");
    }

    /** A shell starts a background job with Ctrl-C ignored, and Java would keep that. */
    @DeviceTest
    @EnabledOnOs(OS.LINUX)
    void compiledCodeKeepsItsTrapsAndCtrlCWorksWithAndWithoutSignalChaining(Device device) throws Exception {
        for (String preloaded : List.of(
                "",
                Path.of(System.getProperty("java.home"), "lib", "libjsig.so").toString())) {
            Child child = Child.command(
                    "env",
                    "--default-signal=INT",
                    "GATUN_DEVICE=" + device.id(),
                    "LD_PRELOAD=" + preloaded,
                    Child.JAVA,
                    "--enable-native-access=ALL-UNNAMED",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Traps.class.getName(),
                    "hot",
                    "INT");
            assertThat(child.output()).contains("kernel gave 42", "missed 0", "hook ran");
            assertThat(child.exit()).isEqualTo(130);
        }
    }

    @DeviceTest
    @EnabledOnOs(OS.LINUX)
    void javaGetsItsSignalsBackWhereThreadsCannotBeFiltered(Device device) throws Exception {
        Child child = Child.run(
                Traps.class,
                Map.of("GATUN_DEVICE", device.id()),
                List.of("-Dgatun.signals.nofilter=true"),
                "idle",
                "TERM");
        assertThat(child.output()).contains("kernel gave 42", "missed 0", "hook ran");
    }

    static final class WildKernel {
        public static void main(String[] arguments) {
            try (Context context = Context.open(Device.best())) {
                DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
                only(context, "__kernel void k(__global int* x, long at) { x[at] = 1; }")
                        .launch(Grid.of(1), x, 1L << 42);
                Throwable first = catchThrowable(context::finish);
                assertThat(first).isInstanceOf(DeviceFaultException.class);
                assertThatThrownBy(x::toArray)
                        .hasMessageContaining("dead")
                        .cause()
                        .isSameAs(first);
                assertThatThrownBy(() -> context.allocate(int[].class, 1)).hasMessageContaining("dead");
            }
            System.out.println("closed");
        }
    }

    @DeviceTest
    void theFirstFaultStaysTheCause(Device device) throws Exception {
        assumeTrue(device.isGpu(), "needs a GPU");
        assertThat(Child.run(WildKernel.class, device).succeeded()).contains("closed");
    }

    static final class Leaver {
        public static void main(String[] arguments) {
            Context context = Context.open(Device.best());
            Kernel slow = kernel(context, "slow");
            DeviceBuffer<int[]> x = context.upload(new int[1 << 20]);
            for (int i = 0; i < 5; i++) {
                slow.launch(Grid.of(i + 1), x, slowRounds(context));
            }
            System.out.println("leaving");
        }
    }

    @DeviceTest
    void exitsCleanlyWithWorkInFlight(Device device) throws Exception {
        assertThat(Child.run(Leaver.class, device).succeeded()).endsWith("leaving");
    }

    static final class Lister {
        public static void main(String[] arguments) {
            System.out.println(Device.all().size() + " devices");
            System.out.println(catchThrowable(Device::best));
        }
    }

    @Test
    void noDriverIsAnEmptyListAndAnExplanation() throws Exception {
        Map<String, String> none = Map.of(
                "GATUN_OPENCL_LIBRARY", "/no/opencl.so", "GATUN_CUDA_LIBRARY", "/no/cuda.so", "GATUN_DEVICE", "");
        assertThat(Child.run(Lister.class, none, List.of()).succeeded())
                .contains("0 devices", "There is no device", "/no/opencl.so: no such file", "Install NVIDIA's driver");
    }

    @DeviceTest(backend = Backend.OPENCL)
    void aPlatformWithNoDeviceIsListed(Device device) throws Exception {
        assumeTrue(device.platform().name().contains("Portable"), "needs PoCL");
        assertThat(Child.run(dev.gatun.cli.Main.class, Map.of("POCL_DEVICES", "none"), List.of(), "info", "-l")
                        .succeeded())
                .contains("Portable Computing Language (0 devices)");
    }

    @Test
    void aMissingCompilerIsNamedWithWhatWasTried(@TempDir Path folder) throws Exception {
        String source = Files.writeString(folder.resolve("k.cu"), "__global__ void k() {}")
                .toString();
        Child child = Child.run(
                dev.gatun.cli.Main.class,
                Map.of("GATUN_NVRTC_LIBRARY", "/no/nvrtc.so"),
                List.of(),
                "compile",
                "--arch",
                "sm_90",
                source);
        assertThat(child.exit()).isOne();
        assertThat(child.output()).contains("NVRTC", "/no/nvrtc.so: no such file");
    }

    @DeviceTest
    void selectsByIdKindOrName(Device device) throws Exception {
        assertThat(Device.select(device.id().toUpperCase(Locale.ROOT))).isSameAs(device);
        assertThat(Device.select(device.backend().toString()).backend()).isEqualTo(device.backend());
        assertThat(Device.select(device.name().substring(1).toUpperCase(Locale.ROOT))
                        .name())
                .isEqualTo(device.name());
        assertThat(Device.select(device.isGpu() ? "gpu" : "cpu").isGpu()).isEqualTo(device.isGpu());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Device.select("cuda:99"))
                .withMessageContainingAll("'cuda:99'", device.id());
        assertThat(Child.run(Lister.class, Map.of("GATUN_DEVICE", "abacus"), List.of())
                        .succeeded())
                .contains("No device matches GATUN_DEVICE=abacus");
    }

    @Test
    void deniedNativeAccessSaysWhichFlagToGive() throws Exception {
        assumeTrue(Runtime.version().feature() >= 24, "needs a JDK that can deny it");
        String output = Child.command(
                        Child.JAVA,
                        "--illegal-native-access=deny",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Lister.class.getName())
                .succeeded();
        assertThat(output).contains("0 devices", "--enable-native-access=ALL-UNNAMED");
    }

    static final class Builder {
        public static void main(String[] arguments) {
            try (Context context = Context.open(Device.best())) {
                DeviceBuffer<int[]> x = context.upload(new int[] {1});
                kernel(context, "add").launch(Grid.of(1), x, 2);
                System.out.println(x.toArray()[0]);
            }
        }
    }

    @DeviceTest(backend = Backend.CUDA)
    void eightProcessesFillOneCacheAtOnce(Device device, @TempDir Path cache) {
        together(
                8,
                Thread.ofPlatform(),
                process -> assertThatCode(() -> assertThat(Child.run(
                                                Builder.class,
                                                Map.of(
                                                        "GATUN_DEVICE",
                                                        device.id(),
                                                        "GATUN_CACHE_DIR",
                                                        cache.toString()),
                                                List.of())
                                        .succeeded())
                                .isEqualTo("3"))
                        .doesNotThrowAnyException());
        assertThat(cache.toFile().list()).hasSize(1);
    }

    static final class Hoarder {
        public static void main(String[] arguments) {
            try (Context context = Context.open(Device.best())) {
                List<DeviceBuffer<byte[]>> hoard = new ArrayList<>();
                assertThatThrownBy(() -> {
                            while (true) {
                                hoard.add(context.allocateUninitialized(
                                        byte[].class, context.device().globalMemory() / 16));
                            }
                        })
                        .isInstanceOf(OutOfDeviceMemoryException.class)
                        .hasMessageContaining("is free");
                hoard.forEach(DeviceBuffer::close);
                DeviceBuffer<int[]> x = context.upload(new int[] {1});
                kernel(context, "add").launch(Grid.of(1), x, 2);
                assertThat(x.toArray()).containsExactly(3);
            }
        }
    }

    @DeviceTest
    @Tag("fills-the-device")
    void aGpuRecoversFromExhaustedMemory(Device device) throws Exception {
        assumeTrue(device.isGpu(), "needs a GPU");
        Child.run(Hoarder.class, device).succeeded();
    }

    static final class PrivateArrays {
        public static void main(String[] arguments) {
            try (Context context = Context.open(Device.best())) {
                DeviceBuffer<int[]> out = context.allocate(int[].class, 8192);
                Fixtures.only(context, """
                    __kernel void k(__global int* out, int n) {
                        int own[4096];
                        for (int i = 0; i < 4096; i++) own[i] = i + n;
                        barrier(CLK_LOCAL_MEM_FENCE);
                        out[get_global_id(0)] = own[(get_global_id(0) + n) % 4096];
                    }""").launch(Grid.of(8192), out, 1);
                System.out.println("got " + out.toArray()[5]);
            }
        }
    }

    /** A CPU driver keeps those of a whole group on one thread's stack. */
    @DeviceTest
    void aKernelMayHaveLargePrivateArrays(Context context) throws Exception {
        assumeFalse(Fixtures.isSimulator(context), "needs a faster device");
        assertThat(Child.run(PrivateArrays.class, context.device()).succeeded()).contains("got 7");
    }
}
