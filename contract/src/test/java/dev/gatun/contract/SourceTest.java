package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gatun.BuildException;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Diagnostic;
import dev.gatun.Grid;
import dev.gatun.Source;
import dev.gatun.testing.DeviceTest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceTest {
    private static final String ANSWER = "__kernel void k(__global int* out) { *out = ANSWER; }";

    private static int answer(Context context, Source source) {
        DeviceBuffer<int[]> out = context.allocate(int[].class, 1);
        context.compile(source).kernel("k").launch(Grid.of(1), out);
        return out.toArray()[0];
    }

    @DeviceTest
    void aFailedBuildNamesTheUsersFileAndLine(Context context, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("unused.h"), "\n".repeat(50));
        Files.writeString(folder.resolve("helper.h"), "\nint helper(void) { return in_header; }\n");
        Path main = Files.writeString(folder.resolve("main.cl"), """
                #if 0
                #include "unused.h"
                #endif
                #include "helper.h"
                __kernel void k(__global int* out) {
                    *out = in_main;
                }""");
        BuildException failure = catchThrowableOfType(
                BuildException.class, () -> context.compile(Source.file(main).define("A", 1)));
        assertThat(failure.getMessage())
                .contains(failure.log(), context.device().id());
        assertThat(failure.diagnostics())
                .filteredOn(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                .extracting(error -> error.file() + ":" + error.line() + ":" + error.column())
                .containsExactly(folder.resolve("helper.h") + ":2:27", main + ":6:12");
    }

    @DeviceTest
    void buildsFilesAsPeopleSaveThem(Context context, @TempDir Path temporary) throws IOException {
        Path folder = Files.createDirectory(temporary.resolve("my \"odd\" -D dir's $x"));
        Files.write(folder.resolve("bom.h"), "\uFEFF#define A \\\r\n  40 // no final newline".getBytes(UTF_8));
        Files.write(folder.resolve("latin.h"), "/* caf\u00e9 */\r#define B 2\r".getBytes(ISO_8859_1));
        String text = "\uFEFF#include \"bom.h\" // one\r\n#include <latin.h>\r\n#define ANSWER A + B\r\n" + ANSWER;
        assertThat(answer(context, Source.file(Files.writeString(folder.resolve("Main.CL"), text))))
                .isEqualTo(42);
        assertThat(answer(context, Source.opencl(text).options("-I", folder.toString())))
                .isEqualTo(42);
    }

    @DeviceTest
    void aChangedHeaderIsNeverStale(Context context, @TempDir Path folder) throws IOException {
        Files.createDirectory(folder.resolve("sub"));
        Files.writeString(folder.resolve("sub/outer.h"), "#include \"../inner.h\"");
        Path main = Files.writeString(folder.resolve("main.cl"), "#include \"sub/outer.h\"\n" + ANSWER);
        for (int value : new int[] {1, 2, 1}) {
            Files.writeString(folder.resolve("inner.h"), "#define ANSWER " + value);
            assertThat(answer(context, Source.file(main))).isEqualTo(value);
        }
    }

    @DeviceTest
    void followsGuardsAndStopsAtCycles(Context context) {
        Source source = Source.opencl(
                        "#include \"a.h\"\n#include \"b.h\"\n#include \"a.h\"\n#define ANSWER a() + b()\n" + ANSWER)
                .header("a.h", "#pragma once\n#include \"b.h\"\nint a(void) { return 1; }")
                .header("b.h", "#ifndef B\n#define B\n#include \"a.h\"\nint b(void) { return 2; }\n#endif");
        assertThat(answer(context, source)).isEqualTo(3);
        assertThatThrownBy(
                        () -> context.compile(Source.opencl("#include \"c.h\"").header("c.h", "#include \"c.h\"")))
                .isInstanceOf(BuildException.class)
                .hasMessageContaining("cycle");
    }

    @DeviceTest
    void resourcesIncludeTheirNeighboursAndSurviveSerialization(Context context) throws Exception {
        Source source = Source.resource(SourceTest.class, "answer.cl").define("EXTRA", 2);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(source);
        }
        Source copy = (Source) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(copy).isEqualTo(source);
        assertThat(answer(context, copy)).isEqualTo(42);
    }

    @DeviceTest
    void definesArriveBitForBit(Context context) {
        float nan = Float.intBitsToFloat(0x7fc12345);
        Source source = Source.opencl("""
                        __kernel void k(__global float* f, __global long* n) {
                            f[0] = A; f[1] = 1 -B; f[2] = C; f[3] = D; f[4] = E;
                            n[0] = F; n[1] = sizeof(G); n[2] = H; n[3] = I(3); n[4] = sizeof(J);
                        }""")
                .define("A", 0.1f)
                .define("B", -1.5f)
                .define("C", Float.NEGATIVE_INFINITY)
                .define("D", nan)
                .define("E", -0f)
                .define("F", Long.MIN_VALUE)
                .define("G", Integer.MIN_VALUE)
                .define("I(x)", "x * x")
                .define("J", 1L)
                .define("UNUSED", "-cl-no-such-option \"a b\"")
                .options("-DH=2 + 3");
        DeviceBuffer<int[]> floats = context.allocate(int[].class, 5);
        DeviceBuffer<long[]> longs = context.allocate(long[].class, 5);
        context.compile(source).kernel("k").launch(Grid.of(1), floats.reinterpret(float[].class), longs);
        assertThat(floats.toArray())
                .isEqualTo(Stream.of(0.1f, 2.5f, Float.NEGATIVE_INFINITY, nan, -0f)
                        .mapToInt(Float::floatToRawIntBits)
                        .toArray());
        assertThat(longs.toArray()).containsExactly(Long.MIN_VALUE, 4, 5, 9, 8);
    }

    @DeviceTest
    void anUnknownOptionFailsTheBuild(Context context) {
        assertThatThrownBy(() -> context.compile(BASICS.options("--no-such-option")))
                .isInstanceOf(BuildException.class)
                .hasMessageContaining("no-such-option");
    }

    @Test
    void refusesTextThatWouldNotStayText(@TempDir Path folder) throws IOException {
        for (String value : List.of("1\n#error", "1 \\", "1 /*", "1\r2")) {
            assertThatIllegalArgumentException().isThrownBy(() -> BASICS.define("A", value));
        }
        assertThatIllegalArgumentException().isThrownBy(() -> BASICS.define("A B", 1));
        assertThatIllegalArgumentException().isThrownBy(() -> BASICS.options("-DA=1 -DB=2"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Source.file(folder.resolve("kernel.txt")))
                .withMessageContaining(".cl or .cu");
        assertThatThrownBy(() -> Source.file(folder.resolve("missing.cl"))).hasMessageContaining("no source file");
        Path wide = Files.writeString(folder.resolve("wide.cl"), ANSWER, java.nio.charset.StandardCharsets.UTF_16);
        assertThatIllegalArgumentException().isThrownBy(() -> Source.file(wide)).withMessageContaining("UTF-8");
    }

    @DeviceTest
    void aDecimalCommaLocaleChangesNoNumber(Context context) {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            assertThat(answer(
                            context,
                            Source.opencl("#define ANSWER (int) (A * B)\n" + ANSWER)
                                    .define("A", 10.5f)
                                    .define("B", 4.0f)))
                    .isEqualTo(42);
        } finally {
            Locale.setDefault(before);
        }
    }

    @DeviceTest
    void thePreprocessorSeesHeadersAsItWouldFiles(Context context) {
        DeviceBuffer<int[]> out = context.allocate(int[].class, 3);
        context.compile(Source.opencl("""
                    __kernel void k(__global int* out) {
                    #if __has_include("absent.h")
                        out[0] = 1;
                    #elif __has_include("twice.h")
                        out[0] = 2;
                    #endif
                    #include "twice.h"
                    #include "twice.h"
                    #include "once.h"
                    #include "once.h"
                    }""")
                        .header("twice.h", "#ifdef UNDEFINED\n#pragma once\n#endif\nout[1]++;")
                        .header("once.h", "#ifndef UNDEFINED\n#pragma once\n#endif\nout[2]++;"))
                .kernel("k")
                .launch(Grid.of(1), out);
        assertThat(out.toArray()).containsExactly(2, 2, 1);
    }
}
