package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.BuildException;
import dev.gatun.compile.Declarations;
import dev.gatun.compile.Declarations.Declared;
import dev.gatun.compile.Includes;
import dev.gatun.compile.Tokens;
import dev.gatun.driver.Arguments;
import dev.gatun.driver.CType;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.Placement;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Unit;
import dev.gatun.order.Lifetime;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Asks the device compiler about a program's types, by adding a kernel that writes the answers. An expression may use
 * {@code GATUN_KIND(type)} and, for a complete type, {@code GATUN_TYPE(type)}; both give what {@link CType#decode} reads.
 */
final class ClProbe {
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");
    private static final String MACROS = macros();

    private ClProbe() {}

    /** The expressions are about some types of a kernel, and so go into the unit that defines it. */
    static long[] evaluate(
            ClContext context, List<Unit> units, String kernel, List<String> types, List<String> expressions) {
        StringBuilder probe = new StringBuilder(MACROS);
        // The compiler reported these names after the preprocessor had run, so a later macro must not change them.
        WORD.matcher(String.join(" ", types))
                .results()
                .map(MatchResult::group)
                .distinct()
                .forEach(word -> probe.append("#undef " + word + "\n"));
        probe.append("__kernel void gatun_probe(__global ulong* gatun_out) {\n");
        for (int i = 0; i < expressions.size(); i++) {
            probe.append("gatun_out[" + i + "] = " + expressions.get(i) + ";\n");
        }
        List<String> texts = new ArrayList<>(units.stream().map(Unit::text).toList());
        int home = units.size() == 1 ? 0 : homeOf(kernel, context, units);
        texts.set(home, texts.get(home) + probe + "}\n");
        return run(context, units, texts, expressions.size());
    }

    /** The text tells which unit defines a kernel, unless a macro or a condition has a say. */
    private static int homeOf(String kernel, ClContext context, List<Unit> units) {
        List<Integer> doubtful = new ArrayList<>();
        for (int i = 0; i < units.size(); i++) {
            Tokens tokens = new Tokens(units.get(i).written());
            List<Declared> definitions = Declarations.kernels(tokens, false).stream()
                    .filter(declared -> declared.name().equals(kernel) && declared.body() >= 0)
                    .toList();
            if (definitions.stream()
                    .anyMatch(declared -> !declared.inMacro()
                            && tokens.isUnconditional(declared.open())
                            && !isMacro(tokens, kernel))) {
                return i;
            } else if (!definitions.isEmpty()) {
                doubtful.add(i);
            }
        }
        try {
            // Oclgrind also lists a kernel that a unit only declares, so a unit with a body for it goes first.
            List<Integer> having = unitsByRenaming(kernel, context, units);
            return having.stream()
                    .filter(doubtful::contains)
                    .findFirst()
                    .orElse(having.isEmpty() ? 0 : having.getFirst());
        } catch (BuildException e) { // Once renamed, a kernel that another unit calls does not link.
            if (doubtful.size() == 1) {
                return doubtful.getFirst();
            }
            throw e;
        }
    }

    /** Builds the program with the kernel named after each unit, and sees which names are there. */
    private static List<Integer> unitsByRenaming(String kernel, ClContext context, List<Unit> units) {
        ClProgram renamed = ClProgram.compile(
                context,
                units,
                IntStream.range(0, units.size())
                        .mapToObj(i -> "#define " + kernel + " gatun_unit_" + i + "\n"
                                + units.get(i).text())
                        .toList());
        try {
            List<String> names = renamed.kernelNames();
            return IntStream.range(0, units.size())
                    .filter(i -> names.contains("gatun_unit_" + i))
                    .boxed()
                    .toList();
        } finally {
            renamed.close();
        }
    }

    private static boolean isMacro(Tokens tokens, String name) {
        return IntStream.range(0, tokens.size())
                .anyMatch(i -> tokens.get(i).is("define") && tokens.get(i + 1).is(name));
    }

    private static long[] run(ClContext context, List<Unit> units, List<String> texts, int count) {
        Deque<Runnable> cleanUp = new ArrayDeque<>();
        try (Arena arena = Arena.ofConfined()) {
            ClProgram program = ClProgram.compile(context, units, texts);
            cleanUp.push(program::close);
            ClQueue queue = new ClQueue(context, 0, 0);
            cleanUp.push(queue::close);
            MemorySegment answers = arena.allocate(JAVA_LONG, count);
            ClMemory out = ClMemory.allocate(context, answers.byteSize(), Placement.DEVICE);
            cleanUp.push(out::close);
            Slot slot = new Slot("out", "ulong", Slot.Passing.GLOBAL, CType.UNKNOWN, false);
            NativeKernel.Launcher launcher =
                    new ClLauncher(context, program.createKernel("gatun_probe"), new Slot[] {slot});
            cleanUp.push(launcher::close);

            Arguments arguments = new Arguments(1);
            arguments.words[0] = out.handle();
            arguments.dimensions = 1;
            arguments.global[0] = 1;
            launcher.launch(queue, arguments);
            cleanUp.push(queue::finish);
            context.status.checkWork(
                    clEnqueueReadBuffer(
                            queue.queue, out.buffer, CL_TRUE(), 0, answers.byteSize(), answers, 0, NULL, NULL),
                    "clEnqueueReadBuffer");
            return answers.toArray(JAVA_LONG);
        } finally {
            Lifetime.runAll(List.copyOf(cleanUp));
        }
    }

    private static String macros() {
        StringBuilder macros = new StringBuilder(Includes.lineMark(1, "gatun-probe")).append("""
                #undef signed
                #undef void
                #define GATUN_IS(T, U, code) \\
                    __builtin_types_compatible_p(T, U) || __builtin_types_compatible_p(T, U[]) ? code :
                """);
        StringBuilder all = new StringBuilder();
        for (Scalar scalar : EnumSet.range(Scalar.BOOL, Scalar.DOUBLE)) {
            String name = scalar.cName();
            String condition = scalar == Scalar.DOUBLE
                    ? "defined(cl_khr_fp64)"
                    : scalar == Scalar.HALF ? "defined(cl_khr_fp16)" : "1";
            List<CType> types = (scalar == Scalar.BOOL ? IntStream.of(1) : IntStream.of(1, 2, 3, 4, 8, 16))
                    .mapToObj(width -> new CType(scalar, width, 0, 1))
                    .toList();
            types.forEach(type -> macros.append("#undef " + type.name("") + "\n"));
            macros.append("#if " + condition + "\n");
            if (!condition.equals("1")) {
                macros.append("#pragma OPENCL EXTENSION cl_khr_fp" + Byte.SIZE * scalar.bytes + " : enable\n");
            }
            macros.append("#define GATUN_" + name + "(T)");
            types.forEach(type -> macros.append(" GATUN_IS(T, " + type.name("") + ", " + type.encode() + ")"));
            macros.append("\n#else\n#define GATUN_" + name + "(T)\n#endif\n");
            all.append("GATUN_" + name + "(T) ");
        }
        return macros
                + """
                #define GATUN_KIND(T) (ulong) (%s __builtin_types_compatible_p(T, signed char) ? %d : \\
                    __builtin_types_compatible_p(T, half) ? %d : __builtin_types_compatible_p(T, void) ? %d : %d)
                #define GATUN_TYPE(T) (GATUN_KIND(T) | (ulong) sizeof(T) << 32)
                """.formatted(all, code(Scalar.CHAR), code(Scalar.HALF), code(Scalar.VOID), code(Scalar.STRUCT));
    }

    private static long code(Scalar scalar) {
        return new CType(scalar, 1, 0, 1).encode();
    }
}
