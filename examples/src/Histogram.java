import dev.gatun.*;
import java.util.Arrays;
import java.util.Random;

/** Counts byte values with atomics: in local memory for each group, and then once into the result. */
public final class Histogram {
    public static void main(String[] arguments) {
        byte[] data = new byte[5_000_001];
        new Random(1).nextBytes(data);
        try (Context context = Context.open(Device.best())) {
            Kernel count = context.compile(Source.opencl("""
                    __kernel void count(int n, __global const uchar* data, __global uint* counts) {
                        __local uint bins[256];
                        bins[get_local_id(0)] = 0;
                        barrier(CLK_LOCAL_MEM_FENCE);
                        for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&bins[data[i]]);
                        barrier(CLK_LOCAL_MEM_FENCE);
                        atomic_add(&counts[get_local_id(0)], bins[get_local_id(0)]);
                    }""")).kernel("count");

            DeviceBuffer<int[]> counts = context.allocate(int[].class, 256);
            count.launch(
                    Grid.groups(4L * context.device().computeUnits()).group(256),
                    data.length,
                    context.upload(data),
                    counts);

            int[] expected = new int[256];
            for (byte value : data) {
                expected[value & 0xff]++;
            }
            if (!Arrays.equals(counts.toArray(), expected)) {
                throw new AssertionError("the counts differ");
            }
            System.out.println("verified");
        }
    }
}
