package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.BASICS;
import static dev.gatun.contract.Fixtures.iota;
import static dev.gatun.contract.Fixtures.isSimulator;
import static dev.gatun.contract.Fixtures.kernel;
import static dev.gatun.contract.Fixtures.slowRounds;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.BuildException;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Event;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.ImageFormat;
import dev.gatun.Kernel;
import dev.gatun.Program;
import dev.gatun.Source;
import dev.gatun.cuda.CuPointerInfo;
import dev.gatun.opencl.ClMemInfo;
import dev.gatun.testing.DeviceTest;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

class LeakTest {
    /** Collects garbage until the context holds so many bytes. */
    private static void awaitLive(Context context, long bytes) {
        for (int tries = 0; tries < 100 && context.memory().live() != bytes; tries++) {
            System.gc();
            context.trim();
        }
        assertThat(context.memory().live()).isEqualTo(bytes);
    }

    @DeviceTest
    void aForgottenBufferIsReclaimedUnlessSomethingCanStillReachIt(Context context) {
        Program program = context.compile(BASICS);
        DeviceBuffer<int[]> view = context.upload(iota(64)).slice(62, 2);
        DeviceBuffer<int[]> out = context.allocate(int[].class, 1);
        Graph graph = record(context, program.kernel("sum"), context.upload(new int[] {20}), out);
        long raw = context.upload(new int[] {5}).rawHandle();
        MemorySegment pinned = context.allocateHost(int[].class, 1 << 20).segment();

        DeviceBuffer<int[]> early = context.allocate(int[].class, 1);
        long reachable = context.memory().live();
        program.kernel("slow").launch(Grid.of(1), context.upload(new int[1]), slowRounds(context));
        program.kernel("sum").launch(Grid.of(1), context.upload(new int[] {1}), context.upload(new int[] {2}), early);
        awaitLive(context, reachable);

        context.allocate(int[].class, 1).fill(-1);
        graph.replay();
        assertThat(early.toArray()).containsExactly(3);
        assertThat(out.toArray()).containsExactly(40);
        assertThat(view.toArray()).containsExactly(62, 63);
        assertThat(context.wrapRaw(int[].class, raw, 1).toArray()).containsExactly(5);
        assertThat(pinned.fill((byte) 1).get(JAVA_INT, 0)).isEqualTo(0x01010101);
        context.close();
        assertThatIllegalStateException().isThrownBy(() -> pinned.get(JAVA_INT, 0));
    }

    private static Graph record(Context context, Kernel sum, DeviceBuffer<int[]> in, DeviceBuffer<int[]> out) {
        return context.record(() -> sum.launch(Grid.of(1), in, in, out));
    }

    @DeviceTest
    @Tag("fills-the-device")
    void forgottenBuffersDoNotFillTheDevice(Context context) {
        Device device = context.device();
        long bytes = Math.min(device.maxAllocation(), device.globalMemory() / 4);
        assertThatCode(() -> {
                    for (long held = 0; held < 2 * device.globalMemory(); held += bytes) {
                        context.allocateUninitialized(byte[].class, bytes);
                    }
                })
                .doesNotThrowAnyException();
    }

    static final class Forgetful {
        public static void main(String[] arguments) throws InterruptedException {
            try (Context context = Context.open(Device.best())) {
                context.allocate(byte[].class, 7).close();
                forget(context);
                for (int i = 0; i < 5; i++) {
                    System.gc();
                    Thread.sleep(20);
                    context.trim();
                }
            }
        }

        static void forget(Context context) {
            DeviceBuffer<byte[]> queried = context.allocate(byte[].class, 11);
            assertThat(queried.find(ClMemInfo.SIZE).isPresent()
                            || queried.find(CuPointerInfo.BUFFER_ID).isPresent())
                    .isTrue();
            context.allocateHost(byte[].class, 22);
            context.image(byte[].class, ImageFormat.RGBA8, 11);
        }
    }

    @DeviceTest
    void theReportGivesTheAllocationSiteWhenAskedFor(Device device) throws Exception {
        assertThat(Child.run(Forgetful.class, Map.of("GATUN_DEVICE", device.id()), List.of("-Dgatun.leaks=true"))
                        .succeeded())
                .contains("Reclaimed 11 B", "Reclaimed 22 B", "Reclaimed 44 B", "Forgetful.forget(")
                .doesNotContain("7 B");
        assertThat(Child.run(Forgetful.class, device).succeeded()).isEmpty();
    }

    static final class Soak {
        private static final int ROUNDS = 10;

        /** Half of the rounds let the JIT compiler and the driver's caches grow to their size. */
        public static void main(String[] arguments) throws IOException {
            long launches = Long.parseLong(arguments[0]);
            List<Long> resident = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                try (Context context = Context.open(Device.best())) {
                    run(context, launches / ROUNDS);
                    assertThat(Shim.liveHandles()).isBetween(1L, 2000L);
                }
                assertThat(Shim.liveHandles()).isZero();
                resident.add(Long.parseLong(Files.readString(Path.of("/proc/self/status"))
                                .replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1"))
                        / 1024);
            }
            System.out.println(launches + " launches; MiB resident after each round: " + resident);
            assertThat(Collections.min(resident.subList(ROUNDS - 2, ROUNDS))
                            - Collections.max(resident.subList(0, ROUNDS / 2)))
                    .isLessThan(16);
        }

        private static void run(Context context, long launches) {
            Kernel add = kernel(context, "add");
            List<CommandQueue> queues = List.of(context.queue(), context.newQueue());
            DeviceBuffer<int[]> total = context.allocate(int[].class, 1);
            assertThatThrownBy(() -> context.compile(Source.opencl("not C"))).isInstanceOf(BuildException.class);
            for (int i = 0; i < launches / 10; i++) {
                CommandQueue queue = queues.get(i / 16 % 2);
                try (DeviceBuffer<int[]> scratch = context.allocateUninitialized(int[].class, 1 + i % 4096)) {
                    for (int j = 0; j < 10; j++) {
                        add.launch(queue, Grid.of(1), j == 0 ? scratch : total, 1);
                    }
                    Event unread = queue.mark();
                    if (i % 256 == 255) {
                        unread.await();
                        context.trim();
                    }
                }
            }
            assertThat(total.toArray()).containsExactly((int) (launches / 10 * 9));
        }
    }

    /** {@code -Dgatun.launches=10000000} makes it a soak. Each tenth launch has an allocation and an event. */
    @DeviceTest
    void launchesAllocationsAndContextsLeaveNativeMemoryFlat(Context context, @TempDir Path folder) throws Exception {
        long launches = Long.getLong("gatun.launches", isSimulator(context) ? 5000 : 200_000);
        System.out.println(Child.run(
                        Soak.class,
                        Shim.before(context.device(), folder, false),
                        List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"),
                        Long.toString(launches))
                .succeeded()
                .lines()
                .toList()
                .getLast());
    }
}
