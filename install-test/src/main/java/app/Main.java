package app;

import dev.gatun.*;
import java.util.Arrays;

/** The README's job, and then the same launch through an interface. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.out.println(Context.class.getModule().isNamed() ? "module path" : "class path");
        try (Context context = Context.open(Device.best())) {
            Kernel saxpy = context.compile(Source.opencl("""
                    __kernel void saxpy(int n, float a, __global const float* x, __global float* y) {
                        int i = get_global_id(0);
                        if (i < n) y[i] += a * x[i];
                    }""")).kernel("saxpy");

            DeviceBuffer<float[]> x = context.upload(new float[] {1, 2, 3});
            DeviceBuffer<float[]> y = context.upload(new float[] {10, 20, 30});
            saxpy.launch(Grid.atLeast(3), 3, 2f, x, y);
            System.out.println(Arrays.toString(y.toArray()));

            context.load(Blas.class).saxpy(Grid.atLeast(3), 3, 2f, x, y);
            System.out.println(Arrays.toString(y.toArray()));
        }
    }
}
