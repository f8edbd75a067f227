package dev.gatun.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.Backend;
import dev.gatun.BuildException;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Diagnostic;
import dev.gatun.Profile;
import dev.gatun.Program;
import dev.gatun.Source;
import dev.gatun.cuda.CudaCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Compiles and links kernel files: for a CUDA architecture with no GPU, or for an OpenCL device.")
final class CompileCommand implements Callable<Integer> {
    enum Emit {
        PTX,
        CUBIN
    }

    @Option(names = "--arch", paramLabel = "sm_90", description = "The CUDA architecture. Without it, the device's.")
    @Nullable
    String architecture;

    @Option(
            names = {"-d", "--device"},
            paramLabel = "ID",
            description = "The device to build for. For OpenCL, -o gets its driver's binary.")
    @Nullable
    String selector;

    @Option(names = "--profile", paramLabel = "debug|release", description = "Default: release.")
    Profile profile = Profile.RELEASE;

    @Option(names = "--emit", paramLabel = "ptx|cubin", description = "Default: ptx.")
    @Nullable
    Emit emit;

    @Option(names = "-o", paramLabel = "FILE", description = "Default: PTX goes to standard output.")
    @Nullable
    Path output;

    @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Defines a macro.")
    List<String> defines = new ArrayList<>();

    @Option(names = "-I", paramLabel = "FOLDER", description = "Where to look for includes.")
    List<String> folders = new ArrayList<>();

    @Parameters(arity = "1..*", paramLabel = "FILE", description = ".cu or .cl files.")
    List<Path> files = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Source[] sources = files.stream().map(this::source).toArray(Source[]::new);
        if (emit == Emit.CUBIN && output == null) {
            throw new IllegalArgumentException("A cubin is binary, so --emit cubin needs -o FILE.");
        }
        for (Path file : files) {
            if (output != null
                    && Files.exists(output)
                    && (Files.isSameFile(file, output)
                            || output.toString().matches("(?si).*\\.(cl|cu|cuh|h|hpp|inc)"))) {
                throw new IllegalArgumentException("-o would overwrite the source " + output + ".");
            }
        }
        try {
            byte[] code = build(sources);
            if (output != null) {
                Files.write(output, code);
            }
            return 0;
        } catch (BuildException e) {
            report(e.log());
            System.err.println("gatun: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
            return Gatun.FAILED;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + output + ": " + e, e);
        }
    }

    private Source source(Path file) {
        Source source = Source.file(file).profile(profile);
        for (String define : defines) {
            source = source.options("-D", define);
        }
        for (String folder : folders) {
            source = source.options("-I", folder);
        }
        return source;
    }

    private byte[] build(Source[] sources) {
        String target = architecture;
        if (target == null) {
            boolean cuda = sources[0].language() == Backend.CUDA;
            if (selector == null
                    && cuda
                    && Device.all().stream().noneMatch(device -> device.backend() == Backend.CUDA)) {
                throw new IllegalArgumentException(
                        "There is no CUDA device to take the architecture from. Add --arch, such as --arch sm_90.");
            }
            Device device = Gatun.device(selector != null ? selector : cuda ? "cuda" : "opencl");
            if (device.backend() == Backend.OPENCL) {
                if (emit != null) {
                    throw new IllegalArgumentException(
                            "--emit is for CUDA, and " + device.id() + " is OpenCL. Add --arch, such as --arch sm_90.");
                }
                try (Context context = Context.open(device)) {
                    Program program = context.link(sources);
                    report(program.log());
                    program.kernels().forEach(System.out::println);
                    return output == null ? new byte[0] : program.binary();
                }
            }
            target = "sm_" + device.version().major() + device.version().minor();
        }
        CudaCode code = CudaCode.compile(target, sources);
        report(code.log());
        byte[] bytes = emit == Emit.CUBIN ? code.cubin() : (code.ptx() + "\n").getBytes(UTF_8);
        if (output == null) {
            System.out.writeBytes(bytes);
            System.out.flush();
        }
        return bytes;
    }

    private static void report(String log) {
        List<Diagnostic> diagnostics = Diagnostic.parse(log);
        (diagnostics.isEmpty() ? log.lines().toList() : diagnostics).forEach(System.err::println);
    }
}
