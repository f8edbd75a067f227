package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Event;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Program;
import dev.gatun.TypedBuffer;
import dev.gatun.cuda.CuQueueInfo;
import dev.gatun.opencl.ClQueueInfo;
import dev.gatun.testing.DeviceTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

class QueueTest {
    @DeviceTest
    void workOnABufferFollowsTheCallsAcrossQueues(Context context) {
        Program program = context.compile(BASICS);
        CommandQueue first = context.newQueue();
        CommandQueue second = context.newQueue();
        int rounds = slowRounds(context);
        DeviceBuffer<int[]> x = context.upload(new int[] {5});
        DeviceBuffer<int[]> copy = context.allocate(int[].class, 1);

        program.kernel("slow").launch(first, Grid.of(1), x, rounds);
        x.copyTo(second, copy); // a read after a write
        x.write(new int[] {9}); // a write after that read
        program.kernel("add").launch(first, Grid.of(1), x, 1);

        assertThat(copy.toArray()).containsExactly(slowResult(5, rounds));
        assertThat(x.toArray()).containsExactly(10);
    }

    @DeviceTest
    void recycledMemoryWaitsForItsLastOwner(Context context) {
        DeviceBuffer<int[]> old = context.upload(new int[] {1});
        kernel(context, "slow").launch(context.newQueue(), Grid.of(1), old, slowRounds(context));
        old.close();
        DeviceBuffer<int[]> recycled = context.upload(new int[] {77});
        context.finish();
        assertThat(recycled.toArray()).containsExactly(77);
    }

    @DeviceTest(backend = Backend.CUDA)
    void queuesOverlapOnSeparateSlices(Context context) {
        Kernel slow = kernel(context, "slow");
        DeviceBuffer<int[]> x = context.upload(iota(4096));
        CommandQueue busy = context.newQueue();
        CommandQueue free = context.newQueue();
        int[] tail = new int[2];
        x.slice(4094, 2).read(free, tail);
        slow.launch(busy, Grid.of(1), x.slice(0, 1), 8 * slowRounds(context));
        Event done = busy.mark();
        x.slice(4094, 2).read(free, tail);
        assertThat(tail).containsExactly(4094, 4095);

        assertThat(done.isDone()).isFalse();
    }

    @DeviceTest
    void eventsCompleteAndTime(Context context) throws Exception {
        Kernel slow = kernel(context, "slow");
        DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
        CommandQueue queue = context.queue();
        Event brief = queue.time(() -> slow.launch(Grid.of(1), x, 1));
        brief.await();
        brief = queue.time(() -> slow.launch(Grid.of(1), x, 1));
        long start = System.nanoTime();
        Event lengthy = queue.time(() -> slow.launch(Grid.of(1), x, slowRounds(context)));
        assertThat(lengthy.await(Duration.ofMinutes(2))).isTrue();
        assertThat(lengthy.duration())
                .isGreaterThan(brief.duration())
                .isLessThan(Duration.ofNanos(System.nanoTime() - start).plusSeconds(1));
        assertThatIllegalStateException().isThrownBy(() -> queue.mark().duration());

        Event pending = queue.mark();
        context.close();
        assertThat(pending.isDone()).isTrue();
    }

    @DeviceTest
    void theFirstTimedWorkStaysBehindEarlierWork(Context context) {
        Program program = context.compile(BASICS);
        DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
        program.kernel("slow").launch(Grid.of(1), x, slowRounds(context));
        context.queue().time(() -> program.kernel("add").launch(Grid.of(1), x, 1));
        assertThat(x.toArray()).containsExactly(slowResult(0, slowRounds(context)) + 1);
    }

    @DeviceTest
    void aQueueWaitsForAnEvent(Context context) {
        CommandQueue other = context.newQueue();
        kernel(context, "slow").launch(Grid.of(1), context.allocate(int[].class, 1), slowRounds(context));
        Event slow = context.queue().mark();
        other.waitFor(slow);
        other.mark().await();
        assertThat(slow.isDone()).isTrue();
    }

    @DeviceTest
    void futuresSeeTheBufferAsItWasWhenCalled(Context context) {
        DeviceBuffer<int[]> x = context.upload(new int[] {3, 4});
        int rounds = slowRounds(context);
        kernel(context, "slow").launch(Grid.of(1), x, rounds);
        CompletableFuture<int[]> snapshot = x.toArrayAsync();
        CompletableFuture<TypedBuffer<int[]>> copied =
                x.copyToAsync(context.newQueue(), context.allocateHost(int[].class, 2));
        Thread caller = Thread.currentThread();
        CompletableFuture<Thread> where = context.queue().mark().future().thenApply(event -> Thread.currentThread());
        x.fill(0);
        assertThat(snapshot.join()).containsExactly(slowResult(3, rounds), 4);
        assertThat(copied.join().toArray()).containsExactly(slowResult(3, rounds), 4);
        assertThat(where.join()).matches(thread -> thread.isVirtual() || thread.equals(caller));
    }

    @DeviceTest
    void queuesHavePriorities(Context context) {
        CommandQueue high = offered(() -> context.newQueue(CommandQueue.Priority.HIGH), "cl_khr_priority_hints");
        CommandQueue low = context.newQueue(CommandQueue.Priority.LOW);
        Kernel affine = kernel(context, "affine");
        DeviceBuffer<int[]> x = context.upload(new int[] {1});
        affine.launch(low, Grid.of(1), x, 2, 1);
        affine.launch(high, Grid.of(1), x, 3, 1);
        assertThat(x.toArray()).containsExactly(10);
        if (context.device().backend() == Backend.CUDA) {
            assertThat(high.get(CuQueueInfo.PRIORITY)).isLessThan(low.get(CuQueueInfo.PRIORITY));
        } else {
            assertThat(high.get(ClQueueInfo.PROPERTIES_ARRAY)).containsSequence(0x1096L, 1L);
        }
    }

    @DeviceTest
    void aBorrowedQueueIsUsedAndNotFreed(Context context) {
        CommandQueue owner = context.newQueue();
        DeviceBuffer<int[]> x = context.upload(new int[] {1});
        int rounds = slowRounds(context);
        try (CommandQueue borrowed = context.wrapRawQueue(owner.rawHandle())) {
            assertThat(borrowed.rawHandle()).isEqualTo(owner.rawHandle());
            kernel(context, "slow").launch(borrowed, Grid.of(1), x, rounds);
            Event done = borrowed.mark();
            owner.mark().await();
            assertThat(done.isDone()).isTrue();
        }
        kernel(context, "add").launch(owner, Grid.of(1), x, 1);
        assertThat(x.toArray()).containsExactly(slowResult(1, rounds) + 1);
    }

    @DeviceTest
    void aLentQueueRefusesCallsThatCouldDeadlock(Context context) {
        Kernel add = kernel(context, "add");
        DeviceBuffer<int[]> x = context.upload(new int[] {1});
        for (Runnable call : List.<Runnable>of(
                x::toArray,
                context::finish,
                context::close,
                x::close,
                add.program()::close,
                () -> add.launch(Grid.of(1), x, 1))) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> context.queue().external(List.of(x), call))
                    .withMessageContaining("external");
        }
        assertThat(x.toArray()).containsExactly(1);
    }
}
