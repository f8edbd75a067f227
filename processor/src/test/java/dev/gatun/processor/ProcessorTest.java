package dev.gatun.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.compile.Recipe;
import dev.gatun.compile.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessorTest {
    private static final String OPENCL = """
            /* __kernel void commented(int n) {} */
            #include "types.h"
            __kernel __attribute__((reqd_work_group_size(8, 1, 1)))
            void saxpy(count n, const float a, input restrict x, __global real y[]) {}
            kernel void tile(local float* scratch, global Pair* pairs, float4 v) {}
            #ifdef WIDE
            typedef double maybe;
            #else
            typedef float maybe;
            #endif
            __kernel void open(maybe m) {}
            """;
    private static final String CUDA = """
            __global__ void scale(float* x, int n) {}
            __global__ void scale(float* x, long long n) {}
            namespace ops { __global__ void scale(double* x, unsigned n) {} }
            """;

    @TempDir
    Path folder;

    /** The errors, each as its line and message. The members start on line 2. */
    private List<String> errors(String file, String members) throws IOException {
        return compile("@Kernels(\"" + file + "\") interface Api {\n" + members + "}");
    }

    private List<String> compile(String text) throws IOException {
        Path inPackage = Files.createDirectories(folder.resolve("app"));
        Files.writeString(inPackage.resolve("k.cl"), "\uFEFF" + OPENCL.replace("\n", "\r\n"));
        Files.writeString(inPackage.resolve("k.cu"), CUDA);
        Files.writeString(inPackage.resolve("macro.cl"), "#define MAKE(n) __kernel void n() {}\nMAKE(made)");
        Files.writeString(
                inPackage.resolve("types.h"),
                "typedef unsigned int count; typedef float real; typedef __global const real* input; typedef struct { int a; } Pair;");
        Path source = Files.writeString(
                inPackage.resolve("Api.java"),
                "package app; import dev.gatun.*; import dev.gatun.types.*; " + text + " record Pair(int a) {}");
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
            String out = Files.createTempDirectory(folder, "out").toString();
            JavaCompiler.CompilationTask task =
                    javac.getTask(null, files, found, List.of("-d", out), null, files.getJavaFileObjects(source));
            task.setProcessors(List.of(new KernelsProcessor()));
            task.call();
        }
        return found.getDiagnostics().stream()
                .map(each -> each.getLineNumber() + ": "
                        + each.getMessage(Locale.ROOT).replaceAll("\\R *", " "))
                .toList();
    }

    @Test
    void acceptsWhatMatchesAndWhatOnlyTheDeviceCanTell() throws IOException {
        assertThat(errors("k.cl", """
                        void saxpy(Grid grid, int n, float a, DeviceBuffer<float[]> x, DeviceBuffer<?> y);
                        Event saxpy(CommandQueue queue, Grid grid, short n, float a, DeviceBuffer<float[]> x, DeviceBuffer<float[]> y);
                        void tile(Grid grid, LocalMemory scratch, DeviceBuffer<Pair[]> pairs, Float4 v);
                        void open(Grid program, double m);
                        default void open(Grid grid) { open(grid, 1); }
                        void close();
                        """)).isEmpty();
        assertThat(errors("macro.cl", "void made(Grid grid);")).isEmpty();
        assertThat(errors("k.cu", "void scale(Grid grid, DeviceBuffer<double[]> x, int n, LocalMemory shared);"))
                .isEmpty();
    }

    @Test
    void putsAWrongTypeOnItsParameter() throws IOException {
        assertThat(errors(
                        "k.cl",
                        "void saxpy(Grid grid, int n,\ndouble a, DeviceBuffer<float[]> x, DeviceBuffer<float[]> y);"))
                .containsExactly(
                        "3: saxpy matches no kernel. app/k.cl:4: saxpy(uint n, float a, const float* x, float* y): argument 2 'a' needs float, got double.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            void saxpy(Grid g, int n);                         | too few arguments: it takes 4 arguments, got 1.
            void open(Grid g, float m, int extra);             | too many arguments: it takes 1 argument, got 2.
            void saxpy(Grid g, long n, float a, DeviceBuffer<?> x, DeviceBuffer<?> y);       | 'n' needs uint, got long.
            void saxpy(Grid g, int n, float a, DeviceBuffer<int[]> x, DeviceBuffer<?> y);    | needs a buffer of float, got DeviceBuffer<int[]>.
            void tile(Grid g, LocalMemory s, DeviceBuffer<float[]> p, Float4 v);             | needs a buffer of Pair
            void tile(Grid g, LocalMemory s, DeviceBuffer<?> p, Float2 v);                   | needs float4, got Float2.
            void saxby(Grid g);                                | app/k.cl has no kernel 'saxby'. The nearest is 'saxpy' at app/k.cl:4.
            void commented(Grid g, int n);                     | has no kernel 'commented'
            float open(Grid g, float m);                       | must return void or Event, not float
            void open(float m);                                | must take a Grid first
            <T> void open(Grid g, float m);                    | cannot be generic
            void open(Grid g, String m);                       | cannot take a java.lang.String
            static void open(Grid g, float m) {}               | kernel at app/k.cl:11: it cannot be default, static or private.
            """)
    void saysWhatIsWrong(String method, String message) throws IOException {
        assertThat(errors("k.cl", method))
                .singleElement()
                .asString()
                .startsWith("2: ")
                .contains(message);
    }

    @Test
    void goesThroughEachOverload() throws IOException {
        assertThat(errors("k.cu", "void scale(Grid g, DeviceBuffer<float[]> x, int n);"))
                .isEmpty();
        assertThat(errors("k.cu", "void scale(Grid g, DeviceBuffer<float[]> x, short n);"))
                .singleElement()
                .asString()
                .contains("more than one kernel", "app/k.cu:1", "app/k.cu:2")
                .doesNotContain("k.cu:3");
        assertThat(errors("k.cu", "void scale(Grid g, DeviceBuffer<float[]> x, float n);"))
                .singleElement()
                .asString()
                .contains(
                        "k.cu:1: scale(float* x, int n): argument 2",
                        "k.cu:2: ",
                        "k.cu:3: ops::scale(double* x, uint n): argument 1");
    }

    @Test
    void refusesWhatCannotBeImplemented() throws IOException {
        assertThat(errors("gone.cl", "")).singleElement().asString().contains("There is no app/gone.cl");
        assertThat(errors("k.c", "")).singleElement().asString().contains("takes a .cl file");
        assertThat(compile("@Kernels(\"k.cl\") class Api {}"))
                .singleElement()
                .asString()
                .contains("needs an interface");
    }

    @Test
    @Timeout(120)
    void theReaderSurvivesMangledText() {
        String[] pieces = (OPENCL + CUDA
                        + " typedef using = struct { } ( ) [ ] < > >> \" ' \\ # /* // R\"( , ; template namespace __global__ kernel")
                .split("(?<=\\W)");
        SplittableRandom random = new SplittableRandom(5);
        int read = 0;
        for (int round = 0; round < 20_000; round++) {
            List<String> text = new ArrayList<>(List.of(pieces).subList(0, random.nextInt(pieces.length)));
            for (int edits = random.nextInt(12); edits > 0 && !text.isEmpty(); edits--) {
                text.set(
                        random.nextInt(text.size()), random.nextBoolean() ? "" : pieces[random.nextInt(pieces.length)]);
            }
            boolean cuda = round % 2 == 0;
            Recipe recipe = Recipe.of(new Text(cuda ? "/k.cu" : "/k.cl", "", String.join("", text)), cuda);
            read += new KernelFile(recipe.unit(cuda)).kernels().size();
            assertThat(recipe.unit(true).text()).isNotEmpty();
        }
        assertThat(read).isGreaterThan(5000);
    }

    @Test
    void implementsMethodsThatComeFromGenericOrSeveralInterfaces() throws IOException {
        String parents = """
            interface Typed<A> { void scale(Grid grid, DeviceBuffer<A> x, int n); }
            interface Twin { void scale(Grid grid, DeviceBuffer<float[]> x, int n); }
            """;
        assertThat(compile(parents + "@Kernels(\"k.cu\") interface Api extends Typed<float[]>, Twin {}"))
                .isEmpty();
        assertThat(compile(parents + "@Kernels(\"k.cu\") interface Api extends Typed<long[]> {}"))
                .singleElement()
                .asString()
                .contains("scale");
    }
}
