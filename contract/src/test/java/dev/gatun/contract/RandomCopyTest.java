package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.isSimulator;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.gatun.Box;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Image;
import dev.gatun.ImageFormat;
import dev.gatun.Program;
import dev.gatun.Source;
import dev.gatun.testing.DeviceTest;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Tag;

/** Drivers pick among copy routines by size and alignment, so these try every proportion and place. */
@Tag("fills-the-device")
class RandomCopyTest {
    private static final Source CHECKS = Source.opencl("""
            #define EACH(n) for (long i = get_global_id(0); i < n; i += get_global_size(0))
            #define AT(s) s[0] + i / (box[0] * box[1]) * s[2] + i / box[0] % box[1] * s[1] + i % box[0]
            __kernel void number(__global uchar* x, long n) { EACH(n) x[i] = 1 + i % 251; }
            __kernel void compareAndClear(__global uchar* y, __global const long* box, __global const long* from,
                    __global const long* to, __global int* wrong) {
                EACH(box[0] * box[1] * box[2]) {
                    if (y[AT(to)] != 1 + (AT(from)) % 251) *wrong = 1;
                    y[AT(to)] = 0;
                }
            }
            __kernel void findRest(__global const long* y, long n, __global int* wrong) { EACH(n) if (y[i]) *wrong = 2; }
            """);

    private final Random random = new Random(Long.getLong("gatun.seed", 7));

    /** A box in a slice, and its first byte and two strides in the whole buffer. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Side(DeviceBuffer<byte[]> slice, Box box, long[] steps) {}

    @DeviceTest
    void copiesEachBoxAndNothingElse(Context context) {
        assumeFalse(isSimulator(context), "needs a faster device");
        long size = LargeBufferTest.sizeFor(context.device());
        Grid grid = Grid.of(1 << 17);
        Program program = context.compile(CHECKS);
        DeviceBuffer<byte[]> x = context.allocateUninitialized(byte[].class, size);
        DeviceBuffer<byte[]> y = context.allocate(byte[].class, size);
        DeviceBuffer<int[]> wrong = context.allocate(int[].class, 1);
        program.kernel("number").launch(grid, x, size);
        for (int round = 0; round < 150; round++) {
            long[] box = split(Math.min(size / 8, 1 << 24));
            Side from = place(x, box);
            Side to = place(y, box);
            if (round % 3 == 0) {
                byte[] dense = new byte[(int) from.box.length()];
                from.slice.read(from.box, dense, Box.of(box));
                to.slice.write(to.box, dense, Box.of(box));
            } else {
                from.slice.copyTo(from.box, to.slice, to.box);
            }
            program.kernel("compareAndClear")
                    .launch(grid, y, context.upload(box), context.upload(from.steps), context.upload(to.steps), wrong);
            program.kernel("findRest").launch(grid, y.reinterpret(long[].class), size / 8, wrong);
            assertThat(wrong.toArray()).as("%s to %s", from.box, to.box).containsExactly(0);
        }
    }

    @DeviceTest
    void copiesRangesAndFillsAtAnyAlignment(Context context) {
        assumeFalse(isSimulator(context), "needs a faster device");
        byte[] expected = new byte[6 << 20];
        random.nextBytes(expected);
        DeviceBuffer<byte[]> x = context.upload(expected);
        byte[] actual = new byte[expected.length];
        for (int round = 0; round < 300; round++) {
            int length = (int) Math.pow(expected.length, Math.sqrt(random.nextDouble()));
            int from = random.nextInt(expected.length - length + 1);
            int to = random.nextInt(expected.length - length + 1);
            if (round % 3 == 0) {
                x.slice(to, length / 8).fill((byte) round);
                Arrays.fill(expected, to, to + length / 8, (byte) round);
            } else {
                x.slice(from, length).copyTo(x.slice(to, length));
                System.arraycopy(expected, from, expected, to, length);
            }
            x.read(actual);
            assertThat(Arrays.mismatch(actual, expected))
                    .as("%d bytes from %d to %d", length, from, to)
                    .isEqualTo(-1);
            random.nextBytes(actual);
            x.slice(from, length).write(actual, 0);
            System.arraycopy(actual, 0, expected, from, length);
        }
    }

    @DeviceTest
    void copiesEachImageInAndOut(Context context) {
        assumeFalse(isSimulator(context), "needs a faster device");
        List<ImageFormat> formats = context.imageFormats().stream()
                .filter(format -> format.channel().name().startsWith("UINT"))
                .toList();
        for (int round = 0; round < 200; round++) {
            long[] size = Arrays.copyOf(split(1 << 19), 1 + round % 3);
            long[] largest = ImageTest.largest(context, size.length);
            if (round % 4 == 0) { // The longest rows.
                Arrays.setAll(size, d -> d == 0 ? largest[0] - random.nextLong(largest[0] / 2) : 1 + random.nextInt(3));
            }
            Arrays.setAll(size, d -> Math.min(size[d], largest[d]));
            ImageFormat format = formats.get(random.nextInt(formats.size()));
            copyInAndOut(context, format.channel().arrayType(), format, size);
        }
    }

    private <A> void copyInAndOut(Context context, Class<A> type, ImageFormat format, long[] size) {
        int unit = type == byte[].class ? 1 : type == short[].class ? 2 : 4;
        try (Image<A> image = context.image(type, format, size);
                DeviceBuffer<byte[]> room = context.allocate(byte[].class, 2 * image.length() * unit + 64)) {
            int bytes = unit * (int) image.length();
            int from = unit * random.nextInt(8);
            int to = bytes + 32 + unit * random.nextInt(8);
            byte[] expected = new byte[(int) room.length()];
            random.nextBytes(expected);
            room.write(expected);
            DeviceBuffer<A> source = room.slice(from, bytes).reinterpret(type);
            if (random.nextBoolean()) {
                image.copyFrom(source);
            } else {
                image.write(source.toArray());
            }
            image.copyTo(room.slice(to, bytes).reinterpret(type));
            System.arraycopy(expected, from, expected, to, bytes);
            assertThat(Arrays.mismatch(room.toArray(), expected))
                    .as("%s from %d to %d", image, from, to)
                    .isEqualTo(-1);
            assertThat(Objects.deepEquals(image.toArray(), source.toArray()))
                    .as("%s", image)
                    .isTrue();
        }
    }

    private Side place(DeviceBuffer<byte[]> buffer, long[] box) {
        long[] shape = split(buffer.length() / (box[0] * box[1] * box[2]));
        long[] origin = new long[3];
        for (int d = 0; d < 3; d++) {
            shape[d] = box[d] + random.nextLong(box[d] * (shape[d] - 1) + 1);
            origin[d] = random.nextLong(shape[d] - box[d] + 1);
        }
        long length = shape[0] * shape[1] * shape[2];
        long start = random.nextInt(4) == 0 ? buffer.length() - length : random.nextLong(buffer.length() - length + 1);
        long first = start + (origin[2] * shape[1] + origin[1]) * shape[0] + origin[0];
        return new Side(buffer.slice(start, length), Box.of(box).in(shape).at(origin), new long[] {
            first, shape[0], shape[0] * shape[1]
        });
    }

    /** Three sizes with a product up to a bound. Any of them may take nearly all of it. */
    private long[] split(long bound) {
        long[] sizes = new long[3];
        long rest = bound;
        int first = random.nextInt(3);
        for (int i = 0; i < 3; i++) {
            sizes[(first + i) % 3] = (long) Math.pow((double) rest, Math.sqrt(random.nextDouble()));
            rest /= sizes[(first + i) % 3];
        }
        return sizes;
    }
}
