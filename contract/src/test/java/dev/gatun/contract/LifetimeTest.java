package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.HostBuffer;
import dev.gatun.Kernel;
import dev.gatun.Program;
import dev.gatun.testing.DeviceTest;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

class LifetimeTest {
    @DeviceTest
    void closesInAnyOrderAndTwice(Device device) throws Exception {
        for (int seed = 0; seed < 6; seed++) {
            Context context = Context.open(device);
            Program program = context.compile(BASICS);
            Kernel add = program.kernel("add");
            CommandQueue queue = context.newQueue();
            DeviceBuffer<int[]> buffer = context.upload(iota(64));
            HostBuffer<int[]> host = context.allocateHost(int[].class, 64);
            Graph graph = context.record(() -> add.launch(Grid.of(64), buffer, 1));
            graph.replay(queue);
            buffer.copyTo(host);
            List<AutoCloseable> all =
                    new ArrayList<>(List.of(context, program, queue, buffer, host, graph, buffer.slice(1, 2)));
            all.addAll(List.copyOf(all));
            Collections.shuffle(all, new Random(seed));
            for (AutoCloseable closeable : all) {
                closeable.close();
            }
            List<Runnable> uses = List.of(
                    buffer::toArray,
                    host::segment,
                    graph::replay,
                    queue::finish,
                    queue::mark,
                    context::finish,
                    context::newQueue,
                    () -> buffer.fill(1),
                    () -> buffer.slice(0, 1),
                    () -> context.upload(new int[1]),
                    () -> context.compile(BASICS),
                    () -> program.kernel("add"),
                    () -> add.launch(Grid.of(1), buffer, 1));
            uses.forEach(use ->
                    assertThatIllegalStateException().isThrownBy(use::run).withMessageContaining("closed"));
            assertThat(context.memory().live() + context.memory().pooled()).isZero();
        }
    }

    @DeviceTest
    void queuedWorkOutlivesWhatItUses(Context context) {
        Program program = context.compile(BASICS);
        CommandQueue queue = context.newQueue();
        DeviceBuffer<int[]> input = context.upload(new int[] {2});
        DeviceBuffer<int[]> out = context.allocate(int[].class, 1);
        int rounds = slowRounds(context);
        program.kernel("slow").launch(queue, Grid.of(1), input, rounds);
        program.kernel("sum").launch(queue, Grid.of(1), input, input, out);
        input.close();
        context.trim();
        program.close();
        queue.close();
        assertThat(out.toArray()).containsExactly(2 * slowResult(2, rounds));
    }

    @DeviceTest
    void aViewDiesWithItsBufferAndNotTheOtherWay(Context context) {
        DeviceBuffer<int[]> buffer = context.upload(iota(4));
        DeviceBuffer<int[]> view = buffer.slice(1, 2);
        buffer.slice(0, 4).close();
        assertThat(view.toArray()).containsExactly(1, 2);
        buffer.close();
        DeviceBuffer<int[]> next = context.upload(iota(4));
        assertThatIllegalStateException().isThrownBy(() -> view.fill(9));
        buffer.close();
        assertThat(context.upload(new int[4]).rawHandle()).isNotEqualTo(next.rawHandle());
        assertThat(next.toArray()).isEqualTo(iota(4));
    }

    @DeviceTest
    void closingDuringOtherThreadsWorkOnlyThrows(Device device) {
        for (int round = 0; round < 5; round++) {
            Context context = Context.open(device);
            Kernel add = kernel(context, "add");
            CountDownLatch working = new CountDownLatch(20);
            together(5, Thread.ofPlatform(), thread -> {
                if (thread == 0) {
                    assertThatCode(working::await).doesNotThrowAnyException();
                    context.close();
                    return;
                }
                assertThatIllegalStateException().isThrownBy(() -> {
                    while (true) {
                        try (CommandQueue queue = context.newQueue();
                                DeviceBuffer<int[]> x = context.upload(new int[thread * 20_000])) {
                            add.launch(queue, Grid.of(1), x, 3);
                            queue.mark().await();
                            assertThat(x.toArray()[0]).isEqualTo(3);
                        } finally {
                            working.countDown();
                        }
                    }
                });
            });
        }
    }

    @DeviceTest
    void anArenaClosedUnderACopyOnlyThrows(Context context) {
        DeviceBuffer<byte[]> x = context.allocate(byte[].class, 8 << 20);
        for (boolean up : new boolean[] {true, false}) {
            Arena arena = Arena.ofShared();
            MemorySegment data = arena.allocate(x.length());
            CountDownLatch copies = new CountDownLatch(3);
            together(2, Thread.ofPlatform(), thread -> {
                if (thread == 0) {
                    assertThatCode(copies::await).doesNotThrowAnyException();
                    arena.close();
                    return;
                }
                assertThatIllegalStateException().isThrownBy(() -> {
                    while (true) {
                        (up ? (Consumer<MemorySegment>) x::write : (Consumer<MemorySegment>) x::read).accept(data);
                        copies.countDown();
                    }
                });
            });
        }
        x.fill(3);
        assertThat(x.toArray()).startsWith(3).endsWith(3);
    }
}
