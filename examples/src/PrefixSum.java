import dev.gatun.*;
import java.util.Arrays;
import java.util.Random;

/** Running totals: each group scans its part, and the groups' totals are scanned the same way and added back. */
public final class PrefixSum {
    private static final int GROUP = 256;
    private static final Source SOURCE = Source.opencl("""
            __kernel void scan(long n, __global int* x, __global int* totals) {
                __local int part[GROUP];
                size_t me = get_local_id(0), i = get_global_id(0);
                part[me] = i < n ? x[i] : 0;
                for (int back = 1; back < GROUP; back *= 2) {
                    barrier(CLK_LOCAL_MEM_FENCE);
                    int earlier = me >= back ? part[me - back] : 0;
                    barrier(CLK_LOCAL_MEM_FENCE);
                    part[me] += earlier;
                }
                if (i < n) x[i] = part[me];
                if (me == GROUP - 1) totals[get_group_id(0)] = part[me];
            }

            __kernel void carry(long n, __global int* x, __global const int* totals) {
                if (get_global_id(0) < n && get_group_id(0) > 0) x[get_global_id(0)] += totals[get_group_id(0) - 1];
            }""").define("GROUP", GROUP);

    public static void main(String[] arguments) {
        int[] numbers = new Random(1).ints(1_000_003, 0, 100).toArray();
        try (Context context = Context.open(Device.best())) {
            DeviceBuffer<int[]> x = context.upload(numbers);
            scan(context.compile(SOURCE), x);
            Arrays.parallelPrefix(numbers, Integer::sum);
            if (!Arrays.equals(x.toArray(), numbers)) {
                throw new AssertionError("the totals differ");
            }
            System.out.println("verified");
        }
    }

    private static void scan(Program program, DeviceBuffer<int[]> x) {
        try (DeviceBuffer<int[]> totals = x.context().allocate(int[].class, Math.ceilDiv(x.length(), GROUP))) {
            Grid grid = Grid.atLeast(x.length()).group(GROUP);
            program.kernel("scan").launch(grid, x.length(), x, totals);
            if (totals.length() > 1) {
                scan(program, totals);
                program.kernel("carry").launch(grid, x.length(), x, totals);
            }
        }
    }
}
