package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.testing.DeviceTest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Each expression must give OpenCL's result on both backends. */
class PortableTest {
    @DeviceTest
    void integerBuiltInsAgree(Context context) {
        Map<String, Number> cases = new LinkedHashMap<>();
        cases.put("one << (one + 32)", 2);
        cases.put("-8 >> (one + 64)", -4);
        cases.put("(ulong) one << (one + 32)", 1L << 33);
        cases.put("(uchar) 255 << one * 9", 255 << 9);
        cases.put("shifted(one)", 12);
        cases.put("1 + one << 2 + one < 17", 1);
        cases.put("abs(-one) - 2", 4294967295L);
        cases.put("abs((char) -one) - 2", -1);
        cases.put("abs_diff(INT_MIN + one, INT_MAX)", 4294967294L);
        cases.put("clamp(one, 3, 5) + min(one, -2) + max((uint) one, 7u)", 8);
        cases.put("clz(one) + clz((uchar) one) + clz((long) one)", 31 + 7 + 63);
        cases.put("popcount((short) -one) + popcount(-1L * one)", 80);
        cases.put("rotate(0x80000001u, (uint) one)", 3);
        cases.put("rotate((uchar) 0x81, (uchar) one)", 3);
        cases.put("mul_hi(one << 30, 16) + mad24(one, 3, 4)", 11);
        cases.put("select(5, 6, one)", 6);
        cases.put("as_int(1.0f * one) + convert_int(-2.7f * one)", 0x3f800000 - 2);
        cases.put("(char) (200 * one)", -56);
        cases.put("table[one] + class", 27);
        cases.put("isnan(NAN * one) + isinf(INFINITY * one) + isfinite(1.0f * one) + signbit(-0.0f * one)", 4);
        cases.put("clz(one > 0 ? small : small) + clz(small) + sizeof('a')", 31 + 7 + 4);
        cases.put("sizeof(Packed) + 100 * sizeof(struct Aligned)", 1605);
        cases.put("isnan(powr(0.0f * one, 0.0f)) + isnan(powr(-1.0f * one, 2.0f))", 2);
        cases.put("get_global_size(2) + get_num_groups(1) + get_global_offset(0)", 2);
        DeviceBuffer<long[]> out = context.allocate(long[].class, cases.size());
        only(context, """
                        #pragma OPENCL EXTENSION cl_khr_byte_addressable_store : enable
                        constant int table[] = {10, 20};
                        #define ALIGNED(n) __attribute__((aligned(n)))
                        typedef struct { char a; int b; } __attribute__((packed)) Packed;
                        struct Aligned { float a, b, c; } ALIGNED(16);
                        int shifted(int one) { int x = 3; x <<= one + 33; return x; }
                        kernel void xor(global long* out, int one) {
                            private int class = 7;
                            uchar small = one;
                        """ + assignments(cases.keySet()) + "}").launch(Grid.of(1), out, 1);
        assertThat(out.toArray())
                .containsExactly(
                        cases.values().stream().mapToLong(Number::longValue).toArray());
    }

    @DeviceTest
    void mathAgrees(Context context) {
        double x = 0.625;
        Map<String, Double> cases = new LinkedHashMap<>();
        cases.put("sin(x) + cos(x) + tan(x)", Math.sin(x) + Math.cos(x) + Math.tan(x));
        cases.put("asin(x) + acos(x) + atan2(x, 2.0f) + tanh(x)", Math.PI / 2 + Math.atan2(x, 2) + Math.tanh(x));
        cases.put("exp(x) + exp2(x) + exp10(x)", Math.exp(x) + Math.pow(2, x) + Math.pow(10, x));
        cases.put("log(x) + log2(x) + log10(x)", Math.log(x) * (1 + 1 / Math.log(2)) + Math.log10(x));
        cases.put(
                "sqrt(x) + rsqrt(x) + cbrt(x) + hypot(x, x)",
                Math.sqrt(x) + 1 / Math.sqrt(x) + Math.cbrt(x) + Math.hypot(x, x));
        cases.put("pow(x, 1.5f) + pown(x, 3) + powr(x, x)", Math.pow(x, 1.5) + x * x * x + Math.pow(x, x));
        cases.put("floor(x) + ceil(x) + round(4 * x) + rint(4 * x) + trunc(-x)", 6.0);
        cases.put("fabs(-x) + fmod(x, 0.5f) + fmin(x, 0.0f) + fmax(x, 1.0f)", 1.75);
        cases.put("mad(x, 2.0f, 1.0f) + fma(x, 2.0f, 1.0f) + mix(2.0f, 10.0f, x)", 11.5);
        cases.put("clamp(x, 0.0f, 0.5f) + step(0.5f, x) + sign(-x) + smoothstep(0.0f, 1.25f, x)", 1.0);
        cases.put("degrees(x) + radians(x) + M_PI_F", Math.toDegrees(x) + Math.toRadians(x) + Math.PI);
        cases.put("native_sin(x) + native_exp(x) + native_divide(x, 2.0f)", Math.sin(x) + Math.exp(x) + x / 2);
        cases.put("native_exp10(x) + native_log10(x)", Math.pow(10, x) + Math.log10(x));
        cases.put(
                "M_LOG2E_F + M_LOG10E_F + M_2_PI_F + M_2_SQRTPI_F + FLT_DIG + FLT_MANT_DIG",
                1 / Math.log(2) + 1 / Math.log(10) + 2 / Math.PI + 2 / Math.sqrt(Math.PI) + 30);
        cases.put("(float) sizeof(sqrt(x)) + sizeof(rsqrt(x)) + sizeof(exp10(x))", 12.0);
        DeviceBuffer<float[]> out = context.allocate(float[].class, cases.size());
        only(context, "__kernel void k(__global float* out, float x) {" + assignments(cases.keySet()) + "}")
                .launch(Grid.of(1), out, (float) x);
        float[] results = out.toArray();
        int i = 0;
        for (Map.Entry<String, Double> expected : cases.entrySet()) {
            assertThat((double) results[i++])
                    .as(expected.getKey())
                    .isCloseTo(expected.getValue(), within(expected.getKey().startsWith("native") ? 1e-2 : 1e-4));
        }
    }

    @DeviceTest
    void aPointerToLocalMemoryIsEachWorkItemsOwn(Context context) {
        DeviceBuffer<int[]> out = context.allocate(int[].class, 67);
        only(context, """
                        void put(__local int* at, int value) { *at = value; }
                        __kernel void k(__global int* out, __constant int* base) {
                            __local int tile[64], total;
                            __local int* mine;
                            int i = get_local_id(0);
                            mine = tile + i;
                            total = 0;
                            barrier(CLK_LOCAL_MEM_FENCE);
                            put(mine, i + *base);
                            atomic_add(&total, i);
                            atomic_or(out + 65, 1 << i % 4);
                            atomic_dec(out + 66);
                            barrier(CLK_LOCAL_MEM_FENCE);
                            out[i] = tile[63 - i];
                            out[64] = total;
                        }""").launch(Grid.of(64).group(64), out, context.upload(new int[] {100}));
        assertThat(out.toArray()).startsWith(163, 162).endsWith(100, 2016, 15, -64);
    }

    private static String assignments(Set<String> expressions) {
        return expressions.stream()
                .map(expression -> "*out++ = " + expression + ";\n")
                .collect(Collectors.joining());
    }
}
