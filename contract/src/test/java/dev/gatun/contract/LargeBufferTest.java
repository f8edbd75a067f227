package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.Box;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.HostBuffer;
import dev.gatun.Image;
import dev.gatun.ImageFormat;
import dev.gatun.ImageFormat.Channel;
import dev.gatun.Kernel;
import dev.gatun.Program;
import dev.gatun.Source;
import dev.gatun.opencl.OpenCl;
import dev.gatun.opencl.UserEvent;
import dev.gatun.testing.DeviceTest;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;

/** Sizes and offsets beyond 32 bits. A kernel checks the long ranges. Smaller devices run the same steps on less. */
@Tag("fills-the-device")
class LargeBufferTest {
    private static final Source CHECKS = Source.opencl("""
            #define EACH for (long i = get_global_id(0); i < n; i += get_global_size(0))
            __kernel void number(__global uchar* x, long n) { EACH x[i] = i % 251; }
            __kernel void check(__global const uchar* x, long start, long n, long first, long pattern, __global int* wrong) {
                EACH if (x[start + i] != (uchar) (first < 0 ? pattern >> (i % 8 * 8) : (first + i) % 251)) *wrong = 1;
            }
            """);

    private final Grid grid = Grid.of(1 << 17);
    private Program program;
    private long size;

    static long sizeFor(Device device) {
        return device.isGpu() && device.globalMemory() > 32L << 30 ? 10L << 30 : 10 << 20;
    }

    private DeviceBuffer<byte[]> numbered(Context context) {
        assumeFalse(isSimulator(context), "needs a faster device");
        program = context.compile(CHECKS);
        size = sizeFor(context.device());
        DeviceBuffer<byte[]> x = context.allocateUninitialized(byte[].class, size);
        program.kernel("number").launch(grid, x, size);
        return x;
    }

    /** The bytes count on from {@code first}, or with -1 repeat the pattern's. */
    private void assertHolds(DeviceBuffer<byte[]> x, long start, long length, long first, long pattern) {
        DeviceBuffer<int[]> wrong = x.context().allocate(int[].class, 1);
        program.kernel("check").launch(grid, x, start, length, first, pattern, wrong);
        assertThat(wrong.toArray()).as("%d bytes from %d", length, start).containsExactly(0);
    }

    @DeviceTest
    void fillsAllAndNoMore(Context context) {
        DeviceBuffer<byte[]> x = numbered(context);
        x.slice(1, size - 2).fill(7);
        assertHolds(x, 1, size - 2, -1, 0x0707070707070707L);
        assertHolds(x, 0, 1, 0, 0);
        assertHolds(x, size - 1, 1, size - 1, 0);
        x.reinterpret(int[].class).fill(0x01020304);
        assertHolds(x, 0, size, -1, 0x0102030401020304L);
        x.reinterpret(long[].class).fill(0x0102030405060708L);
        assertHolds(x, 0, size, -1, 0x0102030405060708L);
        x.close();
        assertHolds(context.allocate(byte[].class, size), 0, size, -1, 0);
    }

    @DeviceTest
    void copiesAllAndPassesAFarSlice(Context context) {
        DeviceBuffer<byte[]> x = numbered(context);
        DeviceBuffer<byte[]> y = context.allocate(byte[].class, size);
        x.copyTo(y);
        assertHolds(y, 0, size, 0, 0);
        x.slice(3, size - 4).copyTo(y.slice(1, size - 4));
        assertHolds(y, 1, size - 4, 3, 0);
        assertHolds(x.slice(size / 2, size / 2), 0, size / 2, size / 2, 0);
        assertThat(x.slice(size - 1, 1).toArray()).containsExactly((byte) ((size - 1) % 251));
    }

    @DeviceTest
    void copiesABoxAndAnImageAtTheFarEnd(Context context) {
        copyAtTheEnd(numbered(context));
    }

    private static void copyAtTheEnd(DeviceBuffer<byte[]> x) {
        byte[] data = new byte[140];
        new Random(2).nextBytes(data);
        DeviceBuffer<byte[]> end = x.slice(x.length() - 141, 140);
        end.write(data);
        byte[] box = new byte[4];
        end.read(Box.of(1, 2, 2).in(7, 5, 4).at(6, 3, 1), box, Box.of(1, 2, 2));
        assertThat(box).containsExactly(data[62], data[69], data[97], data[104]);
        Image<byte[]> image = x.context().image(byte[].class, ImageFormat.RGBA8, 4, 4);
        image.copyFrom(end.slice(0, 64));
        image.copyTo(end.slice(70, 64));
        assertThat(end.slice(70, 64).toArray()).isEqualTo(Arrays.copyOf(data, 64));
    }

    @DeviceTest
    void copiesAWholePlaneOfPixels(Context context) {
        DeviceBuffer<byte[]> x = numbered(context);
        long width = size > 1L << 32 ? 1 << 14 : 1 << 9;
        copyPixels(x, new ImageFormat(4, Channel.UINT32), int[].class, width, size / 2 / 16 / width);
    }

    @DeviceTest
    void copiesAWholeVolumeOfPixels(Context context) {
        DeviceBuffer<byte[]> x = numbered(context);
        copyPixels(
                x,
                ImageFormat.RGBA8,
                byte[].class,
                1024,
                1024 / (size > 1L << 32 ? 1 : 8),
                size > 1L << 32 ? 1280 : 10);
    }

    /** From the lower half, through an image, to the upper half. */
    private <A> void copyPixels(DeviceBuffer<byte[]> x, ImageFormat format, Class<A> type, long... extent) {
        Image<A> image = x.context().image(type, format, extent);
        DeviceBuffer<A> upper = x.slice(size / 2, size / 2).reinterpret(type);
        image.copyTo(upper);
        assertHolds(x, size / 2, size / 2, -1, 0);
        image.copyFrom(x.slice(0, size / 2).reinterpret(type));
        image.copyTo(upper);
        assertHolds(x, size / 2, size / 2, 0, 0);
    }

    @DeviceTest
    void movesAllThroughTheHost(Context context) {
        DeviceBuffer<byte[]> x = numbered(context);
        long half = size / 2;
        HostBuffer<byte[]> host = context.allocateHost(byte[].class, half);
        x.slice(0, half).copyTo(host);
        assertThat(host.slice(half - 1, 1).toArray()).containsExactly((byte) ((half - 1) % 251));
        host.copyTo(x.slice(half, half));
        assertHolds(x, half, half, 0, 0);

        Box box = Box.of(3, 2).in(5, 2).at(1, 0);
        x.slice(1, 10).copyTo(box, host.slice(half - 10, 10), box);
        host.slice(half - 10, 10).copyTo(box, x.slice(size - 20, 10), box);
        assertHolds(x, size - 19, 3, 2, 0);
        assertHolds(x, size - 14, 3, 7, 0);
    }

    @DeviceTest
    void mapsAFarSlice(Context context) {
        DeviceBuffer<byte[]> x = numbered(context);
        long half = size / 2;
        DeviceBuffer<byte[]> mapped = context.allocateMapped(byte[].class, half);
        mapped.slice(half - 3, 3).fill(5);
        mapped.slice(half - 4, 4)
                .map(bytes -> assertThat(bytes.toArray(JAVA_BYTE)).containsExactly(0, 5, 5, 5));
        x.slice(0, half).copyTo(mapped);
        mapped.slice(half - 3, 2).map(bytes -> {
            assertThat(bytes.get(JAVA_BYTE, 0)).isEqualTo((byte) ((half - 3) % 251));
            bytes.fill((byte) 9);
        });
        assertHolds(mapped, half - 3, 2, -1, 0x0909);
        assertHolds(mapped, 0, half - 3, 0, 0);
    }

    @DeviceTest(backend = Backend.OPENCL)
    void fillsAndCopiesFarOutBehindAUserEvent(Context context) {
        DeviceBuffer<byte[]> x = numbered(context);
        Box box = Box.of(3, 2).in(5, 2);
        UserEvent go = offered(() -> OpenCl.holdBack(context.queue()), "beside the host");
        x.slice(size - 10, 10).fill(7);
        x.slice(size - 10, 10).copyTo(box, x.slice(size - 20, 10), box);
        go.complete();
        assertHolds(x, size - 15, 3, -1, 0x070707);
        assertHolds(x, size - 12, 2, size - 12, 0);
    }

    @DeviceTest
    void replaysAFillAndACopy(Context context) {
        DeviceBuffer<byte[]> x = numbered(context);
        long half = size / 2;
        context.record(() -> {
                    x.slice(0, half).copyTo(x.slice(half, half));
                    x.slice(0, half).fill(3);
                })
                .replay();
        assertHolds(x, 0, half, -1, 0x0303030303030303L);
        assertHolds(x, half, half, 0, 0);
    }

    @DeviceTest
    void numbersEachWorkItem(Context context) {
        DeviceBuffer<byte[]> x = numbered(context);
        Kernel mark = only(context, """
                __kernel void mark(__global uchar* x, uchar value) {
                    x[get_global_id(1) * get_global_size(0) + get_global_id(0)] = value;
                }""");
        mark.launch(Grid.of(size), x, 1);
        assertHolds(x, 0, size, -1, 0x0101010101010101L);
        mark.launch(Grid.atLeast(size >> 12, 1 << 12), x, 2);
        assertHolds(x, 0, size, -1, 0x0202020202020202L);
        if (context.device().backend() == Backend.OPENCL) {
            mark.launch(Grid.of(size - size / 8).offset(size / 8), x, 3);
            assertHolds(x, 0, size / 8, -1, 0x0202020202020202L);
            assertHolds(x, size / 8, size - size / 8, -1, 0x0303030303030303L);
        }
    }

    @DeviceTest
    void copiesBoxesOfManyRows(Context context) {
        copyRows(context, 1 << 16);
    }

    @DeviceTest
    void copiesBoxesOfLongRows(Context context) {
        copyRows(context, 2);
    }

    @DeviceTest
    void fillsAndCopiesALittleFarOut(Context context) {
        long width = 1 << 27;
        assumeTrue(context.device().maxAllocation() > 12 * width && !isSimulator(context), "needs a larger device");
        DeviceBuffer<byte[]> far = context.allocateUninitialized(byte[].class, 12 * width);
        byte[] data = new byte[24];
        new Random(1).nextBytes(data);
        far.slice(10 * width + 1, 100_003).fill(9);
        assertThat(far.slice(10 * width + 1, 100_003).toArray()).containsOnly(9);
        far.write(Box.of(2, 4, 3).in(width, 4, 3), data, Box.of(2, 4, 3));
        for (int row = 0; row < 12; row++) {
            assertThat(far.slice(row * width, 2).toArray()).containsExactly(data[2 * row], data[2 * row + 1]);
        }
        byte[] back = new byte[24];
        far.read(Box.of(2, 12).in(width, 12), back, Box.of(2, 12));
        assertThat(back).isEqualTo(data);
        far.read(Box.of(2, 1).in(12 * width, 1), back, Box.of(2, 1).in(2, 12).at(0, 1));
        assertThat(back).startsWith(data[0], data[1], data[0], data[1]);
        copyAtTheEnd(far);
    }

    /** All but the first byte of each row. */
    private void copyRows(Context context, long rows) {
        DeviceBuffer<byte[]> x = numbered(context);
        DeviceBuffer<byte[]> y = context.allocate(byte[].class, size);
        long width = size / rows;
        Box box = Box.of(width - 1, rows).in(width, rows).at(1, 0);
        x.copyTo(box, y, box);
        for (long row : new long[] {0, rows / 2, rows - 1}) {
            assertHolds(y, row * width, 1, -1, 0);
            assertHolds(y, row * width + 1, width - 1, row * width + 1, 0);
        }
    }

    @DeviceTest
    void holdsMoreThanTwoGibibytes(Context context) {
        long length = (1L << 31) + 4096;
        assumeTrue(
                context.device().maxAllocation() > length && context.device().globalMemory() > 2 * length,
                "needs a larger device");
        DeviceBuffer<byte[]> device = context.allocate(byte[].class, length);
        only(context, "__kernel void k(__global char* x, long at) { x[at] = 42; }")
                .launch(Grid.of(1), device, length - 1);
        HostBuffer<byte[]> host = context.allocateHost(byte[].class, length);
        device.copyTo(host);
        assertThat(host.segment().get(JAVA_BYTE, length - 1)).isEqualTo((byte) 42);
        host.segment().set(JAVA_BYTE, length - 2, (byte) 7);
        device.write(host.segment());
        assertThat(device.slice(length - 3, 3).toArray()).containsExactly(0, 7, 42);
        assertThatThrownBy(device::toArray).isInstanceOf(UnsupportedOperationException.class);
    }
}
