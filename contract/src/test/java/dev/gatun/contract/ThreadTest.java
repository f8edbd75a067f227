package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Event;
import dev.gatun.Grid;
import dev.gatun.HostBuffer;
import dev.gatun.Kernel;
import dev.gatun.testing.DeviceTest;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;

class ThreadTest {
    @DeviceTest
    void sixteenThreadsShareOneKernel(Context context) {
        Kernel add = kernel(context, "add");
        DeviceBuffer<int[]> shared = context.allocate(int[].class, 3);
        together(16, Thread.ofPlatform(), thread -> {
            CommandQueue queue = thread % 2 == 0 ? context.queue() : context.newQueue();
            DeviceBuffer<int[]> own = context.allocate(int[].class, 1);
            for (int i = 0; i < 100; i++) {
                add.launch(queue, Grid.of(1), own, thread);
                add.launch(queue, Grid.of(1), shared.slice(i % 2, 1), 1);
            }
            assertThat(own.toArray()).containsExactly(100 * thread);
        });
        assertThat(shared.toArray()).containsExactly(800, 800, 0);
    }

    @DeviceTest
    void oneKernelRunsNarrowAndWideGridsOnSeveralQueuesAndContexts(Context context) {
        assumeFalse(isSimulator(context), "needs a faster device");
        String text = """
                __kernel void slow(__global uint* x) {
                    if (get_global_id(0) == 0) {
                        uint s = x[1];
                        for (int i = 0; i < 1000000; i++) s = s * s + i;
                        x[0]++;
                        x[1] = s;
                    }
                }""";
        try (Context other = Context.open(context.device())) {
            Phaser round = new Phaser(6);
            List<Kernel> kernels = List.of(only(context, text), only(other, text));
            together(6, Thread.ofPlatform(), thread -> {
                Context own = thread < 4 ? context : other;
                try (CommandQueue queue = own.newQueue()) {
                    DeviceBuffer<int[]> x = own.allocate(int[].class, 2);
                    for (int group = 1; group <= 12; group++) {
                        round.arriveAndAwaitAdvance();
                        for (int i = 0; i < 10; i++) {
                            long groups = 1 + (7L * thread + i) * (thread % 2 == 0 ? 1 : 3000);
                            kernels.get(thread / 4)
                                    .launch(queue, Grid.groups(groups).group(group), x);
                        }
                        queue.finish();
                    }
                    assertThat(x.toArray()[0]).isEqualTo(120);
                } finally {
                    round.arriveAndDeregister();
                }
            });
        }
    }

    @DeviceTest
    void threadsMoveLargeArraysAtOnce(Context context) {
        moveAtOnce(context, 2_500_000);
        if (context.device().isGpu()) { // There a longer upload takes other slots.
            moveAtOnce(context, 9_000_000);
        }
    }

    private static void moveAtOnce(Context context, int length) {
        together(6, Thread.ofPlatform(), thread -> {
            try (CommandQueue queue = context.newQueue()) {
                int[] data = randomInts(length + thread);
                int[] back = new int[data.length];
                for (int i = 0; i < 3; i++) {
                    try (DeviceBuffer<int[]> buffer = context.allocateUninitialized(int[].class, data.length)) {
                        data[i] = thread;
                        buffer.write(queue, data);
                        buffer.read(queue, back);
                        assertThat(Arrays.equals(back, data)).isTrue();
                    }
                }
            }
        });
    }

    @DeviceTest
    void thousandsOfVirtualThreadsGetTheirOwnResults(Context context) {
        Kernel add = kernel(context, "add");
        together(2000, Thread.ofVirtual(), thread -> {
            try (DeviceBuffer<int[]> x = context.upload(new int[] {thread})) {
                add.launch(Grid.of(1), x, thread);
                assertThat(x.toArray()).containsExactly(2 * thread);
            }
        });
    }

    @DeviceTest
    void waitingVirtualThreadsLeaveTheirCarriersFree(Context context) throws Exception {
        assumeFalse(isSimulator(context), "needs a driver that overlaps queues");
        kernel(context, "slow").launch(Grid.of(1), context.allocate(int[].class, 1), 10 * slowRounds(context));
        Event done = context.queue().mark();
        CountDownLatch waiting = new CountDownLatch(4 * Runtime.getRuntime().availableProcessors());
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (long i = waiting.getCount(); i > 0; i--) {
                threads.execute(() -> {
                    waiting.countDown();
                    context.finish();
                });
            }
            waiting.await();
            assertThat(threads.submit(done::isDone).get()).isFalse();
        }
    }

    /** PoCL 7 aborts when it frees a sub-buffer during a command on the whole. Late buffers get their memory another way. */
    @DeviceTest
    void launchesOnSlicesAndOnTheirBufferFollowEachOtherClosely(Context context) {
        Kernel add = kernel(context, "add");
        int rounds = isSimulator(context) ? 20 : 5000;
        List<DeviceBuffer<int[]>> buffers = Stream.generate(() -> context.allocate(int[].class, 2048))
                .limit(1100)
                .toList();
        together(2, Thread.ofPlatform(), thread -> {
            DeviceBuffer<int[]> x = thread == 0 ? buffers.getFirst() : buffers.getLast();
            CommandQueue queue = context.newQueue();
            for (int i = 0; i < rounds; i++) {
                add.launch(queue, Grid.of(1), x.slice(1024, 1 + i % 5), 1);
                add.launch(queue, Grid.of(1), x, 2);
                if (i % 3 == 0) {
                    queue.finish();
                }
            }
            assertThat(x.toArray()).startsWith(2 * rounds, 0).containsSequence(0, rounds, 0);
        });
    }

    @DeviceTest
    void twoContextsAlternateOnOneThread(Context context) {
        try (Context other = Context.open(context.device())) {
            List<DeviceBuffer<int[]>> buffers =
                    List.of(context.allocate(int[].class, 1), other.allocate(int[].class, 1));
            List<Kernel> kernels = List.of(kernel(context, "add"), kernel(other, "add"));
            for (int i = 0; i < 10; i++) {
                kernels.get(i % 2).launch(Grid.of(1), buffers.get(i % 2), i);
            }
            assertThat(buffers).extracting(buffer -> buffer.toArray()[0]).containsExactly(20, 25);
        }
    }

    @DeviceTest
    void buildsFromASmallStack(Context context) {
        String deep = "(1 + ".repeat(200) + "0" + ")".repeat(200);
        DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
        together(
                1,
                Thread.ofPlatform().stackSize(200 << 10),
                thread -> only(context, "__kernel void k(__global int* x) { *x = " + deep + "; }")
                        .launch(Grid.of(1), x));
        assertThat(x.toArray()).containsExactly(200);
    }

    @DeviceTest(backend = Backend.CUDA)
    void leavesTheThreadsCurrentContextAlone(Context context) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment foreign = arena.allocate(ADDRESS);
            MemorySegment current = arena.allocate(ADDRESS);
            Kernel add = kernel(context, "add");
            assertThat(dev.gatun.bindings.cuda.CU.cuCtxCreate_v4(foreign, MemorySegment.NULL, 0, (int)
                            context.device().rawHandle()))
                    .isZero();
            try {
                DeviceBuffer<int[]> x = context.upload(new int[] {1});
                add.launch(Grid.of(1), x, 1);
                assertThat(x.toArray()).containsExactly(2);
                dev.gatun.bindings.cuda.CU.cuCtxGetCurrent(current);
                assertThat(current.get(JAVA_LONG, 0)).isEqualTo(foreign.get(JAVA_LONG, 0));
            } finally {
                dev.gatun.bindings.cuda.CU.cuCtxDestroy_v2(foreign.get(ADDRESS, 0));
            }
        }
    }

    @DeviceTest
    void threadsAllocateAndPinAtOnce(Context context) {
        together(8, Thread.ofPlatform(), thread -> {
            List<DeviceBuffer<int[]>> kept = new ArrayList<>(); // so that each is new to the driver
            for (int i = 0; i < 50; i++) {
                kept.add(context.allocate(int[].class, 1));
                try (HostBuffer<int[]> host = context.allocateHost(int[].class, 1)) {
                    host.write(new int[] {thread});
                    host.copyTo(kept.getLast());
                }
            }
            assertThat(kept).allSatisfy(buffer -> assertThat(buffer.toArray()).containsExactly(thread));
        });
    }
}
