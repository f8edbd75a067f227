package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.HostBuffer;
import dev.gatun.Kernel;
import dev.gatun.KernelCall;
import dev.gatun.Program;
import dev.gatun.testing.DeviceTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

class GraphTest {
    @DeviceTest
    void refusesACallThatCrossesTheEdgeOfARecording(Context context) {
        Kernel add = kernel(context, "add");
        DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
        KernelCall outside = add.call().arg(x).arg(1);
        List<KernelCall> inside = new ArrayList<>();
        assertThatIllegalStateException().isThrownBy(() -> context.record(() -> outside.launch(Grid.of(1))));
        context.record(() -> inside.add(add.call().arg(x).arg(1)));
        assertThatIllegalStateException().isThrownBy(() -> inside.getFirst().launch(Grid.of(1)));
        assertThat(x.toArray()).containsExactly(0);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> add.call().arg((DeviceBuffer<?>) null))
                .withMessageContaining("NULL_BUFFER");
    }

    @DeviceTest
    void recordsInPlaceOfRunningAndReplaysInOrder(Context context) {
        Kernel affine = kernel(context, "affine");
        HostBuffer<int[]> in = context.allocateHost(int[].class, 2);
        HostBuffer<int[]> out = context.allocateHost(int[].class, 4);
        DeviceBuffer<int[]> x = context.allocate(int[].class, 4);
        Graph graph = context.record(() -> {
            x.fill(7);
            in.copyTo(x.slice(1, 2));
            affine.launch(Grid.of(4), x, 2, 1);
            affine.call().arg(x.slice(3, 1)).arg(10).arg(0).launch(Grid.of(1));
            affine.launch(Grid.of(0), x, 0, 0);
            x.copyTo(out);
        });
        assertThat(x.toArray()).containsOnly(0);
        for (int round = 0; round < 3; round++) {
            in.write(new int[] {round, -round});
            graph.replay(round == 1 ? context.newQueue() : context.queue());
            assertThat(out.toArray()).containsExactly(15, 2 * round + 1, 1 - 2 * round, 150);
        }
        context.record(() -> {}).replay();
    }

    @DeviceTest
    void updatesArgumentsForLaterReplaysOnly(Context context) {
        Kernel affine = kernel(context, "affine");
        DeviceBuffer<int[]> x = context.upload(new int[] {1});
        DeviceBuffer<int[]> y = context.upload(new int[] {0, 2});
        DeviceBuffer<int[]> copy = context.allocate(int[].class, 1);
        Graph graph = context.record(() -> {
            affine.launch(Grid.of(1), x, 2, 0);
            affine.launch(Grid.of(1), x, 1, 1);
            x.copyTo(copy);
        });
        kernel(context, "slow").launch(Grid.of(1), context.allocate(int[].class, 1), slowRounds(context));
        graph.replay();
        graph.update(1, "plus", 100);
        graph.replay();
        graph.replace(x, y.slice(1, 1));
        graph.replay();
        graph.update(0, "x", x);
        graph.replay();
        assertThat(x.toArray()).containsExactly(212);
        assertThat(y.toArray()).containsExactly(0, 204);
        assertThat(copy.toArray()).containsExactly(204);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> graph.update(0, "times", 1.5f))
                .withMessageContaining("needs uint");
        assertThatIllegalArgumentException().isThrownBy(() -> graph.update(0, "missing", 1));
        assertThatThrownBy(() -> graph.update(2, "x", x)).isInstanceOf(IndexOutOfBoundsException.class);
        graph.replay();
        assertThat(x.toArray()).containsExactly(424);
    }

    @DeviceTest
    void refusesWhatCannotBeReplayed(Context context) {
        Program program = context.compile(BASICS);
        DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
        List<Runnable> unrecordable =
                List.of(x::toArray, () -> x.write(new int[1]), context::finish, () -> context.allocate(int[].class, 1));
        unrecordable.forEach(work -> assertThatIllegalStateException()
                .isThrownBy(() -> context.record(work))
                .withMessageContaining("recording"));

        Graph launches = context.record(() -> program.kernel("add").launch(Grid.of(1), x, 1));
        Graph fills = context.record(() -> x.fill(1));
        launches.replay();
        program.close();
        assertThatIllegalStateException().isThrownBy(launches::replay);
        x.close();
        assertThatIllegalStateException().isThrownBy(fills::replay);
    }

    @DeviceTest
    void otherThreadsRunWhileOneRecords(Context context) {
        DeviceBuffer<int[]> x = context.allocate(int[].class, 1);
        Graph graph = context.record(() -> CompletableFuture.runAsync(() -> x.fill(5), Thread::startVirtualThread)
                .join());
        assertThat(graph)
                .hasToString("Graph[0 launches and 0 copies or fills on "
                        + context.device().id() + "]");
        assertThat(x.toArray()).containsExactly(5);
    }

    @DeviceTest
    void replacesSeveralBuffersAtOnce(Context context) {
        DeviceBuffer<int[]> from = context.upload(new int[] {1});
        DeviceBuffer<int[]> to = context.upload(new int[] {2});
        Graph copy = context.record(() -> from.copyTo(to));
        copy.replace(Map.of(from, to, to, from));
        copy.replay();
        assertThat(from.toArray()).containsExactly(2);

        from.close();
        to.close();
        DeviceBuffer<int[]> longer = context.allocate(int[].class, 2);
        copy.replace(Map.of(to, context.upload(new int[] {3, 4}), from, longer));
        copy.replay();
        assertThat(longer.toArray()).containsExactly(3, 4);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> copy.replace(Map.of(longer, longer, from, longer)))
                .withMessageContaining("does not use");
    }
}
