package dev.gatun.cli;

import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.GatunException;
import dev.gatun.Grid;
import dev.gatun.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Runs a kernel on each device, and verifies the result.")
final class CheckCommand implements Callable<Integer> {
    static final Source SAXPY = Source.opencl("""
            __kernel void saxpy(int n, float a, __global const float* x, __global float* y) {
                int i = get_global_id(0);
                if (i < n) y[i] += a * x[i];
            }""");

    private static final int LENGTH = 100_003;

    @Option(
            names = {"-d", "--device"},
            paramLabel = "ID",
            description = "Only this device.")
    List<String> devices = new ArrayList<>();

    @Override
    public Integer call() {
        Device best = Gatun.device(devices.isEmpty() ? null : devices.getFirst());
        int exit = 0;
        for (Device device : devices.isEmpty()
                ? Device.all()
                : devices.stream().map(Gatun::device).toList()) {
            String outcome = "ok";
            try {
                saxpy(device);
            } catch (RuntimeException e) {
                outcome = "FAILED: " + e.getMessage();
                exit = Gatun.FAILED;
            }
            System.out.println(device + (device == best && devices.isEmpty() ? " [default]" : "") + ": " + outcome);
        }
        return exit;
    }

    /** Small whole numbers, so that the result is exact with or without a fused multiply-add. */
    private static void saxpy(Device device) {
        float[] xs = new float[LENGTH];
        float[] ys = new float[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            xs[i] = ThreadLocalRandom.current().nextInt(1 << 20);
            ys[i] = ThreadLocalRandom.current().nextInt(1 << 20);
        }
        try (Context context = Context.open(device)) {
            DeviceBuffer<float[]> y = context.upload(ys);
            context.compile(SAXPY).kernel("saxpy").launch(Grid.atLeast(LENGTH), LENGTH, 2f, context.upload(xs), y);
            float[] result = y.toArray();
            for (int i = 0; i < LENGTH; i++) {
                if (result[i] != ys[i] + 2 * xs[i]) {
                    throw new GatunException("element " + i + " is " + result[i] + ", not " + (ys[i] + 2 * xs[i]));
                }
            }
        }
    }
}
