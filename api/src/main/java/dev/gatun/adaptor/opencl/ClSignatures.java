package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.BuildException;
import dev.gatun.compile.Declarations;
import dev.gatun.compile.Token;
import dev.gatun.compile.Tokens;
import dev.gatun.driver.CType;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Slot.Passing;
import dev.gatun.driver.Unit;
import dev.gatun.info.Codec;
import dev.gatun.status.StatusMapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads kernels' parameters. OpenCL names a typedef without resolving it, so those go back to the compiler. */
final class ClSignatures {
    private static final Pattern BUILT_IN =
            Pattern.compile("(?:atomic_)?(u?char|u?short|u?int|u?long|half|float|double|void|bool)(2|3|4|8|16)?");
    private static final Pattern OBJECT = Pattern.compile("image[123]d(_array|_buffer)?(_msaa)?(_depth)?_t|sampler_t");
    private static final Pattern NOISE = Pattern.compile(
            "\\b(const|volatile|restrict|__(global|local|constant|private|read_only|write_only|read_write))\\b|\\[\\d*]|\\(\\*\\)|\\*$");

    private static final CType NAMELESS = new CType(Scalar.STRUCT, 1, 0, 1);
    private static final String PLACEHOLDER = "gatun_placeholder";

    private ClSignatures() {}

    /** Gives each kernel without parameters one that signatures leave out. */
    static String withPlaceholders(String text) {
        Tokens tokens = new Tokens(text);
        StringBuilder changed = new StringBuilder(text);
        for (Declarations.Declared kernel : Declarations.kernels(tokens, false).reversed()) {
            Token inside = tokens.get(kernel.open() + 1);
            if (kernel.parameters().isEmpty() && (inside.is(")") || inside.is("void"))) {
                changed.replace(
                        inside.start(), inside.is("void") ? inside.end() : inside.start(), "int " + PLACEHOLDER);
            }
        }
        return changed.toString();
    }

    /** With no units, the program is from a binary, and its typedefs stay unknown. */
    static List<Signature> of(ClProgram program, List<Unit> units) {
        Map<String, List<Slot>> kernels = new LinkedHashMap<>();
        for (String name : program.kernelNames()) {
            kernels.put(name, slots(program, name, units));
        }
        // In one unit a name has one meaning, so one probe serves all kernels.
        Map<String, CType> shared = units.size() == 1
                ? ask(program, units, "", kernels.values().stream().flatMap(List::stream))
                : Map.of();
        List<Signature> signatures = new ArrayList<>();
        kernels.forEach((name, slots) -> {
            Map<String, CType> answers = units.size() > 1 ? ask(program, units, name, slots.stream()) : shared;
            signatures.add(new Signature(
                    asWritten(name, units),
                    name,
                    slots.stream().map(slot -> resolve(slot, answers)).toList(),
                    Signature.Shared.NEVER));
        });
        return signatures;
    }

    private static Map<String, CType> ask(ClProgram program, List<Unit> units, String kernel, Stream<Slot> slots) {
        Map<String, Slot> open = new LinkedHashMap<>();
        slots.filter(ClSignatures::needsCompiler).forEach(slot -> open.put(question(slot), slot));
        Map<String, CType> answers = new HashMap<>();
        if (open.isEmpty()) {
            return answers;
        }
        List<String> questions = List.copyOf(open.keySet());
        try {
            long[] codes = ClProbe.evaluate(
                    program.context,
                    units,
                    kernel,
                    open.values().stream().map(Slot::typeName).toList(),
                    questions);
            for (int i = 0; i < codes.length; i++) {
                answers.put(questions.get(i), CType.decode(codes[i]));
            }
        } catch (BuildException e) {
            // One type that has no name outside its parameter list must not cost the others their checks.
            open.forEach((question, slot) -> {
                if (open.size() > 1) {
                    answers.putAll(ask(program, units, kernel, Stream.of(slot)));
                } else if (slot.typeName().matches("(struct|union) .*")) {
                    answers.put(question, NAMELESS);
                }
            });
        }
        return answers;
    }

    /** PoCL's headers rename whatever has the name of a built-in function, such as {@code step}. */
    private static String asWritten(String reported, List<Unit> units) {
        return reported.startsWith("_cl_")
                        && units.stream().noneMatch(unit -> unit.text().contains(reported))
                ? reported.substring("_cl_".length())
                : reported;
    }

    private static boolean needsCompiler(Slot slot) {
        return slot.passing() != Passing.OBJECT
                && slot.type().scalar() == Scalar.UNKNOWN
                && !slot.typeName().equals("unknown");
    }

    /** A pointer's target may be incomplete, and then has no size to ask for. */
    private static String question(Slot slot) {
        return (slot.passing() == Passing.VALUE ? "GATUN_TYPE(" : "GATUN_KIND(") + slot.typeName() + ")";
    }

    private static Slot resolve(Slot slot, Map<String, CType> answers) {
        CType type = needsCompiler(slot) ? answers.get(question(slot)) : null;
        return type == null
                ? slot
                : new Slot(slot.name(), type.name(slot.typeName()), slot.passing(), type, slot.readOnly());
    }

    private static List<Slot> slots(ClProgram program, String name, List<Unit> units) {
        StatusMapping status = program.context.status;
        MemorySegment kernel = program.createKernel(name);
        try {
            List<Slot> slots = new ArrayList<>();
            int count = (int) ClQuery.KERNEL.number(status, kernel, CL_KERNEL_NUM_ARGS());
            if (count > 0 && !tells(kernel, 0, CL_KERNEL_ARG_TYPE_NAME())) {
                return IntStream.range(0, count).mapToObj(i -> tried(kernel, i)).toList();
            }
            for (int i = 0; i < count; i++) {
                slots.add(slot(
                        tells(kernel, i, CL_KERNEL_ARG_NAME())
                                ? asWritten(
                                        Codec.string(ClQuery.ARGUMENT.bytes(status, kernel, i, CL_KERNEL_ARG_NAME())),
                                        units)
                                : "arg" + (i + 1),
                        Codec.string(ClQuery.ARGUMENT.bytes(status, kernel, i, CL_KERNEL_ARG_TYPE_NAME())),
                        Codec.number(ClQuery.ARGUMENT.bytes(status, kernel, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER())),
                        Codec.number(ClQuery.ARGUMENT.bytes(status, kernel, i, CL_KERNEL_ARG_TYPE_QUALIFIER())),
                        Codec.number(ClQuery.ARGUMENT.bytes(status, kernel, i, CL_KERNEL_ARG_ACCESS_QUALIFIER()))));
            }
            slots.removeIf(slot -> slot.name().equals(PLACEHOLDER));
            return slots;
        } finally {
            program.context.release("clReleaseKernel", () -> clReleaseKernel(kernel));
        }
    }

    /**
     * Finds the pointers, for which the driver would take any eight bytes and follow them. Only a pointer takes a null
     * value, and only one to local memory takes it with any size.
     */
    private static Slot tried(MemorySegment kernel, int index) {
        if (clSetKernelArg(kernel, index, Long.BYTES, MemorySegment.NULL) != 0) {
            return Slot.sized(index, 0);
        }
        boolean local = clSetKernelArg(kernel, index, 3, MemorySegment.NULL) == 0;
        return new Slot("arg" + (index + 1), "unknown", local ? Passing.LOCAL : Passing.GLOBAL, CType.UNKNOWN, false);
    }

    /** A binary need not describe its parameters, and SPIR-V may hold their types without their names. */
    private static boolean tells(MemorySegment kernel, int index, int query) {
        try (Arena arena = Arena.ofConfined()) {
            return clGetKernelArgInfo(kernel, index, query, 0, MemorySegment.NULL, arena.allocate(JAVA_LONG))
                    != CL_KERNEL_ARG_INFO_NOT_AVAILABLE();
        }
    }

    private static Slot slot(String name, String reported, long space, long qualifiers, long access) {
        String typeName = NOISE.matcher(reported)
                .replaceAll("")
                .strip()
                .replaceFirst("^unsigned ?(?=char|short|int|long)", "u")
                .replaceFirst("^signed ", "");
        Passing passing;
        if (OBJECT.matcher(typeName).matches()
                || reported.equals("queue_t")
                || (qualifiers & CL_KERNEL_ARG_TYPE_PIPE()) != 0) {
            passing = Passing.OBJECT;
        } else if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE()) {
            passing = Passing.VALUE;
        } else if (space == CL_KERNEL_ARG_ADDRESS_LOCAL()) {
            passing = Passing.LOCAL;
        } else if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT()) {
            passing = Passing.CONSTANT;
        } else { // An image behind a typedef is global too, but no pointer.
            passing = reported.contains("*") ? Passing.GLOBAL : Passing.OBJECT;
        }
        boolean readOnly = passing == Passing.CONSTANT
                || (qualifiers & CL_KERNEL_ARG_TYPE_CONST()) != 0
                || typeName.equals("sampler_t")
                || (typeName.startsWith("image") && access == CL_KERNEL_ARG_ACCESS_READ_ONLY());
        return new Slot(name, typeName, passing, builtIn(typeName), readOnly);
    }

    private static CType builtIn(String typeName) {
        Matcher match = BUILT_IN.matcher(typeName);
        if (!match.matches()) {
            boolean nameless = typeName.contains("(unnamed") || typeName.contains("(anonymous");
            return nameless ? NAMELESS : CType.UNKNOWN;
        }
        Scalar scalar = Scalar.valueOf(match.group(1).toUpperCase(Locale.ROOT));
        int width = match.group(2) == null ? 1 : Integer.parseInt(match.group(2));
        int size = scalar.bytes * (width == 3 ? 4 : width);
        return new CType(scalar, width, size, Math.max(1, size));
    }
}
