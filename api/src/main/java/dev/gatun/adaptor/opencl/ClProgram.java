package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.BuildException;
import dev.gatun.StatusException;
import dev.gatun.compile.Includes;
import dev.gatun.driver.Compiled;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Unit;
import dev.gatun.info.Codec;
import dev.gatun.order.Lifetime;
import dev.gatun.status.StatusTable;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class ClProgram implements NativeProgram {

    /** NVIDIA says this of every kernel. */
    private static final String NOISE = "\\(\\): Warning: Function \\S+ is a kernel, so overriding noinline.*\\R?";

    final ClContext context;
    final MemorySegment program;
    private final Map<String, ClKernel> kernels = new LinkedHashMap<>();
    private List<Signature> signatures = List.of();
    private List<Unit> units = List.of();
    private String log = "";

    private ClProgram(ClContext context, MemorySegment program) {
        this.context = context;
        this.program = program;
    }

    static ClProgram build(ClContext context, List<Unit> units) {
        return compile(context, units, units.stream().map(Unit::text).toList()).finish(built -> {
            built.units = units;
            built.signatures = ClSignatures.of(built, units);
        });
    }

    /** Builds other texts with the units' options, and asks for no signatures. */
    static ClProgram compile(ClContext context, List<Unit> units, List<String> texts) {
        List<ClProgram> parts = new ArrayList<>();
        if (units.size() == 1) {
            return ofText(context, texts.getFirst())
                    .finish(created -> created.build(options(context, units.getFirst()), texts.getFirst()));
        }
        try (Arena arena = Arena.ofConfined()) {
            for (int i = 0; i < units.size(); i++) {
                ClProgram part = ofText(context, texts.get(i));
                parts.add(part);
                String options = options(context, units.get(i));
                part.settle(
                        "clCompileProgram",
                        clCompileProgram(part.program, 0, NULL, arena.allocateFrom(options), 0, NULL, NULL, NULL, NULL),
                        options,
                        texts.get(i));
            }
            MemorySegment error = arena.allocate(JAVA_INT);
            MemorySegment inputs = arena.allocateFrom(
                    JAVA_LONG, parts.stream().mapToLong(ClProgram::handle).toArray());
            MemorySegment linked =
                    clLinkProgram(context.context, 0, NULL, NULL, parts.size(), inputs, NULL, NULL, error);
            if (linked.address() == 0) {
                throw context.status.buildFailure(
                        error.get(JAVA_INT, 0),
                        "clLinkProgram",
                        "",
                        " The driver gives no log; look for a function that no file defines, or that two do.");
            }
            return new ClProgram(context, linked).finish(created -> {
                created.settle("clLinkProgram", error.get(JAVA_INT, 0), "", "");
                created.log = Stream.concat(parts.stream(), Stream.of(created))
                        .map(ClProgram::log)
                        .collect(Collectors.joining("\n"))
                        .strip();
            });
        } finally {
            parts.forEach(ClProgram::close);
        }
    }

    private static ClProgram ofText(ClContext context, String source) {
        String text = context.device.failsOnKernelsWithoutParameters() ? ClSignatures.withPlaceholders(source) : source;
        return new ClProgram(
                context,
                context.create(
                        "clCreateProgramWithSource",
                        (arena, error) -> clCreateProgramWithSource(
                                context.context,
                                1,
                                arena.allocateFrom(ADDRESS, arena.allocateFrom(text)),
                                NULL,
                                error)));
    }

    static ClProgram load(ClContext context, ClBinary.Content content) {
        byte[] binary = content.code();
        if (binary.length < 20) {
            throw new IllegalArgumentException("These " + binary.length + " bytes are too few for a binary.");
        }
        boolean spirv = ClBinary.isSpirv(binary);
        if (spirv && !context.device.takesSpirv()) {
            throw context.device.traits().lack("SPIR-V", "OpenCL 2.1 with SPIR-V in CL_DEVICE_IL_VERSION");
        }
        MemorySegment program = spirv
                ? context.create(
                        "clCreateProgramWithIL",
                        (arena, error) -> clCreateProgramWithIL(
                                context.context, arena.allocateFrom(JAVA_BYTE, binary), binary.length, error))
                : context.create(
                        "clCreateProgramWithBinary",
                        (arena, error) -> clCreateProgramWithBinary(
                                context.context,
                                1,
                                arena.allocateFrom(ADDRESS, context.device.device),
                                arena.allocateFrom(JAVA_LONG, (long) binary.length),
                                arena.allocateFrom(ADDRESS, arena.allocateFrom(JAVA_BYTE, binary)),
                                NULL,
                                error));
        return new ClProgram(context, program).finish(created -> {
            created.build("-cl-kernel-arg-info", "");
            created.signatures = content.signatures().orElseGet(() -> ClSignatures.of(created, List.of()));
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

    private static String options(ClContext context, Unit unit) {
        List<String> options = new ArrayList<>(unit.options());
        options.add("-cl-kernel-arg-info");
        if (unit.debug()) {
            options.add(context.device.takesDebugOption() ? "-cl-opt-disable -g" : "-cl-opt-disable");
        }
        if (!unit.selfContained()) {
            for (String folder : unit.includeFolders()) {
                options.add(folder.contains(" ") ? "-I \"" + folder + "\"" : "-I " + folder);
            }
        }
        return String.join(" ", options);
    }

    private void build(String options, String text) {
        try (Arena arena = Arena.ofConfined()) {
            settle(
                    "clBuildProgram",
                    clBuildProgram(program, 0, NULL, arena.allocateFrom(options), NULL, NULL),
                    options,
                    text);
        }
    }

    /** Takes the log of a build step, and throws if that failed. */
    private void settle(String call, int code, String options, String text) {
        if (code != 0 && !StatusTable.OPENCL.status(code).name().matches(".*_(PROGRAM_FAILURE|OPTIONS)")) {
            context.status.check(code, call);
        }
        log = inUsersFiles(
                Codec.string(ClQuery.BUILD.bytes(
                                context.status, program, context.device.handle(), CL_PROGRAM_BUILD_LOG()))
                        .replaceAll(NOISE, "")
                        .strip(),
                text);
        if (code != 0) {
            throw context.status.buildFailure(code, call, log, log.isEmpty() ? " The options were: " + options : "");
        }
    }

    /** NVIDIA and Oclgrind count the lines of the whole text, and pay no heed to its {@code #line} marks. */
    private String inUsersFiles(String log, String text) {
        return Pattern.compile((context.device.isOclgrind() ? "input\\.cl" : "<kernel>") + ":(\\d{1,9}):")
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
        try {
            return context.create(
                    "clCreateKernel", (arena, error) -> clCreateKernel(program, arena.allocateFrom(name), error));
        } catch (StatusException e) { // The program lists the name. Oclgrind links a kernel only now.
            throw e.status().code() == CL_INVALID_KERNEL_NAME()
                    ? context.status.buildFailure(
                            e.status().code(),
                            e.call(),
                            log,
                            " Look for a function that " + name + " calls and no file defines.")
                    : e;
        }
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
    public Members members(Signature kernel, int index, List<String> paths) {
        String type = kernel.slots().get(index).typeName();
        List<String> questions = paths.stream()
                .flatMap(path -> path.isEmpty()
                        ? Stream.of("0", "GATUN_TYPE(" + type + ")")
                        : Stream.of(
                                "__builtin_offsetof(" + type + ", " + path + ")",
                                "GATUN_TYPE(__typeof__(((" + type + "*) 0)->" + path + "))"))
                .toList();
        try {
            return Members.of(ClProbe.evaluate(context, units, kernel.symbol(), List.of(type), questions));
        } catch (BuildException e) {
            return Members.failed(e.log());
        }
    }

    @Override
    public Global global(String name) {
        throw new UnsupportedOperationException(
                "OpenCL gives the host no access to a program's variables. Pass a buffer instead.");
    }

    @Override
    public Compiled compiled() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment binary =
                    arena.allocate(ClQuery.PROGRAM.number(context.status, program, CL_PROGRAM_BINARY_SIZES()));
            context.status.check(
                    clGetProgramInfo(
                            program, CL_PROGRAM_BINARIES(), Long.BYTES, arena.allocateFrom(ADDRESS, binary), NULL),
                    "clGetProgramInfo");
            return new Compiled(ClBinary.sealed(binary.toArray(JAVA_BYTE), signatures), log, signatures, false);
        }
    }

    @Override
    public synchronized void close() {
        List<Runnable> steps = new ArrayList<>();
        kernels.values().forEach(kernel -> steps.add(kernel::close));
        steps.add(() -> context.release("clReleaseProgram", () -> clReleaseProgram(program)));
        Lifetime.runAll(steps);
    }
}
