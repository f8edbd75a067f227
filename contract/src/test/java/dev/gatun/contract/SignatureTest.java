package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Program;
import dev.gatun.Source;
import dev.gatun.opencl.ClProgramInfo;
import dev.gatun.testing.DeviceTest;
import dev.gatun.types.Length;

/** Sources whose text hides what a kernel takes. */
class SignatureTest {
    record Pair(float a, int b) {}

    record Single(int a) {}

    @DeviceTest
    void eachLinkedKernelHasTheTypesOfItsOwnSource(Context context) {
        Source template = Source.opencl("typedef TYPE T; __kernel void NAME(__global T* out, T a) { *out = a + a; }");
        Program program = context.link(
                template.define("TYPE", "int").define("NAME", "whole"),
                template.define("TYPE", "float").define("NAME", "real"));
        DeviceBuffer<float[]> reals = context.allocate(float[].class, 1);
        DeviceBuffer<int[]> wholes = context.allocate(int[].class, 1);
        program.kernel("real").launch(Grid.of(1), reals, 1.5f);
        program.kernel("whole").launch(Grid.of(1), wholes, 2);
        assertThat(reals.toArray()).containsExactly(3);
        assertThat(wholes.toArray()).containsExactly(4);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> program.kernel("real").launch(Grid.of(1), wholes, 2));
    }

    @DeviceTest(backend = Backend.OPENCL)
    void aKernelUnderAConditionKeepsItsTypesWhenAnotherSourceCallsIt(Context context) {
        Program program = context.link(Source.opencl("""
                __kernel void inner(__global float* out, float a);
                __kernel void outer(__global float* out) { inner(out, 1.0f); }"""), Source.opencl("""
                #ifndef WITHOUT
                typedef float real;
                __kernel void inner(__global real* out, real a) { *out = a; }
                #endif"""));
        assertThat(program.kernel("inner")).hasToString("inner(float* out, float a)");
    }

    @DeviceTest
    void aRecordIsHeldAgainstTheStructOfItsKernelsOwnSource(Context context) {
        Source either = Source.opencl("""
                #ifdef FIRST
                typedef struct { float a; int b; } P;
                __kernel void one(__global float* out, P p) { *out = p.a; }
                #else
                typedef struct { int b; float a; } P;
                __kernel void two(__global float* out, P p) { *out = p.a; }
                #endif""");
        Program program = context.link(either.define("FIRST", 1), either);
        DeviceBuffer<float[]> out = context.allocate(float[].class, 1);
        program.kernel("one").launch(Grid.of(1), out, new Pair(1.5f, 2));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> program.kernel("two").launch(Grid.of(1), out, new Pair(7, 2)))
                .withMessageContaining("'a' is at byte 4");
        assertThat(out.toArray()).containsExactly(1.5f);
    }

    record Triple(float x, float y, float z) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Triples(@Length(4) Triple[] v) {}

    @DeviceTest
    void anArraysElementsMustBeAsFarApartAsTheRecords(Context context) {
        Kernel k = only(context, """
            typedef struct { float x, y, z; } __attribute__((aligned(16))) V;
            typedef struct { V v[3]; } P;
            __kernel void k(__global P* p) {}""");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> k.launch(Grid.of(1), context.allocate(Triples[].class, 1)))
                .withMessageContaining("'v[0]' has 16 bytes");
    }

    @DeviceTest
    void macrosOverTypeNamesChangeOnlyWhatFollowsThem(Context context) {
        assertThat(context.compile(Source.opencl("""
                                typedef int2 pair;
                                typedef uint count;
                                typedef float real;
                                __kernel void k(__global pair* p, count n, real a) {}
                                #define real int""").define("int2", "float2").define("uint", "ulong"))
                        .kernel("k"))
                .hasToString("k(float2* p, ulong n, float a)");
    }

    @DeviceTest(backend = Backend.OPENCL)
    void oneTypeWithoutANameCostsTheOthersNoCheck(Context context) {
        assertThat(context.compile(Source.opencl("""
                        typedef float real;
                        __kernel void k(real a) {}
                        __kernel void other(struct Inner { int a; } inner) {}""")).kernel("k")).hasToString("k(float a)");
    }

    @DeviceTest
    void aTypedefMayBeNamedLikeAnImage(Context context) {
        assertThat(only(
                        context,
                        "typedef float image_pixel_t; __kernel void k(__global image_pixel_t* x, image_pixel_t a) {}"))
                .hasToString("k(float* x, float a)");
    }

    @DeviceTest
    void aParameterMayBeNamedLikeABuiltInFunction(Context context) {
        Kernel advance = only(context, "__kernel void advance(__global float* x, float step) { *x += step; }");
        DeviceBuffer<float[]> x = context.allocate(float[].class, 1);
        Graph graph = context.record(() -> advance.launch(Grid.of(1), x, 1f));
        graph.update(0, "step", 2f);
        graph.replay();
        assertThat(x.toArray()).containsExactly(2);
    }

    @DeviceTest
    void aSourceMayHaveNoKernel(Context context) {
        Program program = context.compile(Source.opencl("int same(int a) { return a; }"));
        assertThat(program.kernels()).isEmpty();
        if (context.device().backend() == Backend.OPENCL) {
            assertThat(program.get(ClProgramInfo.KERNEL_NAMES)).isEmpty();
        }
    }

    @DeviceTest(backend = Backend.OPENCL)
    void anExportedBinaryKeepsTheTypesBehindTypedefs(Context context) {
        Kernel k = context.load(context.compile(Source.opencl("""
                        typedef long index;
                        typedef struct { float a; int b; } P;
                        __kernel void k(__global index* out, index n, P p) { *out = n + p.b; }""")).binary()).kernel("k");
        DeviceBuffer<long[]> out = context.allocate(long[].class, 1);
        k.launch(Grid.of(1), out, 3, new Pair(0, 4));
        assertThat(out.toArray()).containsExactly(7);
        assertThatIllegalArgumentException().isThrownBy(() -> k.launch(Grid.of(1), out, 3.0, new Pair(0, 4)));
        assertThatIllegalArgumentException().isThrownBy(() -> k.launch(Grid.of(1), out, 3, new Single(4)));
    }
}
