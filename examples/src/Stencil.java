import dev.gatun.*;

/** Solves for the heat in a rod with one hot end. A hundred sweeps are recorded once, and replayed until it settles. */
public final class Stencil {
    private static final int N = 33;

    public static void main(String[] arguments) {
        try (Context context = Context.open(Device.best())) {
            Kernel sweep = context.compile(Source.opencl("""
                    __kernel void sweep(__global const float* now, __global float* next) {
                        int i = get_global_id(0) + 1;
                        next[i] = (now[i - 1] + now[i + 1]) / 2;
                    }""")).kernel("sweep");

            float[] start = new float[N];
            start[N - 1] = 1;
            DeviceBuffer<float[]> a = context.upload(start), b = context.upload(start);
            Graph sweeps = context.record(() -> {
                for (int i = 0; i < 50; i++) {
                    sweep.launch(Grid.of(N - 2), a, b);
                    sweep.launch(Grid.of(N - 2), b, a);
                }
            });
            for (int i = 0; i < 30; i++) {
                sweeps.replay();
            }

            float[] heat = a.toArray();
            for (int i = 0; i < N; i++) {
                if (!(Math.abs(heat[i] - i / (N - 1f)) < 1e-4)) {
                    throw new AssertionError("point " + i + " is off the straight line: " + heat[i]);
                }
            }
            System.out.println("verified");
        }
    }
}
