import dev.gatun.*;
import java.util.Arrays;
import java.util.Random;

/** Sums an array: each group adds up its part in local memory, and the partial sums go round again. */
public final class Reduction {
    private static final int GROUP = 256;

    public static void main(String[] arguments) {
        long[] numbers = new Random(1).longs(3_000_001, -1_000_000, 1_000_000).toArray();
        try (Context context = Context.open(Device.best())) {
            Kernel sum = context.compile(Source.opencl("""
                    __kernel void sum(long n, __global const long* in, __global long* out, __local long* part) {
                        int me = get_local_id(0);
                        part[me] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
                        for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
                            barrier(CLK_LOCAL_MEM_FENCE);
                            if (me < stride) part[me] += part[me + stride];
                        }
                        if (me == 0) out[get_group_id(0)] = part[0];
                    }""")).kernel("sum");

            DeviceBuffer<long[]> values = context.upload(numbers);
            while (values.length() > 1) {
                DeviceBuffer<long[]> sums = context.allocate(long[].class, Math.ceilDiv(values.length(), GROUP));
                sum.launch(
                        Grid.groups(sums.length()).group(GROUP),
                        values.length(),
                        values,
                        sums,
                        LocalMemory.of(long[].class, GROUP));
                values.close();
                values = sums;
            }
            long total = values.toArray()[0];
            if (total != Arrays.stream(numbers).sum()) {
                throw new AssertionError("the sum is not " + total);
            }
            System.out.println(total + ": verified");
        }
    }
}
