import dev.gatun.*;

/** The main job: compile, upload, launch, read back. */
public final class Saxpy {
    public static void main(String[] arguments) {
        float[] xs = new float[1_000_003];
        float[] ys = new float[xs.length];
        for (int i = 0; i < xs.length; i++) {
            xs[i] = i;
            ys[i] = 1;
        }
        try (Context context = Context.open(Device.best())) {
            Kernel saxpy = context.compile(Source.opencl("""
                    __kernel void saxpy(int n, float a, __global const float* x, __global float* y) {
                        int i = get_global_id(0);
                        if (i < n) y[i] += a * x[i];
                    }""")).kernel("saxpy");

            DeviceBuffer<float[]> x = context.upload(xs), y = context.upload(ys);
            saxpy.launch(Grid.atLeast(xs.length), xs.length, 2f, x, y);
            float[] result = y.toArray();

            for (int i = 0; i < result.length; i++) {
                if (result[i] != 2f * i + 1) {
                    throw new AssertionError("element " + i + " is " + result[i]);
                }
            }
            System.out.println("saxpy on " + context.device().id() + ": verified");
        }
    }
}
