import dev.gatun.*;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Overlaps copies with compute: while one queue works on a chunk, the other moves the next. */
public final class Overlap {
    private static final int CHUNK = 1 << 20;
    private static final int CHUNKS = 16;
    private static final int ROUNDS = 20;

    public static void main(String[] arguments) {
        try (Context context = Context.open(Device.best())) {
            Kernel stir = context.compile(Source.opencl("""
                    __kernel void stir(__global uint* x, int rounds) {
                        uint v = x[get_global_id(0)];
                        for (int i = 0; i < rounds; i++) v = (v ^ v >> 7) * 1664525u + 1u;
                        x[get_global_id(0)] = v;
                    }""")).kernel("stir");
            int[] data = IntStream.range(0, CHUNK * CHUNKS).toArray();
            for (int count : new int[] {1, 1, 2}) {
                List<CommandQueue> queues = IntStream.range(0, count)
                        .mapToObj(i -> context.newQueue())
                        .toList();
                List<DeviceBuffer<int[]>> chunks = queues.stream()
                        .map(queue -> context.allocate(int[].class, CHUNK))
                        .toList();
                List<HostBuffer<int[]>> parts = IntStream.range(0, CHUNKS)
                        .mapToObj(i -> context.allocateHost(int[].class, CHUNK))
                        .toList();
                IntStream.range(0, CHUNKS).forEach(i -> parts.get(i).write(data, i * CHUNK));

                long start = System.nanoTime();
                for (int i = 0; i < CHUNKS; i++) {
                    CommandQueue queue = queues.get(i % count);
                    DeviceBuffer<int[]> chunk = chunks.get(i % count);
                    parts.get(i).copyTo(queue, chunk);
                    stir.launch(queue, Grid.of(CHUNK), chunk, ROUNDS);
                    chunk.copyTo(queue, parts.get(i));
                }
                context.finish();
                System.out.printf("%d queue(s): %.2f ms%n", count, (System.nanoTime() - start) / 1e6);

                int[] result = new int[data.length];
                IntStream.range(0, CHUNKS).forEach(i -> parts.get(i).read(result, i * CHUNK));
                parts.forEach(HostBuffer::close);
                if (!Arrays.equals(
                        result, Arrays.stream(data).map(Overlap::stir).toArray())) {
                    throw new AssertionError("the results differ");
                }
            }
            System.out.println("verified");
        }
    }

    private static int stir(int start) {
        int v = start;
        for (int i = 0; i < ROUNDS; i++) {
            v = (v ^ (v >>> 7)) * 1664525 + 1;
        }
        return v;
    }
}
