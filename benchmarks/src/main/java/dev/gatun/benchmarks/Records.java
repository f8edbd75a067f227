package dev.gatun.benchmarks;

import dev.gatun.DeviceBuffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Records to the device and back: Gatun's own way, or the loop over a direct buffer that a peer's user writes. */
final class Records {
    record Particle(float x, float y, float z, float mass, int id, int kind) {}

    private static final int BYTES = 24;

    private Records() {}

    static <M> Work roundTrip(Subject<M> subject, int count) {
        SplittableRandom random = new SplittableRandom(1);
        Particle[] data = new Particle[count];
        Arrays.setAll(
                data,
                i -> new Particle(
                        random.nextFloat(), random.nextFloat(), random.nextFloat(), random.nextFloat(), i, i & 3));
        Particle[] back = new Particle[count];
        Runnable verify = () -> Work.check(Arrays.equals(data, back), "the records changed on their way");
        if (subject instanceof GatunSubject gatun) {
            return new Work(
                    () -> {
                        try (DeviceBuffer<Particle[]> buffer = gatun.context.upload(data)) {
                            buffer.read(back);
                        }
                    },
                    verify);
        }
        Peer<M, ?> peer = (Peer<M, ?>) subject;
        ByteBuffer direct = ByteBuffer.allocateDirect(BYTES * count).order(ByteOrder.nativeOrder());
        return new Work(
                () -> {
                    for (Particle p : data) {
                        direct.putFloat(p.x)
                                .putFloat(p.y)
                                .putFloat(p.z)
                                .putFloat(p.mass)
                                .putInt(p.id)
                                .putInt(p.kind);
                    }
                    M memory = subject.allocate(count * (BYTES / 4));
                    peer.copy(true, memory, direct.clear());
                    peer.copy(false, memory, direct);
                    subject.free(memory);
                    for (int i = 0; i < count; i++) {
                        back[i] = new Particle(
                                direct.getFloat(),
                                direct.getFloat(),
                                direct.getFloat(),
                                direct.getFloat(),
                                direct.getInt(),
                                direct.getInt());
                    }
                    direct.clear();
                },
                verify);
    }
}
