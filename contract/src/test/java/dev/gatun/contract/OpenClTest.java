package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.BASICS;
import static dev.gatun.contract.Fixtures.iota;
import static dev.gatun.contract.Fixtures.kernel;
import static dev.gatun.contract.Fixtures.offered;
import static dev.gatun.contract.Fixtures.only;
import static dev.gatun.contract.Fixtures.slowResult;
import static dev.gatun.contract.Fixtures.slowRounds;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Image;
import dev.gatun.ImageFormat;
import dev.gatun.Kernel;
import dev.gatun.OutOfDeviceMemoryException;
import dev.gatun.Program;
import dev.gatun.Version;
import dev.gatun.bindings.opencl.CL;
import dev.gatun.opencl.Cl;
import dev.gatun.opencl.ClDeviceInfo;
import dev.gatun.opencl.ClQueueInfo;
import dev.gatun.opencl.OpenCl;
import dev.gatun.testing.DeviceTest;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;

/** What only OpenCL has. */
class OpenClTest {
    @DeviceTest(backend = Backend.OPENCL)
    void subDevicesRunTheirShares(Device device) {
        assumeTrue(device.computeUnits() > 1, "needs two compute units");
        List<Device> parts = offered(() -> OpenCl.partition(device, 1, 1), "BY_COUNTS");
        assertThat(OpenCl.partition(device, 1, 1)).isEqualTo(parts);
        assertThat(parts).extracting(Device::id).hasSize(2).doesNotHaveDuplicates();
        for (Device part : parts) {
            assertThat(part.computeUnits()).isOne();
            assertThat(part.get(ClDeviceInfo.PARENT_DEVICE))
                    .isEqualTo(part.parent())
                    .contains(device);
            try (Context context = Context.open(part)) {
                DeviceBuffer<int[]> x = context.upload(iota(3));
                kernel(context, "add").launch(Grid.of(3), x, 5);
                assertThat(x.toArray()).containsExactly(5, 6, 7);
                if (context.imageFormats().isEmpty()) {
                    assertThatThrownBy(() -> context.image(byte[].class, ImageFormat.RGBA8, 4, 4))
                            .hasMessageContaining("no images");
                } else {
                    assertThat(context.image(byte[].class, ImageFormat.RGBA8, 4, 4)
                                    .toArray())
                            .containsOnly(0);
                }
            }
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> OpenCl.partition(device, device.computeUnits(), 1))
                .withMessageContaining("in all");
    }

    @DeviceTest(backend = Backend.OPENCL)
    void anOutOfOrderQueueWaitsForEachOfTwoOthers(Context context) {
        CommandQueue queue = offered(() -> OpenCl.outOfOrderQueue(context), "OUT_OF_ORDER");
        Program program = context.compile(BASICS);
        DeviceBuffer<int[]> a = context.allocate(int[].class, 1);
        DeviceBuffer<int[]> b = context.allocate(int[].class, 1);
        DeviceBuffer<int[]> sum = context.allocate(int[].class, 1);
        int rounds = slowRounds(context);
        for (int times = 1; times <= 2; times++) { // The second time, the driver has nothing left to compile.
            program.kernel("slow").launch(context.newQueue(), Grid.of(1), a, rounds);
            program.kernel("add").launch(context.newQueue(), Grid.of(1), b, 1);
            program.kernel("sum").launch(queue, Grid.of(1), a, b, sum);
            assertThat(sum.toArray()).containsExactly(slowResult(0, times * rounds) + times);
        }
    }

    @DeviceTest(backend = Backend.OPENCL)
    void anOutOfOrderQueueKeepsTheOrderOnEachBuffer(Context context) {
        CommandQueue queue = offered(() -> OpenCl.outOfOrderQueue(context), "OUT_OF_ORDER");
        Program program = context.compile(BASICS);
        DeviceBuffer<int[]> a = context.upload(new int[] {1});
        DeviceBuffer<int[]> b = context.upload(new int[] {2});
        DeviceBuffer<int[]> sum = context.allocate(int[].class, 1);
        int rounds = slowRounds(context);
        program.kernel("slow").launch(queue, Grid.of(1), a, rounds);
        program.kernel("add").launch(queue, Grid.of(1), b, 3);
        program.kernel("sum").launch(queue, Grid.of(1), a, b, sum);
        program.kernel("add").launch(queue, Grid.of(1), b, 100);
        a.fill(queue, 0);
        int[] result = new int[1];
        sum.read(queue, result);
        assertThat(result).containsExactly(slowResult(1, rounds) + 5);
        String platform = context.device().platform().name();
        boolean keptInOrder = (platform.contains("Intel") && context.device().isCpu())
                || (platform.contains("Portable")
                        && !Version.parse(context.device().get(ClDeviceInfo.DRIVER_VERSION))
                                .isAtLeast(7, 0));
        assertThat(queue.get(ClQueueInfo.PROPERTIES).contains(Cl.QueueProperty.OUT_OF_ORDER_EXEC_MODE_ENABLE))
                .isEqualTo(!keptInOrder);
    }

    /** Drivers choose what to tell, so the error is one that each reports. */
    @DeviceTest(backend = Backend.OPENCL)
    @Tag("fills-the-device")
    void aListenerHearsTheDriversErrorsAndMayThrow(Device device) throws Exception {
        assumeTrue(device.platform().name().matches("Oclgrind|NVIDIA.*"), "needs a driver that calls back");
        CompletableFuture<String> heard = new CompletableFuture<>();
        try (Context context = OpenCl.open(device, message -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, e) -> heard.complete(e.getMessage()));
            throw new IllegalStateException(message);
        })) {

            if (device.isGpu()) {
                assertThatThrownBy(() -> context.allocate(byte[].class, device.globalMemory()))
                        .isInstanceOf(OutOfDeviceMemoryException.class);
            }
            CL.clCreateBuffer(
                    MemorySegment.ofAddress(context.rawHandle()), 0, 0, MemorySegment.NULL, MemorySegment.NULL);
            assertThat(heard.get(10, TimeUnit.SECONDS)).isNotBlank();
            DeviceBuffer<int[]> x = context.upload(iota(2));
            kernel(context, "add").launch(Grid.of(2), x, 1);
            assertThat(x.toArray()).containsExactly(1, 2);
        }
    }

    @DeviceTest(backend = Backend.OPENCL)
    void findsAnExtensionsFunction(Device device) throws Throwable {
        assertThat(OpenCl.rawFunction(device.platform(), "clNoSuchFunctionGATUN"))
                .isEmpty();
        assumeFalse(device.name().contains("Oclgrind"), "needs a driver with extension functions");
        MemorySegment function =
                OpenCl.rawFunction(device.platform(), "clIcdGetPlatformIDsKHR").orElseThrow();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment first = arena.allocate(JAVA_LONG);
            assertThat(Linker.nativeLinker()
                            .downcallHandle(function, FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, ADDRESS))
                            .invoke(1, first, MemorySegment.NULL))
                    .isEqualTo(0);
            assertThat(first.get(JAVA_LONG, 0)).isEqualTo(device.platform().rawHandle());
        }
    }

    @DeviceTest(backend = Backend.CUDA)
    void cudaRefusesThemByName(Context context) {
        List<Runnable> calls = List.of(
                () -> OpenCl.partition(context.device(), 1),
                () -> OpenCl.open(context.device(), message -> {}),
                () -> OpenCl.outOfOrderQueue(context),
                () -> OpenCl.holdBack(context.queue()),
                () -> OpenCl.rawFunction(context.device().platform(), "f"));
        calls.forEach(call -> assertThatThrownBy(call::run)
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("OpenCL"));
    }

    @DeviceTest(backend = Backend.OPENCL)
    void refusesWhatOpenClLeavesUndefined(Context context) {
        Kernel copy = only(context, "__kernel void k(__read_only image2d_t a, __write_only image2d_t b) {}");
        Image<byte[]> image = context.image(byte[].class, ImageFormat.RGBA8, 2, 2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> copy.launch(Grid.of(1), image, image))
                .withMessageContaining("one image");
        DeviceBuffer<int[]> shared = offered(() -> context.allocateShared(int[].class, 4), "OpenCL 2.0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kernel(context, "add").launch(Grid.of(1), shared.slice(1, 1), 1))
                .withMessageContaining("pointers to itself");
    }
}
