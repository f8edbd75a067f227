package dev.gatun.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.cli.Main;
import dev.gatun.testing.DeviceTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolTest {
    private static final Map<String, String> NO_DRIVERS =
            Map.of("GATUN_OPENCL_LIBRARY", "/no/opencl.so", "GATUN_CUDA_LIBRARY", "/no/cuda.so", "GATUN_DEVICE", "");

    static Child gatun(String... arguments) throws Exception {
        return Child.run(Main.class, Map.of(), List.of(), arguments);
    }

    /** Each line with single spaces, and with the platform's name where it has no prefix. */
    private static List<String> properties(String raw) {
        List<String> lines = new ArrayList<>();
        String platform = "";
        for (String line :
                raw.lines().map(text -> text.strip().replaceAll(" +", " ")).toList()) {
            platform = line.startsWith("CL_PLATFORM_NAME") ? line : platform;
            // Left out: clinfo's own failures, the loader's properties, and the LUID, which only Windows fills in.
            if (line.matches("(\\[.*] )?(CL_|#).*") && !line.matches(".*(: error -\\d+>|CL_ICDL_.*|_LUID_KHR.*)")) {
                String[] parts = line.split(" (?=CL_DEVICE_TYPE_)", 2); // clinfo lists the types backwards.
                String sorted = parts.length == 1 ? line : parts[0] + new TreeSet<>(List.of(parts[1].split(" \\| ")));
                lines.add((line.startsWith("CL_") ? platform + ": " : "") + sorted);
            }
        }
        return lines;
    }

    @DeviceTest(backend = Backend.OPENCL)
    void rawInfoHoldsAllThatClinfoPrints(Device device) throws Exception {
        assumeTrue(Child.isInstalled("clinfo"), "needs clinfo");
        List<String> theirs = properties(Child.command("clinfo", "--raw").succeeded());
        assertThat(theirs)
                .hasSizeGreaterThan(70)
                .anyMatch(line -> line.endsWith(device.name().replaceAll(" +", " ")));
        List<String> missing = new ArrayList<>(theirs);
        // Debian's clinfo has no name for this flag.
        missing.replaceAll(line -> line.contains("COMMAND_BUFFER_CAPABILITIES")
                ? line.replace("0x10", "CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR")
                : line);
        missing.removeAll(properties(gatun("info", "--raw").succeeded()));
        assertThat(missing).isEmpty();
    }

    @DeviceTest
    void infoFiltersAndPrintsTypedJson(Device device) throws Exception {
        boolean cuda = device.backend() == Backend.CUDA;
        String selector =
                cuda ? device.id() : device.id().replace("opencl:", "").replace('.', ':');
        String key = cuda ? "CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT" : "CL_DEVICE_MAX_COMPUTE_UNITS";
        JsonObject json = JsonParser.parseString(gatun(
                                "info",
                                "--json",
                                "--raw",
                                "-d",
                                selector,
                                "--prop",
                                key.substring(10).toLowerCase(Locale.ROOT))
                        .succeeded())
                .getAsJsonObject()
                .getAsJsonArray("platforms")
                .get(0)
                .getAsJsonObject()
                .getAsJsonArray("devices")
                .get(0)
                .getAsJsonObject();
        assertThat(json.get("id").getAsString()).isEqualTo(device.id());
        assertThat(json.get("properties")).hasToString("{\"" + key + "\":" + device.computeUnits() + "}");
        assertThat(JsonParser.parseString(gatun("info", "--json").succeeded()).toString())
                .contains(key);
        assertThat(gatun("info", "-d", device.id()).succeeded())
                .contains(device.toString(), "  Memory\n", "iB (")
                .doesNotContain("\033");
        assertThat(gatun("info", "-l").succeeded()).contains(device.id()).doesNotContain("Memory");
    }

    @Test
    void marksOneGpuUnderTwoBackends() throws Exception {
        assumeTrue(
                Device.all().stream()
                                .filter(Device::isGpu)
                                .map(Device::backend)
                                .distinct()
                                .count()
                        == 2,
                "needs a GPU");
        assertThat(gatun("info", "-l").succeeded()).contains("the same hardware as cuda:0");
    }

    @Test
    void noDeviceIsAnErrorOnlyWhereOneIsNeeded() throws Exception {
        assertThat(Child.run(Main.class, NO_DRIVERS, List.of(), "info").succeeded())
                .contains("no device");
        assertThat(Child.run(Main.class, NO_DRIVERS, List.of(), "info", "--json")
                        .succeeded())
                .contains("\"platforms\": []");
        assertThat(Child.run(Main.class, NO_DRIVERS, List.of(), "check").exit()).isEqualTo(3);
        Child doctor = Child.run(Main.class, NO_DRIVERS, List.of(), "doctor");
        assertThat(doctor.exit()).isEqualTo(3);
        assertThat(doctor.output()).contains("tried /no/opencl.so: no such file", "Install NVIDIA's driver");
        assertThat(gatun("info", "-d", "abacus").exit()).isEqualTo(3);
        assertThat(gatun("info", "--nonsense").exit()).isEqualTo(2);
        assertThat(gatun("completion").succeeded()).contains("complete -F", "--raw");
        assertThat(gatun("--help").succeeded()).contains("doctor", "Exit codes");
    }

    @DeviceTest
    void checksAndMeasuresADevice(Context context) throws Exception {
        assumeFalse(Fixtures.isSimulator(context), "needs a faster device");
        String id = context.device().id();
        assertThat(gatun("check", "-d", id).succeeded()).startsWith(id).endsWith(": ok");
        assertThat(gatun("bench", "-d", id, "--millis", "1").succeeded())
                .contains("launch and wait", "16.0 MiB")
                .doesNotContain("\033");
    }

    @Test
    void runPassesArgumentsAndTheExitCode(@TempDir Path folder) throws Exception {
        Path program = Files.writeString(folder.resolve("Hello.java"), """
                class Hello {
                    public static void main(String[] a) {
                        System.out.println(dev.gatun.Grid.of(2) + " " + String.join(",", a));
                        System.exit(7);
                    }
                }""");
        assertThat(gatun("run", program.toString(), "--help", "@x", "a b"))
                .isEqualTo(new Child(7, "Grid.of(2) --help,@x,a b"));
    }

    /** Types each {@code jshell>} line of the tour, and expects each other line, where an ellipsis matches anything. */
    @DeviceTest
    void theJShellTourReplays(Device device) throws Exception {
        List<String> tour = Docs.blocks("docs/jshell.md", "jshell").stream()
                .flatMap(String::lines)
                .toList();
        Process shell = Child.start(Main.class, Map.of("GATUN_DEVICE", device.id()), List.of(), "shell");
        try (java.io.Writer input = shell.outputWriter(UTF_8)) {
            for (String line : tour) {
                input.write(line.matches("(jshell| {3}\\.{3})> .*") ? line.substring("jshell> ".length()) + "\n" : "");
            }
        }
        String output = Child.finish(shell).succeeded();
        List<String> expected = tour.stream()
                .filter(line -> !line.isBlank() && !line.matches("(jshell| {3}\\.{3})> .*"))
                .toList();
        assertThat(expected).hasSizeGreaterThan(8);
        for (String line : expected) {
            assertThat(output)
                    .containsPattern(
                            Stream.of(line.split("…", -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
        }
    }

    @DeviceTest(backend = Backend.OPENCL)
    void noOutputReplacesASourceOrIgnoresAnOption(Device device, @TempDir Path folder) throws Exception {
        Path header = Files.writeString(folder.resolve("h.h"), "#define N 1");
        Path program =
                Files.writeString(folder.resolve("A.java"), "class A { public static void main(String[] a) {} }");
        String kernel = Files.writeString(folder.resolve("k.cl"), "#include \"h.h\"\n__kernel void k(int n) {}")
                .toString();
        assertThat(gatun("compile", "-d", device.id(), kernel, "-o", header.toString())
                        .output())
                .contains("overwrite");
        assertThat(gatun("run", "--trace", program.toString(), program.toString())
                        .output())
                .contains("out.json");
        assertThat(gatun("compile", "-d", device.id(), "--emit", "ptx", kernel).output())
                .contains("--emit is for CUDA");
        assertThat(header).hasContent("#define N 1");
        assertThat(program).content().startsWith("class A");
    }

    @Test
    void runsAProgramWithKernelsWhoseClassHasAnotherName(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("k.cl"), "__kernel void k(int n) {}");
        Path program = Files.writeString(folder.resolve("Api.java"), """
            // A class of its own.
            class First {
                @dev.gatun.Kernels("k.cl") interface Api { void k(dev.gatun.Grid grid, int n); }
                public static void main(String[] arguments) { System.out.println("started"); }
            }""");
        assertThat(gatun("run", program.toString()).succeeded()).contains("started");
    }
}
