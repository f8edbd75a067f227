import dev.gatun.*;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Gives each device a share of one array, and gathers the results on the first. */
public final class SeveralDevices {
    private static final Source SQUARE = Source.opencl("""
            __kernel void square(int n, __global uint* x) {
                if (get_global_id(0) < n) x[get_global_id(0)] *= x[get_global_id(0)];
            }""");

    public static void main(String[] arguments) {
        int[] numbers = IntStream.range(0, 2_000_003).toArray();
        List<Device> devices = Device.all().size() > 1 ? Device.all() : List.of(Device.best(), Device.best());
        List<Context> contexts = devices.stream().map(Context::open).toList();
        try {
            int share = Math.ceilDiv(numbers.length, contexts.size());
            List<DeviceBuffer<int[]>> parts = IntStream.range(0, contexts.size())
                    .mapToObj(i -> {
                        int length = Math.min(share, numbers.length - i * share);
                        DeviceBuffer<int[]> part = contexts.get(i).allocate(int[].class, length);
                        part.write(numbers, i * share);
                        contexts.get(i).compile(SQUARE).kernel("square").launch(Grid.atLeast(length), length, part);
                        return part;
                    })
                    .toList();

            DeviceBuffer<int[]> all = contexts.getFirst().allocate(int[].class, numbers.length);
            for (int i = 0; i < parts.size(); i++) {
                parts.get(i).copyTo(all.slice((long) i * share, parts.get(i).length()));
            }
            if (!Arrays.equals(
                    all.toArray(), Arrays.stream(numbers).map(n -> n * n).toArray())) {
                throw new AssertionError("the squares differ");
            }
            System.out.println(devices.stream().map(Device::id).toList() + ": verified");
        } finally {
            contexts.forEach(Context::close);
        }
    }
}
