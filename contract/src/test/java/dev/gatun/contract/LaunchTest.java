package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.KernelCall;
import dev.gatun.LocalMemory;
import dev.gatun.Parameter;
import dev.gatun.Program;
import dev.gatun.Source;
import dev.gatun.testing.DeviceTest;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class LaunchTest {
    @DeviceTest
    void runsSaxpy(Context context) {
        float[] xs = new float[10_007];
        float[] ys = new float[xs.length];
        float[] expected = new float[xs.length];
        for (int i = 0; i < xs.length; i++) {
            xs[i] = i;
            ys[i] = 3 - i;
            expected[i] = 3 + i;
        }
        DeviceBuffer<float[]> y = context.upload(ys);
        kernel(context, "saxpy").launch(Grid.atLeast(xs.length), xs.length, 2f, context.upload(xs), y);
        assertThat(y.toArray()).isEqualTo(expected);
    }

    @DeviceTest
    void reportsTheSignature(Context context) {
        Kernel saxpy = kernel(context, "saxpy");
        assertThat(saxpy).hasToString("saxpy(int n, float a, const float* x, float* y)");
        assertThat(saxpy.parameters())
                .extracting(Parameter::kind)
                .containsExactly(
                        Parameter.Kind.VALUE, Parameter.Kind.VALUE, Parameter.Kind.BUFFER, Parameter.Kind.BUFFER);
    }

    @DeviceTest
    void refusesWrongArgumentsAndQueuesNothing(Context context) {
        Kernel saxpy = kernel(context, "saxpy");
        DeviceBuffer<float[]> x = context.upload(new float[] {1});
        Grid one = Grid.of(1);
        Map<String, Object[]> wrong = new LinkedHashMap<>();
        wrong.put("argument 2 'a' needs float, got double 2.0. Write 2.0f.", new Object[] {1, 2.0, x, x});
        wrong.put("argument 2 'a' needs float, got int 2. Write 2f.", new Object[] {1, 2, x, x});
        wrong.put("argument 1 'n' needs int, got float 1.0.", new Object[] {1f, 2f, x, x});
        wrong.put("got long 4294967296. That is outside the range of int.", new Object[] {1L << 32, 2f, x, x});
        wrong.put(
                "argument 3 'x' needs a buffer of float, got DeviceBuffer[double[1]",
                new Object[] {1, 2f, context.upload(new double[1]), x});
        wrong.put("needs a buffer of float, got DeviceBuffer[int[1]", new Object[] {1, 2f, context.upload(new int[1]), x
        });
        wrong.put("argument 4 'y' needs a buffer of float, got long 64", new Object[] {1, 2f, x, 64L});
        wrong.put("argument 1 'n' needs int, got DeviceBuffer", new Object[] {x, 2f, x, x});
        wrong.put("got float[]. Use context.upload(array) first.", new Object[] {1, 2f, new float[1], x});
        wrong.put("got null", new Object[] {1, 2f, null, x});
        wrong.put("got LocalMemory", new Object[] {1, 2f, LocalMemory.bytes(4), x});
        wrong.put("takes 4 arguments, got 3.", new Object[] {1, 2f, x});
        wrong.put("takes 4 arguments, got 6.", new Object[] {1, 2f, x, x, x, x});
        wrong.forEach((message, arguments) -> assertThatIllegalArgumentException()
                .isThrownBy(() -> saxpy.launch(one, arguments))
                .withMessageStartingWith(saxpy + ": ")
                .withMessageContaining(message));
        try (Context other = Context.open(context.device())) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> saxpy.launch(one, 1, 2f, other.upload(new float[1]), x))
                    .withMessageContaining("another context");
            assertThatIllegalArgumentException().isThrownBy(() -> saxpy.launch(other.queue(), one, 1, 2f, x, x));
        }
        assertThat(x.toArray()).containsExactly(1);
    }

    @DeviceTest
    void convertsIntegersThatFit(Context context) {
        Kernel kernel = only(context, """
                __kernel void k(__global long* out, char a, uchar b, short c, ushort d, int e, uint f, long g, ulong h) {
                    out[0] = a; out[1] = b; out[2] = c; out[3] = d; out[4] = e; out[5] = f; out[6] = g; out[7] = h;
                }""");
        DeviceBuffer<long[]> out = context.allocate(long[].class, 8);
        kernel.launch(Grid.of(1), out, -128, 255, -32768L, 'A', (byte) -5, 4294967295L, -7, 9);
        assertThat(out.toArray()).containsExactly(-128, 255, -32768, 65, -5, 4294967295L, -7, 9);
        kernel.launch(Grid.of(1), out, (byte) -1, (byte) -1, (short) -1, (short) -1, -1, -1, -1L, -1L);
        assertThat(out.toArray()).containsExactly(-1, 255, -1, 65535, -1, 4294967295L, -1, -1);

        Object[] outOfRange = {null, 128, -1, 32768, -1, 1L << 31, -1L, 1f, -1};
        for (int i = 1; i < outOfRange.length; i++) {
            Object[] arguments = {out, 0, 0, 0, 0, 0, 0, 0, 0};
            arguments[i] = outOfRange[i];
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> kernel.launch(Grid.of(1), arguments))
                    .withMessageContaining("argument " + (i + 1));
        }
    }

    @DeviceTest
    void widensFloatToDouble(Context context) {
        assumeTrue(context.device().supportsDouble());
        DeviceBuffer<double[]> out = context.allocate(double[].class, 2);
        only(context, "__kernel void k(__global double* out, double a, double b) { out[0] = a; out[1] = b; }")
                .launch(Grid.of(1), out, 0.1f, 0.1);
        assertThat(out.toArray()).containsExactly(0.1f, 0.1);
    }

    @DeviceTest
    void seesThroughTypedefsAndMacros(Context context) {
        Kernel kernel = only(context, """
                typedef float real;
                typedef real scalar;
                typedef __global const scalar* input;
                typedef unsigned short count_t;
                typedef float row[2];
                typedef enum { OFF = -1, ON = 1 } mode;
                #define KERNEL __kernel void
                #define NAME(x) scale_##x
                KERNEL NAME(real)(count_t n, mode m, scalar a, input x, __global row* restrict y) {
                    if (m == ON) y[0][1] = n * a * x[0];
                }""");
        assertThat(kernel.name()).isEqualTo("scale_real");
        assertThat(kernel.parameters())
                .extracting(Parameter::type)
                .containsExactly("ushort", "int", "float", "const float*", "float*");
        DeviceBuffer<float[]> y = context.allocate(float[].class, 2);
        kernel.launch(Grid.of(1), 3, 1, 2f, context.upload(new float[] {7}), y);
        assertThat(y.toArray()).containsExactly(0, 42);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kernel.launch(Grid.of(1), 3, 1, 2f, context.upload(new int[1]), y))
                .withMessageContaining("needs a buffer of float");
    }

    @DeviceTest
    void scalarsServeVectorsAndAnythingServesVoid(Context context) {
        Kernel kernel = only(
                context,
                "__kernel void k(__global const float4* v, __global void* out) { *(__global float*) out = v[1].y; }");
        DeviceBuffer<float[]> values = context.upload(new float[] {0, 1, 2, 3, 4, 5, 6, 7, 8});
        DeviceBuffer<int[]> out = context.allocate(int[].class, 1);
        kernel.launch(Grid.of(1), values, out);
        assertThat(out.reinterpret(float[].class).toArray()).containsExactly(5);
        kernel.launch(Grid.of(1), values.slice(1, 8), out);
        assertThat(out.reinterpret(float[].class).toArray()).containsExactly(6);
    }

    @DeviceTest
    void passesStructsAsBytes(Context context) {
        Kernel kernel = only(context, """
                typedef struct { int a; float b; int c; } Triple;
                __kernel void k(Triple in, __global Triple* out) { out->a = in.c; out->c = in.a; }""");
        DeviceBuffer<int[]> out = context.allocate(int[].class, 3);
        MemorySegment triple = MemorySegment.ofArray(new int[] {1, 0, 3});
        kernel.launch(Grid.of(1), triple, out.untyped());
        assertThat(out.toArray()).containsExactly(3, 0, 1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kernel.launch(Grid.of(1), triple, out))
                .withMessageContaining("a buffer of Triple");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kernel.launch(Grid.of(1), triple.asSlice(4), out.untyped()));
    }

    @DeviceTest
    void givesEachGroupLocalMemory(Context context) {
        Kernel kernel = only(context, """
                __kernel void k(__global int* x, __local char* pad, __local int* scratch) {
                    __local int last[1];
                    size_t i = get_local_id(0), n = get_local_size(0);
                    scratch[i] = x[get_global_id(0)];
                    if (i < 3) pad[i] = -1;
                    if (i == 0) last[0] = 100;
                    barrier(CLK_LOCAL_MEM_FENCE);
                    x[get_global_id(0)] = scratch[n - 1 - i] + last[0] + pad[2];
                }""");
        DeviceBuffer<int[]> x = context.upload(iota(8));
        Grid grid = Grid.groups(2).group(4);
        kernel.launch(grid, x, LocalMemory.bytes(3), LocalMemory.of(int[].class, 4));
        assertThat(x.toArray()).containsExactly(102, 101, 100, 99, 106, 105, 104, 103);

        long limit = context.device().localMemory();
        kernel.launch(grid, x, LocalMemory.bytes(limit - 1024), LocalMemory.of(int[].class, 4));
        assertThat(x.toArray()).startsWith(198, 199);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kernel.launch(grid, x, LocalMemory.bytes(limit), LocalMemory.of(int[].class, 4)))
                .withMessageContaining("limit of " + limit);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kernel.launch(grid, x, LocalMemory.bytes(3), LocalMemory.of(float[].class, 4)))
                .withMessageContaining("needs LocalMemory of int");
    }

    @DeviceTest
    void takesArgumentsOneByOne(Context context) {
        DeviceBuffer<int[]> x = context.upload(iota(2));
        Kernel add = kernel(context, "add");
        KernelCall call = add.call().arg(x);
        add.call().arg(x).arg(10).launch(Grid.of(2));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> call.launch(Grid.of(2)))
                .withMessageContaining("got 1");
        call.arg(100).launch(Grid.of(1));
        assertThatIllegalStateException().isThrownBy(() -> call.launch(Grid.of(1)));
        assertThat(x.toArray()).containsExactly(110, 11);
    }

    @DeviceTest
    void runsKernelsWithoutParameters(Context context) {
        List<Kernel> kernels = context.compile(
                        Source.opencl("__kernel void a() {} __kernel void b(void) {} __kernel void c(int n) {}"))
                .kernels();
        assertThat(kernels).map(Kernel::toString).containsExactlyInAnyOrder("a()", "b()", "c(int n)");
        kernels.stream().filter(kernel -> kernel.parameters().isEmpty()).forEach(kernel -> kernel.launch(Grid.of(1)));
        context.finish();
    }

    @DeviceTest
    void takesManyArguments(Context context) {
        String parameters = IntStream.range(0, 40).mapToObj(i -> "int a" + i).collect(Collectors.joining(", "));
        DeviceBuffer<int[]> out = context.allocate(int[].class, 1);
        kernel(context, "add").launch(Grid.of(1), out, 1000);
        only(context, "__kernel void k(" + parameters + ", __global int* out) { *out += a39 - a17; }")
                .launch(
                        Grid.of(1),
                        Stream.concat(IntStream.range(0, 40).boxed(), Stream.of(out))
                                .toArray());
        assertThat(out.toArray()).containsExactly(1022);
    }

    /** Over 64 parameters, of which few change between launches, and those also between kinds of argument. */
    @DeviceTest
    void eachLaunchSeesItsOwnArguments(Context context) {
        Kernel sum = only(
                context,
                IntStream.range(0, 35)
                                .mapToObj(i -> "int a%d, __global const int* p%d, ".formatted(i, i))
                                .collect(Collectors.joining("", "__kernel void k(", "__global int* out) { *out = 0"))
                        + IntStream.range(0, 35)
                                .mapToObj(i -> " + a%d + (p%d ? *p%d : 0)".formatted(i, i, i))
                                .collect(Collectors.joining())
                        + "; }");
        DeviceBuffer<int[]> first = context.upload(new int[] {7});
        DeviceBuffer<int[]> second = context.upload(iota(4097));
        List<Map<Object, Integer>> choices = List.of(
                Map.of(0, 0, 1, 1, MemorySegment.ofArray(new int[] {50}), 50),
                Map.of(first, 7, second, 0, second.slice(4096, 1), 4096, second.slice(3, 1), 3, Kernel.NULL_BUFFER, 0));
        Object[] arguments = new Object[71];
        Arrays.setAll(arguments, i -> i % 2 == 0 ? 0 : first);
        DeviceBuffer<int[]> out = context.allocate(int[].class, 1);
        arguments[70] = out;
        for (int place : new int[] {0, 1, 64, 65, 69}) {
            Map<Object, Integer> values = choices.get(place % 2);
            Object usual = arguments[place];
            for (Object before : values.keySet()) {
                for (Object next : values.keySet()) {
                    for (Object argument : List.of(before, next)) {
                        arguments[place] = argument;
                        sum.launch(Grid.of(1), arguments);
                    }
                    assertThat(out.toArray())
                            .as("%s after %s at %d", next, before, place)
                            .containsExactly(35 * 7 - values.get(usual) + values.get(next));
                }
            }
            arguments[place] = usual;
        }
    }

    @DeviceTest
    void aNewBufferMayHaveAFreedOnesHandle(Context context) {
        Kernel add = kernel(context, "add");
        for (int i = 1; i < 50; i++) {
            try (DeviceBuffer<int[]> x = context.allocate(int[].class, 1000L * i)) {
                add.launch(Grid.of(1), x, 3);
                assertThat(x.toArray()).startsWith(3, 0);
            }
            context.trim();
        }
    }

    @DeviceTest
    void namesTheKernelsWhenOneIsMissing(Context context) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kernel(context, "saxby"))
                .withMessageContainingAll("'saxby'", "saxpy");
    }

    @DeviceTest(backend = Backend.CUDA)
    void runsCudaWithToolkitHeadersAndDynamicSharedMemory(Context context) {
        Program program = context.compile(Source.cuda("""
                #include <cuda_fp16.h>
                namespace ops {
                __global__ void reverse(const __half* in, float* out, bool negate) {
                    extern __shared__ float tile[];
                    tile[threadIdx.x] = __half2float(in[threadIdx.x]);
                    __syncthreads();
                    out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x] * (negate ? -1 : 1);
                }
                }"""));
        Kernel reverse = program.kernel("ops::reverse");
        DeviceBuffer<short[]> in = context.upload(new short[] {Float.floatToFloat16(1.5f), Float.floatToFloat16(2.5f)});
        DeviceBuffer<float[]> out = context.allocate(float[].class, 2);
        reverse.launch(Grid.of(2).group(2), in, out, true, LocalMemory.of(float[].class, 2));
        assertThat(out.toArray()).containsExactly(-2.5f, -1.5f);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> reverse.launch(Grid.of(2), in, out, true))
                .withMessageContaining("extern __shared__");
    }

    @DeviceTest(backend = Backend.OPENCL)
    void refusesCudaSourceOnOpenCl(Context context) {
        assertThatThrownBy(() -> context.compile(Source.cuda("__global__ void k() {}")))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("CUDA device");
    }
}
