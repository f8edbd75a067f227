package dev.gatun.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.bindings.NativeLibrary.Attempt;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LookupTest {
    @Test
    void knowsEachSystemsNames() {
        assertThat(new Places("Linux", Map.of(), () -> 0).candidates(NativeLibrary.OPENCL))
                .startsWith("libOpenCL.so.1");
        assertThat(new Places("Linux", Map.of(), () -> 0).candidates(NativeLibrary.CUDA))
                .contains("/usr/lib/wsl/lib/libcuda.so.1");
        assertThat(new Places("Mac OS X", Map.of(), () -> 0).candidates(NativeLibrary.OPENCL))
                .startsWith("/System/Library/Frameworks/OpenCL.framework/OpenCL");
        assertThat(new Places("Windows 11", Map.of("CUDA_PATH", "C:/cuda"), () -> 0).candidates(NativeLibrary.NVRTC))
                .contains("C:/cuda/bin/x64/nvrtc64_130_0.dll", "C:/cuda/bin/nvrtc64_120_0.dll");
    }

    @Test
    void prefersTheCompilerThatTheDriverCanRun() {
        assertThat(new Places("Linux", Map.of(), () -> 12).candidates(NativeLibrary.NVRTC))
                .startsWith("libnvrtc.so.12");
        assertThat(new Places("Linux", Map.of(), () -> 13).candidates(NativeLibrary.NVRTC))
                .startsWith("libnvrtc.so.13");
    }

    @Test
    void looksInPipWheels(@TempDir Path venv) throws Exception {
        Files.createDirectories(venv.resolve("lib/python3.12"));
        assertThat(new Places("Linux", Map.of("VIRTUAL_ENV", venv.toString()), () -> 0).candidates(NativeLibrary.NVRTC))
                .contains(venv + "/lib/python3.12/site-packages/nvidia/cu13/lib/libnvrtc.so.13");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void saysWhyEachCandidateFailed(@TempDir Path folder) throws Exception {
        Path damaged = Files.writeString(folder.resolve("libOpenCL.so.1"), "not a library");
        Search search = new Search(NativeLibrary.OPENCL, List.of("/no/such.so", damaged.toString(), "libm.so.6"));
        assertThat(search.succeeded()).isFalse();
        assertThat(search.attempts())
                .extracting(Attempt::outcome)
                .satisfiesExactly(
                        missing -> assertThat(missing).isEqualTo("no such file"),
                        broken -> assertThat(broken).contains("file too short"),
                        other -> assertThat(other).isEqualTo("does not export clGetPlatformIDs"));
    }

    @Test
    void passesOverTheToolkitsStubDriver() {
        String stub = System.getenv("GATUN_STUB_CUDA");
        assumeTrue(stub != null, "needs the stub libcuda, which scripts/test installs");
        Search search = new Search(NativeLibrary.CUDA, List.of(stub));
        assertThat(search.succeeded()).isFalse();
        assertThat(search.attempts().getFirst().outcome()).contains("stub");
    }

    @Test
    void aMissingSymbolFailsOnlyItsOwnCall() {
        assumeTrue(NativeLibrary.OPENCL.isAvailable(), "needs OpenCL");
        MethodHandle call = NativeLibrary.OPENCL.downcall(
                "clFromTheFuture", FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_LONG));
        assertThatThrownBy(() -> call.invoke(1L))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("clFromTheFuture is not in this version of OpenCL");
    }
}
