package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.BuildException;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.DeviceFaultException;
import dev.gatun.Diagnostic;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Profile;
import dev.gatun.Program;
import dev.gatun.Resources;
import dev.gatun.Source;
import dev.gatun.StatusException;
import dev.gatun.cuda.CuLimit;
import dev.gatun.cuda.CudaCode;
import dev.gatun.testing.Compiles;
import dev.gatun.testing.DeviceTest;
import dev.gatun.testing.Ir;
import dev.gatun.testing.IrPattern;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkTest {
    private static Source[] linked(String extension, Profile profile) {
        return Stream.of("square", "plus", "both")
                .map(name -> Source.resource(LinkTest.class, "linked/" + name + extension)
                        .profile(profile))
                .toArray(Source[]::new);
    }

    private static void assertComputes(Program program) {
        DeviceBuffer<int[]> x = program.context().upload(new int[] {1, 2});
        Stream.of("first", "second", "third")
                .forEach(name -> program.kernel(name).launch(Grid.of(2).group(2), x));
        assertThat(x.toArray()).containsExactly(91, 1333);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> program.kernel("first").launch(Grid.of(1)))
                .withMessageContaining("takes 1 argument");
    }

    @Test
    @Compiles({"linked/square.cu", "linked/plus.cu", "linked/both.cu"})
    @Ir(
            counts = {"\\.entry (first|second|third)\\(", "3"},
            lacks = {IrPattern.CALL, "square", "plus_one", "never_called", "\\.loc\\b"})
    @Ir(
            profile = Profile.DEBUG,
            has = {"\\.func .*square", "\\.func .*plus_one", "\\.loc\\b"},
            counts = {IrPattern.CALL, "6"})
    void releaseInlinesAcrossFilesAndDebugKeepsHelpers() {}

    @Test
    @Compiles("runtime.cu")
    @Ir(
            has = {"%tid\\.x", "%ctaid\\.x", "%ntid\\.x", "vprintf", "malloc", "free"},
            lacks = "global_index")
    @Ir(
            profile = Profile.DEBUG,
            has = {"%tid\\.x", "vprintf", "malloc", "\\.func .*global_index"})
    void intrinsicsAndTheRuntimeSurviveBothProfiles() {}

    @Test
    @Compiles("blas.cl")
    @Ir(phase = Ir.Phase.SOURCE, has = "get_global_id")
    void aSourceRuleCompilesNothing() {}

    @Test
    @Compiles({"linked/square.cu", "linked/plus.cu"})
    @Ir(
            phase = Ir.Phase.SASS,
            has = "IMAD",
            lacks = {IrPattern.CALL, IrPattern.SPILL, IrPattern.DOUBLE_ARITHMETIC})
    @Ir(phase = Ir.Phase.SASS, profile = Profile.DEBUG, has = IrPattern.CALL)
    void machineCodeAgrees() {}

    @DeviceTest
    void linkedFilesShareFunctions(Context context) {
        for (Profile profile : Profile.values()) {
            Program program = context.link(linked(".cl", profile));
            assertComputes(program);
            assertThat(program.kernel("third")).hasToString("third(int* x)");
            if (context.device().backend() == Backend.CUDA) {
                assertComputes(context.link(linked(".cu", profile)));
            }
        }
    }

    @Test
    void undefinedSymbolsAreReportedTogetherByName() {
        Source[] sources = {linked(".cu", Profile.RELEASE)[2], Source.cuda("__device__ int unrelated() { return 1; }")};
        assertThat(catchThrowableOfType(BuildException.class, () -> CudaCode.compile("sm_90", sources))
                        .diagnostics())
                .map(Diagnostic::text)
                .satisfiesExactlyInAnyOrder(
                        text -> assertThat(text).contains("'square'"),
                        text -> assertThat(text).contains("'plus_one'"));
    }

    @DeviceTest
    void aFailedLinkIsABuildError(Context context) {
        assertThatThrownBy(() ->
                        context.link(linked(".cl", Profile.RELEASE)[2], BASICS).kernels())
                .isInstanceOf(BuildException.class);
    }

    @DeviceTest
    void anExportedBinaryLoadsAgain(Context context) {
        byte[] binary = context.compile(BASICS).binary();
        Kernel add = context.load(binary).kernel("add");
        DeviceBuffer<int[]> x = context.upload(iota(2));
        add.launch(Grid.of(2), x, 5);
        assertThat(x.toArray()).containsExactly(5, 6);
        assertThatIllegalArgumentException().isThrownBy(() -> add.launch(Grid.of(2), x));
        assertThatThrownBy(() -> add.launch(Grid.of(2), x, 5.0))
                .isInstanceOfAny(IllegalArgumentException.class, StatusException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> context.load(new byte[3]));
        assertThatIllegalArgumentException().isThrownBy(() -> context.load(Arrays.copyOf(binary, binary.length / 2)));
        if (context.device().backend() == Backend.OPENCL) {
            assertThatIllegalArgumentException().isThrownBy(() -> add.launch(Grid.of(2), 16L, 5));
            int signatures =
                    ByteBuffer.wrap(binary).order(ByteOrder.LITTLE_ENDIAN).getInt(binary.length - 16);
            context.loadRaw(Arrays.copyOf(binary, binary.length - 16 - signatures))
                    .kernel("add")
                    .launch(Grid.of(2), x, 1);
            assertThat(x.toArray()).containsExactly(6, 7);
            binary[binary.length / 3] ^= 1;
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> context.load(binary))
                    .withMessageContaining("loadRaw");
        }
    }

    @DeviceTest(backend = Backend.CUDA)
    void loadsPtxCubinAndFatbin(Context context, @TempDir Path folder) throws Exception {
        String architecture = "sm_" + context.device().version().major()
                + context.device().version().minor();
        CudaCode code = CudaCode.compile(architecture, linked(".cu", Profile.RELEASE));
        List<byte[]> binaries = new ArrayList<>(List.of(code.ptx().getBytes(UTF_8), code.cubin()));
        if (Child.isInstalled("nvcc")) {
            Path ptx = Files.writeString(folder.resolve("k.ptx"), code.ptx());
            Child.command(
                            "nvcc",
                            "-fatbin",
                            "-arch=" + architecture,
                            ptx.toString(),
                            "-o",
                            folder.resolve("k.fatbin").toString())
                    .succeeded();
            binaries.add(Files.readAllBytes(folder.resolve("k.fatbin")));
        }
        for (byte[] binary : binaries) {
            Program program = context.load(binary);
            assertComputes(program);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> program.kernel("first").launch(Grid.of(1), 1))
                    .withMessageContaining("needs 8 bytes");
            assertThatThrownBy(() -> context.load(Arrays.copyOf(binary, binary.length / 2 + 7)))
                    .isInstanceOfAny(IllegalArgumentException.class, BuildException.class);
        }
        assertThatThrownBy(() -> context.load(code.ptx()
                        .replaceFirst("\\.version \\S+", ".version 99.0")
                        .getBytes(UTF_8)))
                .isInstanceOf(BuildException.class)
                .hasMessageContaining("99.0");
        assumeTrue(binaries.size() == 3, "needs nvcc for the fatbin");
    }

    @DeviceTest(backend = Backend.CUDA)
    void templatesAndGlobalsGoByTheirSourceNames(Context context) {
        String text = "template <class T, int N> __global__ void times(T* x) { *x *= N * FACTOR; }";
        DeviceBuffer<float[]> x = context.upload(new float[] {1});
        Kernel late = context.compile(Source.cuda(text).define("FACTOR", 1)).kernel("times<float, 3>");
        late.launch(Grid.of(1), x);
        assertThatIllegalArgumentException().isThrownBy(() -> late.launch(Grid.of(1), context.upload(new int[1])));

        Source withGlobal = Source.cuda("namespace c { __constant__ int factors[2] = {1, 2}; }\n" + text)
                .define("FACTOR", "c::factors[1]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> context.compile(withGlobal).kernel("times<float, 2>"))
                .withMessageContaining("instantiating");
        Program program = context.compile(withGlobal.instantiating("times<float,2>"));
        DeviceBuffer<int[]> factors = program.global("c::factors", int[].class);
        assertThat(factors.toArray()).containsExactly(1, 2);
        factors.write(context.newQueue(), new int[] {0, 10});
        program.kernel("times<float, 2>").launch(Grid.of(1), x);
        assertThat(x.toArray()).containsExactly(60);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> program.global("c::factors", float[].class))
                .withMessageContaining("holds int");
        assertThatIllegalArgumentException().isThrownBy(() -> program.global("missing", int[].class));
        program.close();
        assertThatIllegalStateException().isThrownBy(factors::toArray);
    }

    @DeviceTest
    void aKernelTellsItsResources(Context context) {
        Resources resources = only(context, """
                        __kernel void k(__global int* x) {
                            __local int tile[100];
                            tile[get_local_id(0)] = *x;
                            barrier(CLK_LOCAL_MEM_FENCE);
                            *x = tile[*x];
                        }""").resources();
        assumeFalse(context.device().isCpu() && resources.localMemory() == 0, "PoCL 5 counts no local memory");
        assertThat(resources.localMemory()).isBetween(400L, 512L);
        if (context.device().backend() == Backend.CUDA) {
            assertThat(resources.registers().orElseThrow()).isPositive();
            assertThat(resources.spillBytes()).hasValue(0);
        }
    }

    static final class Printer {
        public static void main(String[] arguments) {
            try (Context context = Context.open(Device.best())) {
                only(context, "__kernel void k(int n) { printf(\"device says %d\\n\", n); }")
                        .launch(Grid.of(1), 42);
                if (context.device().backend() == Backend.CUDA) {
                    context.finish();
                    CuLimit.MALLOC_HEAP_SIZE.set(context, 64 << 20);
                    DeviceBuffer<int[]> out = context.allocate(int[].class, 2);
                    Program program = null;
                    for (Profile profile : Profile.values()) {
                        program = context.compile(
                                Source.resource(LinkTest.class, "runtime.cu").profile(profile));
                        out.fill(7);
                        program.kernel("scratch").launch(Grid.of(2), out, 4 << 20);
                        assertThat(out.toArray()).containsExactly(0, 10);
                    }
                    assertThat(CuLimit.MALLOC_HEAP_SIZE.get(context)).isEqualTo(64 << 20);
                    program.kernel("positive").launch(Grid.of(1), -1);
                    assertThatThrownBy(context::finish)
                            .isInstanceOf(DeviceFaultException.class)
                            .hasMessageContaining("CUDA_ERROR_ASSERT");
                }
            }
        }
    }

    @DeviceTest
    void kernelsPrintAllocateAndAssert(Device device) throws Exception {
        String output = Child.run(Printer.class, device).succeeded();
        assertThat(output).contains("device says 42");
        assertThat(output.contains("thread 1 of 2")).isEqualTo(device.backend() == Backend.CUDA);
    }

    @Test
    void theToolCompilesWithoutAGpu(@TempDir Path folder) throws Exception {
        String a = Files.writeString(
                        folder.resolve("a.cu"),
                        "__device__ int f();\nextern \"C\" __global__ void k(int* x) { *x = f() + N; }")
                .toString();
        String b = Files.writeString(folder.resolve("b.cu"), "__device__ int f() { return 40; }")
                .toString();
        assertThat(ToolTest.gatun("compile", "--arch", "sm_90", "-DN=2", a, b).succeeded())
                .contains(".entry k(", "42;")
                .doesNotContain("gatun_");
        Path cubin = folder.resolve("k.cubin");
        ToolTest.gatun(
                        "compile",
                        "--arch",
                        "sm_90",
                        "--profile",
                        "debug",
                        "--emit",
                        "cubin",
                        "-o",
                        cubin.toString(),
                        "-DN=2",
                        a,
                        b)
                .succeeded();
        assertThat(Files.readAllBytes(cubin)).startsWith(0x7f, 'E', 'L', 'F');
        Child failed = ToolTest.gatun("compile", "--arch", "sm_90", a, b);
        assertThat(failed.exit()).isEqualTo(1);
        assertThat(failed.output()).startsWith(a + ":2:51: error: identifier \"N\" is undefined");
        String c = Files.writeString(folder.resolve("c.cl"), "typedef short s; __kernel void k(s n) {}")
                .toString();
        assertThat(ToolTest.gatun("compile", c).succeeded()).endsWith("k(short n)");
    }
}
