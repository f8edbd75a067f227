import dev.gatun.*;
import java.util.Random;

/** Multiplies square matrices tile by tile, through local memory. */
public final class MatrixProduct {
    private static final int N = 300;
    private static final int TILE = 16;

    public static void main(String[] arguments) {
        int[] a = new Random(1).ints(N * N, -9, 9).toArray();
        int[] b = new Random(2).ints(N * N, -9, 9).toArray();
        try (Context context = Context.open(Device.best())) {
            Kernel multiply =
                    context.compile(Source.opencl("""
                    __kernel void multiply(int n, __global const int* a, __global const int* b, __global int* c) {
                        __local int left[TILE][TILE], right[TILE][TILE];
                        int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
                        int sum = 0;
                        for (int start = 0; start < n; start += TILE) {
                            left[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
                            right[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
                            barrier(CLK_LOCAL_MEM_FENCE);
                            for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
                            barrier(CLK_LOCAL_MEM_FENCE);
                        }
                        if (row < n && column < n) c[row * n + column] = sum;
                    }""").define("TILE", TILE)).kernel("multiply");

            DeviceBuffer<int[]> product = context.allocate(int[].class, N * N);
            multiply.launch(Grid.atLeast(N, N).group(TILE, TILE), N, context.upload(a), context.upload(b), product);

            int[] c = product.toArray();
            for (int i = 0; i < c.length; i++) {
                for (int k = 0; k < N; k++) {
                    c[i] -= a[i / N * N + k] * b[k * N + i % N];
                }
                if (c[i] != 0) {
                    throw new AssertionError("element " + i + " is off by " + c[i]);
                }
            }
            System.out.println("verified");
        }
    }
}
