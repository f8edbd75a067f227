package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.awaitNap;
import static dev.gatun.contract.Fixtures.iota;
import static dev.gatun.contract.Fixtures.isSimulator;
import static dev.gatun.contract.Fixtures.kernel;
import static dev.gatun.contract.Fixtures.slowResult;
import static dev.gatun.contract.Fixtures.slowRounds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Event;
import dev.gatun.Grid;
import dev.gatun.HostBuffer;
import dev.gatun.Kernel;
import dev.gatun.testing.DeviceTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;

class InterruptTest {
    @DeviceTest
    void eachWaitBehindAKernelTakesAnInterruptAndLosesNothing(Context context) throws Exception {
        assumeFalse(isSimulator(context), "needs a driver that runs work beside the host");
        int rounds = 15 * slowRounds(context);
        DeviceBuffer<int[]> x = context.allocateMapped(int[].class, 1);
        DeviceBuffer<int[]> large = context.upload(iota(1 << 20));
        HostBuffer<int[]> host = context.allocateHost(int[].class, 1);
        CommandQueue other = context.newQueue();
        CommandQueue idle = context.newQueue();
        DeviceBuffer<int[]> copy = context.allocate(int[].class, 1);
        copy.toArray();
        int[] longer = iota(10 << 20);
        DeviceBuffer<int[]> behind = context.upload(longer);
        Kernel slow = kernel(context, "slow");
        Event done = context.queue().time(() -> slow.launch(Grid.of(1), x, rounds));
        x.copyTo(other, copy);
        copy.copyTo(other, behind.slice(0, 1));
        copy.copyTo(other, host);
        List<Runnable> waits = List.of(
                context::finish,
                context.queue()::finish,
                other::finish,
                done::await,
                done::duration,
                x::toArray,
                copy::toArray,
                large::toArray,
                host::segment,
                () -> behind.write(idle, longer),
                () -> x.map(ints -> {}));

        for (Thread.Builder kind : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
            for (Runnable wait : waits) {
                FutureTask<Boolean> task = new FutureTask<>(
                        () -> catchThrowable(wait::run) instanceof CancellationException && Thread.interrupted());
                Thread waiter = kind.start(task);
                awaitNap(waiter);
                waiter.interrupt();
                assertThat(task.get()).as("wait %d", waits.indexOf(wait)).isTrue();
            }
        }
        assertThat(done.await(Duration.ofMillis(1))).isFalse();
        assertThat(host.toArray()).isEqualTo(x.toArray()).containsExactly(slowResult(0, rounds));
        assertThat(large.toArray()).isEqualTo(iota(1 << 20));
    }

    @DeviceTest
    void closingWaitsThroughAnInterruptAndKeepsIt(Context context) {
        DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
        kernel(context, "slow").launch(Grid.of(1), x, slowRounds(context));
        Event done = context.queue().mark();
        Thread.currentThread().interrupt();
        context.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(done.isDone()).isTrue();
    }
}
