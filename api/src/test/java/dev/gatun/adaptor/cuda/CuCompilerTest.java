package dev.gatun.adaptor.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.BuildException;
import dev.gatun.Diagnostic;
import dev.gatun.bindings.NativeLibrary;
import dev.gatun.compile.Recipe;
import dev.gatun.compile.Text;
import dev.gatun.driver.CType;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Unit;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** NVRTC needs no GPU, so signatures and the portable subset are checked on any machine. */
class CuCompilerTest {
    @BeforeAll
    static void needsNvrtc() {
        assumeTrue(NativeLibrary.NVRTC.isAvailable(), "needs NVRTC");
    }

    private static CuCompiler.Code compile(String name, String text) {
        return new CuCompiler("sm_80", "cuda:0")
                .compile(
                        List.of(Recipe.of(new Text(name, "", text), name.endsWith(".cu"))
                                .unit(true)),
                        true);
    }

    private static List<String> signatures(String name, String text) {
        CuCompiler.Code compiled = compile(name, text);
        assertThat(Ptx.withoutStatistics(compiled.log())).isEmpty();
        return compiled.signatures().stream().map(Signature::toString).toList();
    }

    @Test
    void resolvesTypedefsEnumsAndToolkitTypes() {
        assertThat(signatures("a.cu", """
                        #include <cuda_fp16.h>
                        using real = double;
                        enum class Mode : unsigned char { A };
                        struct Opaque;
                        struct Pair { int a, b; };
                        extern "C" __global__ void __launch_bounds__(128) k(const real* __restrict__ x, size_t n, Mode m,
                                __half* h, float3 v, Pair p, Opaque* o, void* any, float** rows, volatile int* flag) {}
                        """))
                .containsExactly(
                        "k(const double* x, ulong n, uchar m, half* h, float3 v, Pair p, Opaque* o, void* any, float** rows, int* flag)");
    }

    @Test
    void declaresTexturesHoweverTheTextNamesThem() {
        assertThat(signatures("a.cu", """
                        #define JOIN(a, b) a##b
                        __global__ void k(float* x, unsigned long long t) { *x = JOIN(tex, 1D)<float>(t, 0); }
                        """)).containsExactly("k(float* x, ulong t)");
    }

    @Test
    void toolkitHeadersFindTheirNeighbours() {
        assertThat(signatures("a.cu", """
                        #include <cooperative_groups.h>
                        extern "C" __global__ void k(int* x) { cooperative_groups::this_grid().sync(); }
                        """)).containsExactly("k(int* x)");
    }

    @Test
    void theWorkingFolderIsNoIncludePath() {
        assertThat(Path.of("pom.xml")).exists();
        assertThat(catchThrowableOfType(BuildException.class, () -> compile("a.cu", "#include \"pom.xml\"\n")))
                .hasMessageContaining("cannot open source file \"pom.xml\"")
                .hasMessageContaining("compilation of \"a.cu\"");
    }

    @Test
    void findsKernelsThatTheTextDoesNotShow() {
        assertThat(signatures("a.cu", """
                        #define MAKE(T) extern "C" __global__ void fill_##T(T* out) { *out = 1; }
                        MAKE(int) MAKE(float)
                        #if 0
                        __global__ void gone(int x) {}
                        #endif
                        namespace a { namespace b { __global__ void inner(short s) {} } }
                        """))
                .containsExactlyInAnyOrder("fill_int(int* arg1)", "fill_float(float* arg1)", "a::b::inner(short s)");
    }

    @Test
    void aKernelNamedThroughAMacroGoesByItsExpansion() {
        assertThat(signatures("a.cu", "#define NAME real\nnamespace n { __global__ void NAME(int a) {} }"))
                .containsExactly("n::real(int a)");
        assertThat(signatures("a.cl", "#define NAME real\n__kernel void NAME(int a) {}"))
                .containsExactly("real(int a)");
    }

    @Test
    void tellsThePlaceAndTypeOfAnArraysElement() {
        Unit unit = Recipe.of(
                        new Text("a.cu", "", "struct V { char c[3]; }; struct P { int n; float w[2]; V v[2]; };"), true)
                .unit(true);
        String question =
                "&gatun_answer<gatun_probe::numbers<__INTADDR__(&((P*) 0)->v[0]), gatun_code<decltype(((P*) 0)->w[0])>::code, gatun_code<decltype(((P*) 0)->v[0])>::code>>";
        assertThat(CuSignatures.numbers(new CuCompiler("sm_80", "cuda:0")
                        .lower(List.of(unit), any -> List.of(question))
                        .get(question)))
                .containsExactly(
                        12, new CType(Scalar.FLOAT, 1, 4, 4).encode(), new CType(Scalar.STRUCT, 1, 3, 1).encode());
    }

    @Test
    void tellsOverloadsApart() {
        assertThat(compile("a.cu", "__global__ void k(float* x) {} __global__ void k(const int* x, int n) {}")
                        .signatures())
                .extracting(signature -> signature.name() + " is " + signature)
                .containsExactlyInAnyOrder("k(float*) is k(float* x)", "k(int*, int) is k(const int* x, int n)");
    }

    @Test
    void conditionsCostNoKernelItsName() {
        assertThat(compile("a.cu", """
#ifdef FAST
__global__ void k(float* x) {}
__global__ void gone() {}
#else
__global__ void k(float* x) {}
#endif
__global__ void two(int n) {}
__global__ void two(float a) {}
""").signatures())
                .map(Signature::name)
                .containsExactlyInAnyOrder("k", "two(int)", "two(float)");
    }

    @Test
    void describesLinkedKernelsEvenBehindMacros() {
        List<Unit> units = Stream.of(
                        "__device__ int f(int x) { return x; } __global__ void a(short* s) { *s = f(1); }",
                        "#define K(n) __global__ void n(float* x)\n__device__ int f(int); K(b) { *x = f(2); }")
                .map(text -> Recipe.of(new Text("a.cu", "", text), true).unit(true))
                .toList();
        assertThat(new CuCompiler("sm_80", "").compile(units, true).signatures())
                .map(Signature::toString)
                .containsExactlyInAnyOrder("a(short* s)", "b(float* arg1)");
    }

    @Test
    void seesOnlyTheUsersGlobals() {
        String own = compile("a.cu", "__global__ void k(float* x) { printf(\"%f\", sinf(*x)); }")
                .ptx();
        assertThat(Ptx.hasGlobals(own)).as(own).isFalse();
        assertThat(Ptx.hasGlobals(compile("a.cu", "__constant__ int c; __global__ void k(int* x) { *x = c; }")
                        .ptx()))
                .isTrue();
    }

    @Test
    void knowsWhichKernelsNeedDynamicSharedMemory() {
        assertThat(compile("a.cu", """
                        extern __shared__ int tile[];
                        __global__ void with(int* x) { tile[threadIdx.x] = 1; __syncthreads(); *x = tile[1]; }
                        __global__ void without(int* x) { *x = 1; }
                        """).signatures())
                .extracting(signature -> signature.name() + " " + signature.shared())
                .containsExactlyInAnyOrder("with REQUIRED", "without OPTIONAL");
    }

    @Test
    void translatesOpenClWithoutAWarning() {
        assertThat(signatures("a.cl", """
                        __constant const float weights[2] = {1, 2};
                        float twice(float x) { return 2 * x; }
                        kernel void new(global float* restrict out, constant float* in, local float* restrict tile, uint n) {
                            tile += 1;
                            tile[get_local_id(0)] = twice(in[n >> n]) * weights[n];
                            barrier(CLK_LOCAL_MEM_FENCE);
                            *out = tile[0];
                        }"""))
                .containsExactly("new(float* out, const float* in, local float* tile, uint n)");
    }

    @Test
    void findsLocalPointersBehindTypedefsAndMacros() {
        assertThat(
                        signatures(
                                "a.cl",
                                "typedef __local float* Tile;\n#define ROW __local int*\n#define N (1 << 10)\n#if N > 512\n__kernel void k(Tile t, ROW r) { *t = *r; }\n#endif"))
                .containsExactly("k(local float* t, local int* r)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "__kernel void k(__global float3* v) { v[1].x = 0; }",
                "__kernel void k(__global float4* v) { *v = (float4)(1, 2, 3, 4); }",
                "__kernel void k(__global float4* v) { v[0] = v[1] + v[2]; }",
                "__kernel void k(__global int* x) { *x = any(*x); }",
                "__kernel void k(__global int* x) { *x = get_work_dim(); }",
                "__kernel void k(__global int* x) { __local int a[4], *p; p = a; *x = *p; }",
                "#define LOCAL __local\n__kernel void k(__global int* x) { LOCAL int a[4]; *x = a[0]; }",
                "#define PTR int*\n__kernel void k(__global int* x) { __local PTR p; *x = *p; }",
                "typedef __local int shared_int;\n__kernel void k(__global int* x) { shared_int a[4]; *x = a[0]; }",
                "__kernel __attribute__((reqd_work_group_size(8, 1, 1))) void k() {}",
                "#define DECLARE(T, name) __local T name;\n__kernel void k(__global int* x) { DECLARE(int*, p) *x = *p; }",
                "#define H \"h\"\n#include H",
                "typedef float wide __attribute__((ext_vector_type(4)));",
                "__kernel void k(__read_only image2d_t image) {}",
            })
    void codeOutsideTheSubsetFailsAndPointsToOpenCl(String text) {
        BuildException failure = catchThrowableOfType(BuildException.class, () -> compile("a.cl", text));
        assertThat(failure).hasMessageContainingAll("portable subset", "OpenCL device");
        assertThat(failure.diagnostics())
                .anyMatch(diagnostic -> diagnostic.file().equals("a.cl"));
    }

    @Test
    void aDiagnosticHasTheUsersLineAndColumn() {
        BuildException failure = catchThrowableOfType(
                BuildException.class, () -> compile("a.cu", "\n__global__ void k() {\n    oops();\n}"));
        assertThat(failure.diagnostics())
                .extracting(Diagnostic::toString)
                .containsExactly(
                        (failure.log().contains("^") ? "a.cu:3:5" : "a.cu:3") // NVRTC 12.0 points to no column.
                                + ": error: identifier \"oops\" is undefined");
    }
}
