package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.compile.Declarations;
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
import java.util.stream.IntStream;

/**
 * Asks the device compiler about a program's types, by adding a kernel that writes the answers. An expression may use
 * {@code GATUN_KIND(type)} and, for a complete type, {@code GATUN_TYPE(type)}; both give what {@link CType#decode} reads.
 */
final class ClProbe {
    private static final String MACROS = macros();

    private ClProbe() {}

    /** The expressions are about the types of a kernel, and so go into the unit that defines it. */
    static long[] evaluate(ClContext context, List<Unit> units, String kernel, List<String> expressions) {
        List<String> texts = new ArrayList<>(units.stream().map(Unit::text).toList());
        int home = IntStream.range(0, units.size())
                .filter(i -> units.size() == 1
                        || Declarations.kernels(new Tokens(texts.get(i)), false).stream()
                                .anyMatch(declared -> declared.name().equals(kernel) && declared.body() >= 0))
                .findFirst()
                .orElse(0);
        StringBuilder text = new StringBuilder(texts.get(home)).append(MACROS);
        text.append("__kernel void gatun_probe(__global ulong* gatun_out) {\n");
        for (int i = 0; i < expressions.size(); i++) {
            text.append("gatun_out[" + i + "] = " + expressions.get(i) + ";\n");
        }
        Deque<Runnable> cleanUp = new ArrayDeque<>();
        try (Arena arena = Arena.ofConfined()) {
            texts.set(home, text + "}\n");
            ClProgram program = ClProgram.compile(context, units, texts);
            cleanUp.push(program::close);
            ClQueue queue = new ClQueue(context, 0, 0);
            cleanUp.push(queue::close);
            MemorySegment answers = arena.allocate(JAVA_LONG, expressions.size());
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
                #undef int
                #undef long
                #undef half
                #undef float
                #undef double
                #define GATUN_IS(T, U, code) \\
                    __builtin_types_compatible_p(T, U) || __builtin_types_compatible_p(T, U[]) ? code :
                """);
        StringBuilder all = new StringBuilder();
        for (Scalar scalar : EnumSet.range(Scalar.BOOL, Scalar.DOUBLE)) {
            String name = scalar.cName();
            String condition = scalar == Scalar.DOUBLE
                    ? "defined(cl_khr_fp64)"
                    : scalar == Scalar.HALF ? "defined(cl_khr_fp16)" : "1";
            macros.append("#if " + condition + "\n");
            if (!condition.equals("1")) {
                macros.append("#pragma OPENCL EXTENSION cl_khr_fp" + Byte.SIZE * scalar.bytes + " : enable\n");
            }
            macros.append("#define GATUN_" + name + "(T)");
            for (int width : scalar == Scalar.BOOL ? new int[] {1} : new int[] {1, 2, 3, 4, 8, 16}) {
                macros.append(
                        " GATUN_IS(T, " + new CType(scalar, width, 0, 1).name("") + ", " + code(scalar, width) + ")");
            }
            macros.append("\n#else\n#define GATUN_" + name + "(T)\n#endif\n");
            all.append("GATUN_" + name + "(T) ");
        }
        return macros
                + """
                #define GATUN_KIND(T) (ulong) (%s __builtin_types_compatible_p(T, signed char) ? %d : \\
                    __builtin_types_compatible_p(T, half) ? %d : __builtin_types_compatible_p(T, void) ? %d : %d)
                #define GATUN_TYPE(T) (GATUN_KIND(T) | (ulong) sizeof(T) << 32)
                """.formatted(
                        all, code(Scalar.CHAR, 1), code(Scalar.HALF, 1), code(Scalar.VOID, 1), code(Scalar.STRUCT, 1));
    }

    private static long code(Scalar scalar, int width) {
        return new CType(scalar, width, 0, 1).encode();
    }
}
