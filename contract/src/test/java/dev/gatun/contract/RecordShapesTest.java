package dev.gatun.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Program;
import dev.gatun.testing.DeviceTest;
import dev.gatun.types.Length;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import org.junit.jupiter.api.io.TempDir;

/** Random record shapes go through a kernel that copies them member by member, so only a shared layout survives. */
class RecordShapesTest {
    private static final List<String> LEAVES = List.of(
            "boolean", "byte", "char", "short", "int", "long", "float", "double", "Half", "Mode", "Byte3", "Byte16",
            "Short2", "Short8", "Int3", "Int4", "Long2", "Long3", "Float2", "Float3", "Float8", "Double4", "Half2");
    private static final int SHAPES = 24;

    private final SplittableRandom random = new SplittableRandom(2027);

    @DeviceTest
    void randomShapesRoundTrip(Context context, @TempDir Path folder) throws Exception {
        assumeTrue(context.device().supportsDouble(), "needs doubles");
        StringBuilder java = new StringBuilder("import dev.gatun.types.*; enum Mode { A, B, C }\n");
        for (int shape = 0; shape < SHAPES; shape++) {
            StringJoiner components = new StringJoiner(", ", "record R" + shape + "(", ") {}\n");
            for (int i = random.nextInt(1, 7); i > 0; i--) {
                String type = shape > 0 && random.nextInt(5) == 0
                        ? "R" + random.nextInt(Math.min(shape, 6))
                        : LEAVES.get(random.nextInt(LEAVES.size()));
                components.add((random.nextInt(4) == 0 ? "@Length(" + random.nextInt(1, 4) + ") " + type + "[]" : type)
                        + " m" + i);
            }
            java.append(components);
        }
        Path file = Files.writeString(folder.resolve("Shapes.java"), java);
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", file.toString()))
                .isZero();

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Class<?>[] types = new Class<?>[SHAPES];
            StringBuilder kernels = new StringBuilder();
            for (int shape = 0; shape < SHAPES; shape++) {
                types[shape] = loader.loadClass("R" + shape);
                kernels.append("KERNEL k%d(GLOBAL R%1$d* in, GLOBAL R%1$d* out) { in += INDEX; out += INDEX;\n"
                        .formatted(shape));
                paths(types[shape], "").forEach(path -> kernels.append("(*out)%s = (*in)%1$s;\n".formatted(path)));
                kernels.append("}\n");
            }
            Program program =
                    context.compile(RecordTest.own(context, kernels.toString()).declaring(types));
            for (int shape = 0; shape < SHAPES; shape++) {
                Object[] values = (Object[]) array(types[shape], 5);
                DeviceBuffer<?> out = context.allocate(values.getClass(), values.length);
                program.kernel("k" + shape).launch(Grid.of(values.length), context.upload(values), out);
                assertThat(out.toArray())
                        .as("R%d of%n%s", shape, java)
                        .usingRecursiveComparison()
                        .isEqualTo(values);
            }
        }
    }

    private static List<String> paths(Class<?> type, String path) {
        if (!type.getName().matches("R\\d+")) {
            return List.of(path);
        }
        List<String> paths = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            Length length = component.getAnnotation(Length.class);
            for (int i = 0; i < (length == null ? 1 : length.value()); i++) {
                String member = path + "." + component.getName();
                paths.addAll(
                        length == null
                                ? paths(component.getType(), member)
                                : paths(component.getType().getComponentType(), member + "[" + i + "]"));
            }
        }
        return paths;
    }

    private Object array(Class<?> element, int length) throws Exception {
        Object array = Array.newInstance(element, length);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, value(element));
        }
        return array;
    }

    private Object value(Class<?> type) throws Exception {
        if (type.isRecord()) {
            List<Object> values = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                Length length = component.getAnnotation(Length.class);
                values.add(
                        length == null
                                ? value(component.getType())
                                : array(component.getType().getComponentType(), length.value()));
            }
            Constructor<?> canonical = type.getDeclaredConstructors()[0];
            canonical.setAccessible(true);
            return canonical.newInstance(values.toArray());
        }
        return switch (type.getName()) {
            case "boolean" -> random.nextBoolean();
            case "byte" -> (byte) random.nextInt();
            case "char" -> (char) random.nextInt();
            case "short" -> (short) random.nextInt();
            case "int" -> random.nextInt();
            case "long" -> random.nextLong();
            case "float" -> random.nextFloat();
            case "double" -> random.nextDouble();
            default -> type.getEnumConstants()[random.nextInt(3)];
        };
    }
}
