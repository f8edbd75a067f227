package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.compile.Includes;
import dev.gatun.driver.Compiled;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Unit;
import dev.gatun.info.Codec;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class ClProgram implements NativeProgram {
    final ClContext context;
    final MemorySegment program;
    private final Map<String, ClKernel> kernels = new LinkedHashMap<>();
    private List<Signature> signatures = List.of();
    private String log = "";

    private ClProgram(ClContext context, MemorySegment program) {
        this.context = context;
        this.program = program;
    }

    static ClProgram build(ClContext context, Unit unit) {
        return compile(context, unit, unit.text()).finish(built -> built.signatures = ClSignatures.of(built, unit));
    }

    /** Builds other text with a unit's options, and asks for no signatures. */
    static ClProgram compile(ClContext context, Unit unit, String text) {
        MemorySegment program = context.create(
                "clCreateProgramWithSource",
                (arena, error) -> clCreateProgramWithSource(
                        context.context, 1, arena.allocateFrom(ADDRESS, arena.allocateFrom(text)), NULL, error));
        return new ClProgram(context, program).finish(created -> created.build(options(unit), text));
    }

    static ClProgram load(ClContext context, Unit unit, Compiled compiled) {
        MemorySegment program = context.create(
                "clCreateProgramWithBinary",
                (arena, error) -> clCreateProgramWithBinary(
                        context.context,
                        1,
                        arena.allocateFrom(ADDRESS, context.device.device),
                        arena.allocateFrom(JAVA_LONG, (long) compiled.binary().length),
                        arena.allocateFrom(ADDRESS, arena.allocateFrom(JAVA_BYTE, compiled.binary())),
                        NULL,
                        error));
        return new ClProgram(context, program).finish(created -> {
            created.build(options(unit), "");
            created.log = compiled.log();
            created.signatures = compiled.signatures();
        });
    }

    /** Runs a step of making the program, and leaves nothing behind if it fails. */
    private ClProgram finish(Consumer<ClProgram> step) {
        try {
            step.accept(this);
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static String options(Unit unit) {
        List<String> options = new ArrayList<>(unit.options());
        options.add("-cl-kernel-arg-info");
        if (!unit.selfContained()) {
            for (String folder : unit.includeFolders()) {
                options.add(folder.contains(" ") ? "-I \"" + folder + "\"" : "-I " + folder);
            }
        }
        return String.join(" ", options);
    }

    private void build(String options, String text) {
        int code;
        try (Arena arena = Arena.ofConfined()) {
            code = clBuildProgram(program, 0, NULL, arena.allocateFrom(options), NULL, NULL);
        }
        log = Codec.string(
                ClQuery.BUILD.bytes(context.status, program, context.device.handle(), CL_PROGRAM_BUILD_LOG()));
        log = inUsersFiles(log.strip(), text);
        if (code == CL_BUILD_PROGRAM_FAILURE() || code == CL_INVALID_BUILD_OPTIONS()) {
            throw context.status.buildFailure(
                    code, "clBuildProgram", log, log.isEmpty() ? " The options were: " + options : "");
        }
        context.status.check(code, "clBuildProgram");
    }

    /** NVIDIA's compiler counts the lines of the whole text, and pays no heed to its {@code #line} marks. */
    private static String inUsersFiles(String log, String text) {
        return Pattern.compile("<kernel>:(\\d{1,9}):")
                .matcher(log)
                .replaceAll(place ->
                        Matcher.quoteReplacement(Includes.origin(text, Integer.parseInt(place.group(1))) + ":"));
    }

    List<String> kernelNames() {
        return Arrays.stream(ClQuery.PROGRAM
                        .text(context.status, program, CL_PROGRAM_KERNEL_NAMES())
                        .split(";"))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    MemorySegment createKernel(String name) {
        return context.create(
                "clCreateKernel", (arena, error) -> clCreateKernel(program, arena.allocateFrom(name), error));
    }

    @Override
    public synchronized NativeKernel kernel(Signature signature) {
        return kernels.computeIfAbsent(signature.symbol(), name -> new ClKernel(this, name, signature.slots()));
    }

    @Override
    public long handle() {
        return program.address();
    }

    @Override
    public String log() {
        return log;
    }

    @Override
    public List<Signature> signatures() {
        return signatures;
    }

    @Override
    public byte[] binary() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment binary =
                    arena.allocate(ClQuery.PROGRAM.number(context.status, program, CL_PROGRAM_BINARY_SIZES()));
            context.status.check(
                    clGetProgramInfo(
                            program, CL_PROGRAM_BINARIES(), Long.BYTES, arena.allocateFrom(ADDRESS, binary), NULL),
                    "clGetProgramInfo");
            return binary.toArray(JAVA_BYTE);
        }
    }

    @Override
    public synchronized void close() {
        kernels.values().forEach(ClKernel::close);
        context.status.checkRelease(clReleaseProgram(program), "clReleaseProgram");
    }
}
