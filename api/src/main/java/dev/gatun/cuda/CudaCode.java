package dev.gatun.cuda;

import dev.gatun.Context;
import dev.gatun.Source;
import dev.gatun.adaptor.cuda.CuCompiler;
import dev.gatun.adaptor.cuda.Ptx;
import dev.gatun.compile.Recipe;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Unit;
import dev.gatun.signal.DriverThreads;
import java.util.List;
import java.util.stream.Stream;

/** Device code built ahead of time. This needs NVRTC, and nvJitLink for several sources, but no GPU. */
public final class CudaCode {
    private final String architecture;
    private final CuCompiler.Code code;

    private CudaCode(String architecture, CuCompiler.Code code) {
        this.architecture = architecture;
        this.code = code;
    }

    /**
     * Compiles the sources and links them.
     *
     * @param architecture such as {@code sm_90}
     * @throws dev.gatun.BuildException with the whole log
     */
    public static CudaCode compile(String architecture, Source... sources) {
        if (!architecture.matches("sm_\\d+[a-z]?")) {
            throw new IllegalArgumentException("Expected an architecture such as sm_90, got '" + architecture + "'.");
        }
        List<Unit> units = Recipe.units(Stream.of(sources).map(Recipe::behind).toList(), true);
        return new CudaCode(
                architecture, DriverThreads.call(() -> new CuCompiler(architecture, "").compile(units, false)));
    }

    public String ptx() {
        return code.ptx();
    }

    /** For {@link Context#load(byte[])}. */
    public byte[] cubin() {
        return code.cubin().clone();
    }

    /** The compiler's and the linker's warnings. */
    public String log() {
        return Ptx.withoutStatistics(code.log());
    }

    public List<String> kernelNames() {
        return code.signatures().stream().map(Signature::name).toList();
    }

    @Override
    public String toString() {
        return "CudaCode[" + architecture + ": " + String.join(", ", kernelNames()) + "]";
    }
}
