package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.Box;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.HostBuffer;
import dev.gatun.Kernel;
import dev.gatun.MemoryUsage;
import dev.gatun.OutOfDeviceMemoryException;
import dev.gatun.Sampler;
import dev.gatun.testing.DeviceTest;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

class BufferTest {
    private static final List<Class<?>> TYPES = List.of(
            boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class);

    private static Object random(Class<?> type, int length) {
        Object array = Array.newInstance(type, length);
        SplittableRandom random = new SplittableRandom(length);
        switch (array) {
            case boolean[] a -> IntStream.range(0, length).forEach(i -> a[i] = random.nextBoolean());
            case byte[] a -> random.nextBytes(a);
            case char[] a -> IntStream.range(0, length).forEach(i -> a[i] = (char) random.nextInt());
            case short[] a -> IntStream.range(0, length).forEach(i -> a[i] = (short) random.nextInt());
            case int[] a -> Arrays.setAll(a, i -> random.nextInt());
            case long[] a -> Arrays.setAll(a, i -> random.nextLong());
            case float[] a -> IntStream.range(0, length).forEach(i -> a[i] = random.nextFloat());
            default -> Arrays.setAll((double[]) array, i -> random.nextDouble());
        }
        return array;
    }

    @DeviceTest
    void everyPrimitiveRoundTripsAtEverySize(Context context) {
        for (Class<?> type : TYPES) {
            for (int length : new int[] {0, 1, 1023, 65_537, 700_001, 5_000_003}) {
                Object array = random(type, length);
                try (DeviceBuffer<Object> buffer = context.upload(array)) {
                    assertThat(buffer.length()).isEqualTo(length);
                    assertThat(Objects.deepEquals(buffer.toArray(), array))
                            .as("%s[%d]", type, length)
                            .isTrue();
                }
            }
        }
    }

    @DeviceTest
    void anArrayIsFreeWhenTheCallReturns(Context context) {
        Kernel slow = kernel(context, "slow");
        for (int length : new int[] {100, 3_000_000}) {
            int[] data = randomInts(length);
            slow.launch(Grid.of(1), context.allocate(int[].class, 1), slowRounds(context));
            DeviceBuffer<int[]> buffer = context.upload(data);
            Arrays.fill(data, 0);
            assertThat(Arrays.equals(buffer.toArray(), randomInts(length))).isTrue();
        }
    }

    @DeviceTest
    void manySmallWritesBehindAKernelAllArrive(Context context) {
        DeviceBuffer<int[]> buffer = context.allocate(int[].class, 200);
        kernel(context, "slow").launch(Grid.of(1), buffer, slowRounds(context));
        IntStream.range(0, 200).forEach(i -> buffer.slice(i, 1).write(new int[] {i}));
        assertThat(buffer.toArray()).isEqualTo(iota(200));
    }

    @DeviceTest
    void newBuffersHoldZerosEvenWhenRecycled(Context context) {
        for (int length : new int[] {3, 1001, 100_000}) {
            DeviceBuffer<byte[]> dirty = context.allocateUninitialized(byte[].class, length);
            long handle = dirty.rawHandle();
            dirty.fill(-1);
            dirty.close();
            DeviceBuffer<byte[]> clean = context.allocate(byte[].class, length);
            assertThat(clean.rawHandle()).isEqualTo(handle);
            assertThat(clean.toArray()).isEqualTo(new byte[length]);
        }
    }

    @DeviceTest
    void movesSegmentsOfEveryKind(Context context, @TempDir Path folder) throws IOException {
        int[] data = randomInts(1_000_000);
        for (Arena arena : List.of(Arena.ofConfined(), Arena.ofShared())) {
            try (arena) {
                DeviceBuffer<int[]> buffer = context.upload(int[].class, arena.allocateFrom(JAVA_INT, data));
                MemorySegment back = arena.allocate(JAVA_INT, data.length);
                buffer.read(back);
                assertThat(back.mismatch(MemorySegment.ofArray(data))).isEqualTo(-1);
                assertThatIllegalArgumentException().isThrownBy(() -> buffer.read(back.asReadOnly()));
                assertThatIllegalArgumentException().isThrownBy(() -> buffer.write(back.asSlice(4)));
            }
        }
        byte[] bytes = (byte[]) random(byte.class, 300_001);
        try (Arena arena = Arena.ofConfined();
                java.nio.channels.FileChannel file =
                        java.nio.channels.FileChannel.open(Files.write(folder.resolve("data"), bytes))) {
            MemorySegment mapped = file.map(java.nio.channels.FileChannel.MapMode.READ_ONLY, 0, bytes.length, arena);
            assertThat(context.upload(mapped).toArray()).isEqualTo(bytes);
        }
        Arena closed = Arena.ofConfined();
        MemorySegment gone = closed.allocate(1 << 20);
        closed.close();
        assertThatIllegalStateException().isThrownBy(() -> context.upload(gone));
    }

    @DeviceTest
    void refusesWhatDoesNotFit(Context context) {
        DeviceBuffer<int[]> buffer = context.upload(iota(4));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> buffer.write(new int[5]))
                .withMessageContaining("length 4, got 5");
        assertThatIllegalArgumentException().isThrownBy(() -> buffer.read(new int[3]));
        assertThatIllegalArgumentException().isThrownBy(() -> buffer.fill(1.5f));
        assertThatIllegalArgumentException().isThrownBy(() -> buffer.copyTo(context.allocate(int[].class, 5)));
        assertThatIllegalArgumentException().isThrownBy(() -> buffer.slice(0, 3).reinterpret(long[].class));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> context.upload(ByteBuffer.allocate(8)))
                .withMessageContaining("byte order");
        assertThatIllegalArgumentException().isThrownBy(() -> context.upload(new String[1]));
        assertThatIllegalArgumentException().isThrownBy(() -> context.allocate(int[].class, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> context.allocate(double[].class, 1L << 61));
        assertThatThrownBy(() -> buffer.slice(2, 3)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> buffer.slice(1, Long.MAX_VALUE)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> buffer.read(new int[5], 2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(buffer.toArray()).isEqualTo(iota(4));
    }

    @DeviceTest
    void movesRanges(Context context) {
        DeviceBuffer<int[]> buffer = context.allocate(int[].class, 6);
        buffer.slice(1, 4).slice(1, 2).write(iota(10), 7);
        int[] out = {-1, -1, -1, -1, -1};
        buffer.slice(1, 3).read(out, 1);
        assertThat(out).containsExactly(-1, 0, 7, 8, -1);
    }

    @DeviceTest
    void fillsAnyRangeWithAnyValue(Context context) {
        DeviceBuffer<byte[]> bytes = context.allocate(byte[].class, 7);
        bytes.slice(1, 5).fill(-2);
        assertThat(bytes.toArray()).containsExactly(0, -2, -2, -2, -2, -2, 0);
        DeviceBuffer<short[]> shorts = context.allocate(short[].class, 4);
        shorts.slice(1, 3).fill(0x1234);
        assertThat(shorts.toArray()).containsExactly(0, 0x1234, 0x1234, 0x1234);
        DeviceBuffer<double[]> doubles = context.allocate(double[].class, 1002);
        doubles.slice(1, 1000).fill(Math.PI);
        double[] expected = new double[1002];
        Arrays.fill(expected, 1, 1001, Math.PI);
        assertThat(doubles.toArray()).isEqualTo(expected);
    }

    @DeviceTest
    void copiesEvenWhenRangesOverlap(Context context) {
        DeviceBuffer<int[]> buffer = context.upload(iota(100_000));
        buffer.slice(0, 99_999).copyTo(buffer.slice(1, 99_999));
        DeviceBuffer<int[]> copy = context.allocate(int[].class, 99_999);
        buffer.slice(1, 99_999).copyTo(copy);
        assertThat(copy.toArray()).isEqualTo(iota(99_999));
    }

    @DeviceTest
    void copiesBoxes(Context context) {
        Box inner = Box.of(2, 2, 2).in(5, 4, 3).at(3, 1, 1);
        int[] picked = {28, 29, 33, 34, 48, 49, 53, 54};
        DeviceBuffer<int[]> volume = context.upload(iota(60));
        int[] dense = new int[8];
        volume.read(inner, dense, Box.of(2, 2, 2));
        assertThat(dense).isEqualTo(picked);

        HostBuffer<int[]> host = context.allocateHost(int[].class, 8);
        volume.copyTo(inner, host, Box.of(2, 2, 2));
        assertThat(host.toArray()).isEqualTo(picked);
        host.copyTo(Box.of(2, 2, 2), volume, inner.at(0, 0, 0));
        assertThat(volume.toArray()).startsWith(28, 29, 2, 3, 4, 33, 34, 7);

        DeviceBuffer<int[]> image = context.allocate(int[].class, 12);
        image.write(
                Box.of(2, 2).in(4, 3).at(1, 1), iota(9), Box.of(2, 2).in(3, 3).at(1, 0));
        assertThat(image.toArray()).containsExactly(0, 0, 0, 0, 0, 1, 2, 0, 0, 4, 5, 0);
        image.copyTo(
                Box.of(2, 2).in(4, 3).at(1, 1), image, Box.of(2, 2).in(4, 3).at(2, 0));
        assertThat(image.toArray()).containsExactly(0, 0, 1, 2, 0, 1, 4, 5, 0, 4, 5, 0);
        assertThatThrownBy(() -> volume.read(inner.at(4), dense, Box.of(2, 2, 2)))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> volume.read(inner, dense, Box.of(8)));
    }

    @DeviceTest
    void aSliceIsAKernelArgumentWhereverItStarts(Context context) {
        Kernel add = kernel(context, "add");
        int[] expected = iota(3000);
        DeviceBuffer<int[]> buffer = context.upload(expected);
        for (int start : new int[] {0, 1, 3, 32, 1024, 1025}) {
            add.launch(Grid.of(16), buffer.slice(start, 16), 10_000);
            IntStream.range(start, start + 16).forEach(i -> expected[i] += 10_000);
        }
        assertThat(buffer.toArray()).isEqualTo(expected);
    }

    @DeviceTest
    void overlappingSlicesAreRefusedOnlyIfACopyWouldShow(Context context) {
        Kernel sum = kernel(context, "sum");
        DeviceBuffer<int[]> buffer = context.upload(iota(8));
        sum.launch(Grid.of(2), buffer.slice(1, 2), buffer.slice(2, 2), buffer.slice(5, 2));
        sum.launch(Grid.of(2), buffer.slice(1, 2), buffer.slice(1, 2), buffer.slice(1, 2));
        assertThat(buffer.toArray()).containsExactly(0, 2, 4, 3, 4, 3, 5, 7);

        Runnable overlapping = () -> sum.launch(Grid.of(1), buffer, buffer, buffer.slice(7, 1));
        if (context.device().backend() == Backend.CUDA) {
            overlapping.run();
            assertThat(buffer.toArray()).endsWith(0);
        } else {
            assertThatIllegalArgumentException().isThrownBy(overlapping::run).withMessageContaining("overlap");
        }
    }

    @DeviceTest
    void hostBuffersOrderTheirCopies(Context context) {
        int[] data = randomInts(500_000);
        HostBuffer<int[]> host = context.allocateHost(int[].class, data.length);
        assertThat(host.toArray()).isEqualTo(new int[data.length]);
        DeviceBuffer<int[]> device = context.allocate(int[].class, data.length);
        kernel(context, "slow").launch(Grid.of(1), device, slowRounds(context));
        host.write(data);
        host.copyTo(device);
        host.segment().fill((byte) 0);
        assertThat(device.toArray()).isEqualTo(data);

        device.slice(10, 2).copyTo(context.newQueue(), host.slice(1, 2));
        assertThat(host.slice(0, 4).segment().toArray(JAVA_INT)).containsExactly(0, data[10], data[11], 0);
        host.write(data);
        host.slice(1, data.length - 1).write(host.slice(0, data.length - 1).segment());
        assertThat(Arrays.equals(host.toArray(), 1, data.length, data, 0, data.length - 1))
                .isTrue();
        MemorySegment view = host.segment();
        host.close();
        assertThatIllegalStateException().isThrownBy(() -> view.get(JAVA_INT, 0));
        assertThatIllegalStateException().isThrownBy(() -> host.copyTo(device));
    }

    @DeviceTest
    @Tag("fills-the-device")
    void runningOutOfMemoryGivesTheSizesAndHarmsNothing(Context context) {
        DeviceBuffer<int[]> kept = context.upload(iota(256));
        context.allocate(int[].class, 1 << 16).close();
        assertThat(context.memory()).isEqualTo(new MemoryUsage(1024, 1 << 18, 1024 + (1 << 18)));
        assertThatThrownBy(() -> context.allocate(byte[].class, 1L << 42))
                .isInstanceOf(OutOfDeviceMemoryException.class)
                .hasMessageContainingAll("Asked for 4.0 TiB", "holds 1.0 KiB", "is free");
        assertThat(context.memory().pooled()).isZero();
        assertThat(kept.toArray()).isEqualTo(iota(256));
    }

    @DeviceTest
    @Tag("fills-the-device")
    void aFullDeviceTakesBackWhatThePoolsHold(Context context) {
        long tenth = context.device().globalMemory() / 10;
        assumeTrue(tenth <= context.device().maxAllocation(), "needs a larger device");
        List<DeviceBuffer<byte[]>> held = new ArrayList<>();
        assertThatThrownBy(() -> {
                    while (held.size() <= 10) {
                        held.add(context.allocateUninitialized(byte[].class, tenth));
                    }
                })
                .isInstanceOf(OutOfDeviceMemoryException.class);
        held.getLast().close();
        assertThat(context.memory().pooled()).isGreaterThanOrEqualTo(tenth);
        for (int i = 0; i < 2; i++) {
            held.get(i).close();
            assertThat(context.allocateUninitialized(byte[].class, tenth / 8 * 7)
                            .length())
                    .isPositive();
        }
        assertThat(context.memory().live()).isLessThanOrEqualTo(context.device().globalMemory());
    }

    @DeviceTest
    void refusesALengthWhoseBytesOverflowAndNamesANull(Context context) {
        assertThatThrownBy(() -> context.allocate(double[].class, 1L << 61)).hasMessageContaining("A length must be");
        assertThatThrownBy(() -> context.allocate(int[].class, 1).fill(null)).hasMessage("value");
        assertThatThrownBy(() -> context.sampler(Sampler.Edge.CLAMP, null, null))
                .hasMessage("filter");
        assertThatThrownBy(() -> Fixtures.BASICS.profile(null)).hasMessage("profile");
    }

    @DeviceTest
    void anyByteButZeroReadsAsTrue(Context context) {
        for (int odd : List.of(0, 9, 18)) {
            byte[] bytes = new byte[19];
            bytes[3] = 1;
            bytes[odd] = 2;
            boolean[] expected = new boolean[19];
            expected[3] = true;
            expected[odd] = true;
            assertThat(context.upload(bytes).reinterpret(boolean[].class).toArray())
                    .isEqualTo(expected);
        }
    }
}
