package dev.gatun.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The time to get a 1,000-line templated CUDA program running in a new JVM: uncached, and through each cache. */
public final class SecondStart {
    private static final int STAGES = 50;

    private SecondStart() {}

    static String measure(Device device) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("gatun-start");
        double uncached = start(device, folder.resolve("ours"), folder.resolve("nvidia"));
        double theirs = start(device, folder.resolve("empty"), folder.resolve("nvidia"));
        double ours = start(device, folder.resolve("ours"), folder.resolve("nvidia"));
        try (Stream<Path> made = Files.walk(folder)) {
            made.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
        }
        return Report.format(
                "Second start: %.0f ms uncached, %.0f ms from NVRTC's cache, %.0f ms from Gatun's (%.1fx and %.1fx).",
                uncached, theirs, ours, uncached / ours, theirs / ours);
    }

    private static double start(Device device, Path ours, Path nvidias) throws IOException, InterruptedException {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                SecondStart.class.getName(),
                device.id());
        java.environment().putAll(Map.of("GATUN_CACHE_DIR", ours.toString(), "CUDA_CACHE_PATH", nvidias.toString()));
        Process process = java.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String millis = new String(process.getInputStream().readAllBytes(), UTF_8);
        Subject.check(process.waitFor());
        return Double.parseDouble(millis);
    }

    /** Prints the milliseconds from the source text to a kernel that is ready to launch. */
    public static void main(String[] arguments) {
        String text = IntStream.range(0, STAGES).mapToObj(SecondStart::stage).collect(Collectors.joining());
        try (Context context = Context.open(Device.select(arguments[0]))) {
            long start = System.nanoTime();
            Kernel kernel = context.compile(Source.cuda(text)).kernel("stage0");
            System.out.println((System.nanoTime() - start) / 1e6);
            DeviceBuffer<float[]> x = context.allocate(float[].class, 256);
            kernel.launch(Grid.of(256).group(256), x, context.allocate(double[].class, 256));
            Work.check(x.toArray()[0] == 256 * 8, "the sum is off");
        }
    }

    /** Twenty lines. */
    private static String stage(int index) {
        return """
                template <class T, int N> struct Series%1$d {
                    static __device__ T at(T x) { return Series%1$d<T, N - 1>::at(x) + cos(x * (N + %1$d)); }
                };
                template <class T> struct Series%1$d<T, 0> {
                    static __device__ T at(T) { return 0; }
                };
                template <class T, int GROUP> __device__ T sum%1$d(T value) {
                    __shared__ T tile[GROUP];
                    tile[threadIdx.x] = value;
                    for (int half = GROUP / 2; half > 0; half /= 2) {
                        __syncthreads();
                        if (threadIdx.x < half) tile[threadIdx.x] += tile[threadIdx.x + half];
                    }
                    __syncthreads();
                    return tile[0];
                }
                extern "C" __global__ void stage%1$d(float* x, double* y) {
                    x[threadIdx.x] = sum%1$d<float, 256>(Series%1$d<float, 8>::at(x[threadIdx.x]));
                    y[threadIdx.x] = sum%1$d<double, 256>(Series%1$d<double, 2>::at(y[threadIdx.x]));
                }
                """.formatted(index);
    }
}
