package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.awaitNap;
import static dev.gatun.contract.Fixtures.iota;
import static dev.gatun.contract.Fixtures.kernel;
import static dev.gatun.contract.Fixtures.offered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.HostBuffer;
import dev.gatun.Kernel;
import dev.gatun.OutOfDeviceMemoryException;
import dev.gatun.opencl.OpenCl;
import dev.gatun.opencl.UserEvent;
import dev.gatun.testing.DeviceTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;

/** Queues that wait for the host's word, on OpenCL. */
class UserEventTest {
    @DeviceTest(backend = Backend.OPENCL)
    void aUserEventHoldsBackAQueue(Context context) throws Exception {
        Kernel add = kernel(context, "add");
        DeviceBuffer<int[]> x = context.upload(new int[] {1});
        add.launch(Grid.of(1), x, 0);
        context.finish();
        CommandQueue queue = context.newQueue();
        UserEvent go = offered(() -> OpenCl.holdBack(queue), "beside the host");
        add.launch(queue, Grid.of(1), x, 2);
        assertThat(queue.mark().await(Duration.ofMillis(200))).isFalse();
        go.complete();
        go.close();
        assertThat(x.toArray()).containsExactly(3);
    }

    @DeviceTest(backend = Backend.OPENCL)
    void closingCompletesUserEventsEvenUnderAWaitingThread(Context context) {
        Kernel add = kernel(context, "add");
        DeviceBuffer<int[]> x = context.upload(new int[] {1});
        UserEvent never = offered(() -> OpenCl.holdBack(context.queue()), "beside the host");
        add.launch(Grid.of(1), x, 2);
        CompletableFuture<int[]> result = new CompletableFuture<>();
        Thread reader = Thread.ofPlatform().start(() -> result.complete(x.toArray()));
        awaitNap(reader);
        context.close();
        assertThat(never.isComplete()).isTrue();
        assertThat(result.join()).containsExactly(3);
    }

    @DeviceTest(backend = Backend.OPENCL)
    void aTransferOnAnotherThreadLeavesTheHeldQueueFreeToLaunch(Context context) throws Exception {
        Kernel add = kernel(context, "add");
        CommandQueue held = context.newQueue();
        for (int length : new int[] {4, 1 << 20, 20 << 20}) {
            for (boolean reads : new boolean[] {true, false}) {
                DeviceBuffer<int[]> x = context.allocate(int[].class, length);
                int[] data = new int[length];
                Thread other;
                try (UserEvent _ = offered(() -> OpenCl.holdBack(held), "beside the host")) {
                    add.launch(held, Grid.of(1), x, 1);
                    other = Thread.ofPlatform().start(reads ? () -> x.read(data) : () -> x.write(data));
                    other.join(100);
                    add.launch(held, Grid.of(1), x, 2);
                }
                other.join();
                assertThat(reads ? data[0] : x.toArray()[0]).isIn(reads ? List.of(1, 3) : List.of(0, 2));
            }
        }
    }

    @DeviceTest(backend = Backend.OPENCL)
    void workFromBeforeAUserEventStaysWithinReach(Context context) {
        Kernel add = kernel(context, "add");
        DeviceBuffer<int[]> x = context.upload(iota(4096));
        DeviceBuffer<int[]> y = context.allocate(int[].class, 4096);
        HostBuffer<int[]> host = context.allocateHost(int[].class, 4096);
        CommandQueue other = context.newQueue();
        add.launch(Grid.of(1), x, 5);
        x.copyTo(host);
        UserEvent go = offered(() -> OpenCl.holdBack(context.queue()), "beside the host");
        assertThat(host.toArray()).startsWith(5, 1);
        add.launch(other, Grid.of(1), x, 1);
        other.finish();
        add.launch(Grid.of(1), y.slice(2048, 1), 7);
        context.queue().close();
        assertThat(go.isComplete()).isTrue();
        assertThat(y.toArray()[2048]).isEqualTo(7);
    }

    /** The copy's scratch memory is above the pool's limit. */
    @DeviceTest(backend = Backend.OPENCL)
    @Tag("fills-the-device")
    void aThreadThatHoldsAQueueBackCanLaunchAndCopy(Context context) {
        long bytes = context.device().globalMemory() / 8 + 1024;
        DeviceBuffer<byte[]> large = context.allocateUninitialized(byte[].class, bytes + 1);
        large.slice(0, 2).write(new byte[] {1, 2});
        large.slice(bytes - 2, 3).write(new byte[] {3, 4, 5});
        try (Context other = Context.open(context.device())) {
            Kernel here = kernel(context, "add");
            Kernel there = kernel(other, "add");
            DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
            DeviceBuffer<int[]> y = other.allocate(int[].class, 1);
            try (UserEvent go = offered(() -> OpenCl.holdBack(context.queue()), "beside the host")) {
                large.slice(0, bytes).copyTo(large.slice(1, bytes));
                here.launch(Grid.of(1), x, 1);
                Throwable refusal = catchThrowable(() -> there.launch(Grid.of(1), y, 1));
                assertThat(refusal == null || refusal.getMessage().contains("Before version 7"))
                        .isTrue();
                assertThat(go.isComplete()).isFalse();
            }
            assertThat(large.slice(0, 3).toArray()).containsExactly(1, 1, 2);
            assertThat(large.slice(bytes - 1, 2).toArray()).containsExactly(3, 4);
            assertThat(x.toArray()).containsExactly(1);
        }
    }

    @DeviceTest(backend = Backend.OPENCL)
    void newMemoryWorksBehindAUserEventAndJustAfterIt(Context context) {
        Kernel add = kernel(context, "add");
        List<DeviceBuffer<int[]>> made = new ArrayList<>();
        Consumer<DeviceBuffer<int[]>> use = buffer -> {
            add.launch(Grid.of(1), buffer.slice(1, 1), 7);
            made.add(buffer);
        };
        for (int round = 0; round < 20; round++) {
            try (UserEvent go = offered(() -> OpenCl.holdBack(context.queue()), "beside the host")) {
                use.accept(context.allocate(int[].class, 2));
                use.accept(context.allocateMapped(int[].class, 2));
                assertThat(go.isComplete()).isFalse();
            }
            use.accept(context.allocate(int[].class, 2));
        }
        assertThat(made).allSatisfy(buffer -> assertThat(buffer.toArray()).containsExactly(0, 7));
    }

    @DeviceTest(backend = Backend.OPENCL)
    @Tag("fills-the-device")
    void aFullDeviceFailsTheAllocationBehindAUserEvent(Context context) {
        assumeTrue(context.device().isGpu(), "needs a GPU");
        Kernel add = kernel(context, "add");
        DeviceBuffer<int[]> x = context.upload(new int[] {1});
        long half = context.device().globalMemory() / 2;
        try (Context other = Context.open(context.device());
                DeviceBuffer<byte[]> _ = other.allocate(byte[].class, half);
                UserEvent _ = OpenCl.holdBack(context.queue())) {
            assertThatThrownBy(() -> context.allocate(byte[].class, half + (1 << 30)))
                    .isInstanceOf(OutOfDeviceMemoryException.class);
            add.launch(Grid.of(1), x, 2);
        }
        assertThat(x.toArray()).containsExactly(3);
    }
}
