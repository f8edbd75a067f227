package dev.gatun.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Kernel;
import dev.gatun.Source;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Kernels and data that many tests use. */
final class Fixtures {
    static final Source BASICS = Source.opencl("""
            __kernel void saxpy(int n, float a, __global const float* x, __global float* y) {
                int i = get_global_id(0);
                if (i < n) y[i] += a * x[i];
            }
            __kernel void add(__global int* x, int amount) { x[get_global_id(0)] += amount; }
            __kernel void affine(__global uint* x, uint times, uint plus) {
                x[get_global_id(0)] = x[get_global_id(0)] * times + plus;
            }
            __kernel void sum(__global const int* a, __global const int* b, __global int* c) {
                size_t i = get_global_id(0);
                c[i] = a[i] + b[i];
            }
            __kernel void slow(__global uint* x, int rounds) {
                uint v = x[0];
                for (int i = 0; i < rounds; i++) v = (v ^ v >> 7) * 1664525u + 1013904223u;
                x[0] = v;
            }
            """);

    private Fixtures() {}

    static Kernel kernel(Context context, String name) {
        return context.compile(BASICS).kernel(name);
    }

    /** The one kernel in some OpenCL C. */
    static Kernel only(Context context, String source) {
        return context.compile(Source.opencl(source)).kernels().getFirst();
    }

    static int[] randomInts(int length) {
        return new SplittableRandom(length).ints(length).toArray();
    }

    static int[] iota(int length) {
        return IntStream.range(0, length).toArray();
    }

    /** Rounds that keep the {@code slow} kernel busy for a tenth of a second or so. */
    static int slowRounds(Context context) {
        return isSimulator(context) ? 20_000 : context.device().isGpu() ? 10_000_000 : 60_000_000;
    }

    static int slowResult(int start, int rounds) {
        int v = start;
        for (int i = 0; i < rounds; i++) {
            v = (v ^ (v >>> 7)) * 1664525 + 1013904223;
        }
        return v;
    }

    /** Oclgrind interprets each instruction, runs work only when it is waited for, and has little memory. */
    static boolean isSimulator(Context context) {
        return context.device().name().contains("Oclgrind");
    }

    /** Runs the task on several threads at once, and rethrows a failure. */
    static void together(int threads, Thread.Builder builder, IntConsumer task) {
        try (ExecutorService pool = Executors.newThreadPerTaskExecutor(builder.factory())) {
            CompletableFuture.allOf(IntStream.range(0, threads)
                            .mapToObj(i -> CompletableFuture.runAsync(() -> task.accept(i), pool))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        }
    }

    /** Skips the test if the device lacks what the call needs, once the refusal is seen to name that. */
    static <T> T offered(Supplier<T> call, String need) {
        try {
            return call.get();
        } catch (UnsupportedOperationException lack) {
            assertThat(lack).hasMessageContainingAll("needs", need, "lacks");
            return org.junit.jupiter.api.Assumptions.abort(lack.getMessage());
        }
    }

    /** Returns once a thread has settled down to wait. */
    static void awaitNap(Thread thread) {
        while (thread.isAlive()
                && thread.getState() != Thread.State.TIMED_WAITING
                && thread.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
    }

    /** Those that {@code @DeviceTest} runs on. */
    static List<Device> devices() {
        return System.getenv("GATUN_DEVICE") == null ? Device.all() : List.of(Device.best());
    }
}
