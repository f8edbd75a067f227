package dev.gatun.benchmarks;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.HostBuffer;
import dev.gatun.TypedBuffer;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Work that moves or allocates memory. The data is random, and each run ends when the data has arrived. */
final class Moves {
    private static float[] random = new float[0];

    private Moves() {}

    private static float[] random(int floats) {
        if (random.length != floats) {
            float[] made = new float[floats];
            IntStream.range(0, floats)
                    .parallel()
                    .forEach(i -> made[i] = ThreadLocalRandom.current().nextFloat());
            random = made;
        }
        return random;
    }

    static <M> Work array(Subject<M> subject, boolean up, long bytes) {
        float[] data = random((int) (bytes / 4));
        float[] back = new float[data.length];
        M memory = subject.allocate(data.length);
        if (!up) {
            subject.write(memory, data);
            subject.finish();
        }
        Runnable upload = () -> {
            subject.write(memory, data);
            subject.finish();
        };
        return new Work(up ? upload : () -> subject.read(memory, back), () -> {
            if (up) {
                subject.read(memory, back);
            }
            subject.free(memory);
            Work.check(Arrays.equals(data, back), "the array changed on its way");
        });
    }

    /** For the floor, this is the pinned link. */
    static Work pinned(Subject<?> subject, boolean up, long bytes) {
        Context context = subject instanceof Floor floor ? floor.context() : ((GatunSubject) subject).context;
        float[] data = random((int) (bytes / 4));
        HostBuffer<float[]> host = context.allocateHost(float[].class, data.length);
        DeviceBuffer<float[]> device = context.allocate(float[].class, data.length);
        TypedBuffer<float[]> from = up ? host : device;
        TypedBuffer<float[]> to = up ? device : host;
        from.write(data);
        context.finish();
        MemorySegment address =
                MemorySegment.ofAddress(host.segment().address()).reinterpret(bytes);
        long handle = device.rawHandle();
        Runnable copy = subject instanceof Floor floor ? () -> floor.copy(up, handle, address) : () -> from.copyTo(to);
        return new Work(
                () -> {
                    copy.run();
                    subject.finish();
                },
                () -> {
                    try (host;
                            device) {
                        Work.check(Arrays.equals(data, to.toArray()), "the data changed on its way");
                    }
                });
    }

    static <A> Work roundTrip(GatunSubject gatun, Class<A> type, int bytes) {
        A data;
        try (DeviceBuffer<float[]> floats = gatun.context.upload(random(bytes / 4))) {
            data = floats.reinterpret(type).toArray();
        }
        A back = type.cast(Array.newInstance(type.getComponentType(), Array.getLength(data)));
        return new Work(
                () -> {
                    try (DeviceBuffer<A> buffer = gatun.context.upload(data)) {
                        buffer.read(back);
                    }
                },
                () -> Work.check(Objects.deepEquals(data, back), "the array changed on its way"));
    }

    static <M> Work allocate(Subject<M> subject, int floats) {
        return new Work(() -> subject.free(subject.allocate(floats)), subject::finish);
    }

    /** Runs long enough to fill the driver's queue, so the device's time for zeroing counts. */
    static Work allocateZeroed(GatunSubject gatun, int floats) {
        int[] runs = {0};
        return new Work(
                () -> {
                    gatun.context.allocate(float[].class, floats).close();
                    if (++runs[0] % 256 == 0) {
                        gatun.finish();
                    }
                },
                () -> {
                    gatun.context.upload(random(floats)).close();
                    try (DeviceBuffer<float[]> fresh = gatun.context.allocate(float[].class, floats)) {
                        Work.check(Arrays.equals(fresh.toArray(), new float[floats]), "a new buffer is not zero");
                    }
                });
    }

    static <M> Work job(Subject<M> subject, int floats) {
        float[] xs = random(floats);
        float[] ys = xs.clone();
        float[] result = new float[floats];
        return new Work(
                () -> {
                    M x = subject.allocate(floats);
                    M y = subject.allocate(floats);
                    subject.write(x, xs);
                    subject.write(y, ys);
                    subject.saxpy(floats, 2f, x, y);
                    subject.read(y, result);
                    subject.free(x);
                    subject.free(y);
                },
                () -> Work.check(IntStream.range(0, floats).allMatch(i -> result[i] == 3 * xs[i]), "saxpy is off"));
    }
}
