package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.BASICS;
import static dev.gatun.contract.Fixtures.only;
import static dev.gatun.contract.Fixtures.randomInts;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.DeviceFaultException;
import dev.gatun.Event;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.HostBuffer;
import dev.gatun.Image;
import dev.gatun.ImageFormat;
import dev.gatun.Kernel;
import dev.gatun.StatusException;
import dev.gatun.bindings.opencl.CL;
import dev.gatun.cuda.Cuda;
import dev.gatun.opencl.ClDeviceInfo;
import dev.gatun.testing.DeviceTest;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** A real driver behind a {@link Shim}, in a child JVM. */
class InjectedFaultTest {
    private static final int[] DATA = randomInts(300_000);

    /** The main flows, with every result checked. */
    static void work(Context context) {
        Kernel add = only(
                context,
                "typedef int T; __kernel void add(__global T* x, T amount) { x[get_global_id(0)] += amount; }");
        CommandQueue other = context.newQueue();
        DeviceBuffer<int[]> x = context.upload(DATA);
        DeviceBuffer<int[]> small = context.allocate(int[].class, 4);
        HostBuffer<int[]> host = context.allocateHost(int[].class, 4);
        Event timed = other.time(() -> add.launch(other, Grid.of(2), x.slice(1, 2), 10));
        small.write(new int[] {1, 2, 3, 4});
        try (Graph graph = context.record(() -> {
            add.launch(Grid.of(4), small, 1);
            small.copyTo(host);
        })) {
            graph.replay(other);
            graph.update(0, "amount", 5);
            graph.replay();
        }
        assertThat(timed.duration().isNegative()).isFalse();
        assertThat(host.toArray()).containsExactly(7, 8, 9, 10);
        assertThat(x.toArray())
                .startsWith(DATA[0], DATA[1] + 10, DATA[2] + 10, DATA[3])
                .endsWith(DATA[DATA.length - 1]);
        DeviceBuffer<int[]> mapped = context.allocateMapped(int[].class, 4);
        small.copyTo(mapped);
        mapped.map(ints -> assertThat(ints.get(JAVA_INT, 0)).isEqualTo(7));
        Image<byte[]> image = context.image(byte[].class, ImageFormat.RGBA8, 1, 1);
        image.write(new byte[] {1, 2, 3, 4});
        assertThat(image.toArray()).containsExactly(1, 2, 3, 4);
        x.close();
        context.trim();
    }

    static final class EachCall {
        public static void main(String[] arguments) {
            Device device = Device.best();
            int status = Integer.parseInt(arguments[0]);
            int calls = 0;
            int thrown = 0;
            List<String> faults = new ArrayList<>();
            Context.open(device); // While one stays open, CUDA opens the others a hundred times as fast.

            do {
                long before = Shim.liveHandles();
                Shim.fail(++calls, status);
                StatusException failure = failureOf(device, calls);
                thrown += failure == null ? 0 : 1;
                if (Shim.liveHandles() != before
                        || (failure != null
                                && failure.status().code() != status
                                && !failure.call().equals("clSVMAlloc"))) {
                    faults.add("call " + calls + " left " + (Shim.liveHandles() - before) + " handles, and threw "
                            + failure
                            + (failure == null
                                    ? ""
                                    : List.of(failure.getStackTrace()).subList(2, 7)));
                }
            } while (Shim.hasFailed());
            assertThat(faults).isEmpty();
            System.out.println(calls - 1 + " calls failed, and " + thrown + " threw");
            assertThat(calls).isGreaterThan(50);
            assertThat(thrown).isGreaterThan(calls / 2);
        }

        /** Null if Gatun got past the failure, with every result right. */
        private static StatusException failureOf(Device device, int call) {
            try (Context context = Context.open(device)) {
                try {
                    work(context);
                    return null;
                } catch (DeviceFaultException dead) {
                    assertThatThrownBy(context::finish)
                            .as("after call %d", call)
                            .hasMessageContaining("dead");
                    throw dead;
                } catch (StatusException usable) {
                    assertThatCode(() -> work(context))
                            .as("after call %d, %s", call, usable)
                            .doesNotThrowAnyException();
                    throw usable;
                }
            } catch (StatusException e) {
                return e;
            }
        }
    }

    /** The statuses are an invalid value, and a lack of memory. */
    @DeviceTest
    void eachFailedCallThrowsAndLeaksNothing(Device device, @TempDir Path folder) throws Exception {
        Map<String, String> environment = new HashMap<>(Shim.before(device, folder, false));
        if (device.isGpu()) {
            environment.put("SHIM_ONE_CONTEXT", "1");
        }
        List<Process> children = new ArrayList<>();
        for (String status : device.backend() == Backend.CUDA ? List.of("1", "2") : List.of("-30", "-6")) {
            children.add(Child.start(EachCall.class, environment, List.of(), status));
        }
        for (Process child : children) {
            assertThat(Child.finish(child).succeeded()).contains("calls failed");
        }
    }

    static final class Repeater {
        public static void main(String[] arguments) {
            try (Context context = Context.open(Device.best())) {
                Kernel kernel = only(context, "__kernel void k(__global int* x) { *x = 1; }");
                DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
                kernel.launch(Grid.of(1), x);
                assertThat(firstCall(() -> kernel.launch(Grid.of(1), x))).isEqualTo("clEnqueueNDRangeKernel");
                context.allocate(int[].class, 1 << 20).close();
                assertThat(firstCall(() -> kernel.launch(Grid.of(1), x))).isEqualTo("clSetKernelArg");
            }
        }

        private static String firstCall(Runnable work) {
            Shim.fail(1, -30);
            return catchThrowableOfType(StatusException.class, work::run).call();
        }
    }

    /** New memory may have a freed buffer's handle, and a driver may have kept more of the old one than that. */
    @DeviceTest(backend = Backend.OPENCL)
    void anUnchangedArgumentIsSetAgainOnlyAfterNewMemoryIsMade(Device device, @TempDir Path folder) throws Exception {
        Child.run(Repeater.class, Shim.before(device, folder, false), List.of()).succeeded();
    }

    static final class Lister {
        public static void main(String[] arguments) {
            Device.all();
            System.out.println(Backend.valueOf(arguments[0]).problems());
        }
    }

    @DeviceTest
    void aFailureInDiscoveryIsAProblemAndNoException(Device device, @TempDir Path folder) throws Exception {
        Map<String, String> environment = new HashMap<>(Shim.before(device, folder, false));
        environment.put("SHIM_STATUS", "-12345");
        for (int nth : List.of(3, 5, 8, 14)) {
            environment.put("SHIM_FAIL", Integer.toString(nth));
            assertThat(Child.run(
                                    Lister.class,
                                    environment,
                                    List.of(),
                                    device.backend().name())
                            .succeeded())
                    .contains("_STATUS (-12345)");
        }
    }

    static final class Elder {
        public static void main(String[] arguments) {
            try (Context context = Context.open(Device.best())) {
                work(context);
                if (context.device().backend() == Backend.CUDA) {
                    byte[] cubin = context.compile(BASICS).binary();
                    assertThatThrownBy(() -> context.load(cubin)).hasMessageContaining("12.4");
                    assertThatThrownBy(() -> Cuda.prefetch(context.queue(), context.allocateShared(int[].class, 1)))
                            .hasMessageContaining("12.2");
                } else {
                    assertThatThrownBy(() -> context.allocateShared(int[].class, 1))
                            .hasMessageContaining("OpenCL 2.0");
                    assertThat(context.device().find(ClDeviceInfo.SVM_CAPABILITIES))
                            .isEmpty();
                    assertThatThrownBy(() -> CL.clCloneKernel(MemorySegment.NULL, MemorySegment.NULL))
                            .hasMessageContaining("needs a newer");
                }
            }
        }
    }

    @DeviceTest
    void anOlderDriverRunsTheMainFlowsAndNamesWhatItLacks(Device device, @TempDir Path folder) throws Exception {
        Child.run(Elder.class, Shim.before(device, folder, true), List.of()).succeeded();
    }
}
