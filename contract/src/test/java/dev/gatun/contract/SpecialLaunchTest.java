package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Source;
import dev.gatun.testing.DeviceTest;
import java.util.Arrays;

/** What one backend has and the other refuses, and the less usual arguments. */
class SpecialLaunchTest {
    @DeviceTest
    void anOffsetMovesTheIdsOnOpenCl(Context context) {
        Kernel add = kernel(context, "add");
        DeviceBuffer<int[]> x = context.allocate(int[].class, 4);
        Runnable shifted = () -> add.launch(Grid.of(2).offset(2), x, 5);
        if (context.device().backend() == Backend.CUDA) {
            assertThatThrownBy(shifted::run)
                    .isInstanceOf(UnsupportedOperationException.class)
                    .hasMessageContaining("needs OpenCL");
            return;
        }
        shifted.run();
        add.launch(Grid.of(1), x, 1);
        assertThat(x.toArray()).containsExactly(1, 0, 5, 5);
        assertThatThrownBy(() -> add.launch(Grid.of(1).cooperative(), x, 1)).hasMessageContaining("need CUDA");
    }

    @DeviceTest(backend = Backend.CUDA)
    void aCooperativeGridSynchronizesAndMustFit(Context context) {
        Kernel reverse = context.compile(Source.cuda("""
                        #include <cooperative_groups.h>
                        __global__ void reverse(int* x) {
                            auto grid = cooperative_groups::this_grid();
                            int mine = x[grid.thread_rank()];
                            grid.sync();
                            x[grid.size() - 1 - grid.thread_rank()] = mine;
                        }""")).kernel("reverse");
        int groups = reverse.occupancy(64, 0) * context.device().computeUnits();
        DeviceBuffer<int[]> x = context.upload(iota(64 * groups));
        reverse.launch(Grid.groups(groups).group(64).cooperative(), x);
        assertThat(x.toArray()).startsWith(64 * groups - 1).endsWith(1, 0);
        Graph graph = context.record(
                () -> reverse.launch(Grid.groups(groups).group(64).cooperative(), x));
        graph.replay();
        DeviceBuffer<int[]> y = context.upload(iota(64 * groups));
        graph.replace(x, y);
        graph.replay();
        assertThat(x.toArray()).startsWith(0, 1);
        assertThat(y.toArray()).endsWith(1, 0);
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> reverse.launch(Grid.groups(groups + 1).group(64).cooperative(), x))
                .withMessageContaining("only " + groups + " groups");
    }

    @DeviceTest(backend = Backend.CUDA, version = "9.0")
    void groupsFormClusters(Context context) {
        Kernel rank = context.compile(
                        Source.cuda("__global__ void rank(int* x) { x[blockIdx.x] = __clusterRelativeBlockRank(); }"))
                .kernel("rank");
        DeviceBuffer<int[]> x = context.allocate(int[].class, 6);
        rank.launch(Grid.groups(6).group(1).cluster(3), x);
        assertThat(x.toArray()).containsExactly(0, 1, 2, 0, 1, 2);
        Graph graph = context.record(() -> rank.launch(Grid.groups(6).group(1).cluster(2), x));
        graph.replay();
        DeviceBuffer<int[]> y = context.allocate(int[].class, 6);
        graph.replace(x, y);
        graph.replay();
        assertThat(y.toArray()).isEqualTo(x.toArray()).containsExactly(0, 1, 0, 1, 0, 1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> rank.launch(Grid.groups(6).group(1).cluster(4), x))
                .withMessageContaining("must divide");
    }

    @DeviceTest
    void aKernelCanTestForANullBuffer(Context context) {
        Kernel kernel = only(
                context,
                "__kernel void k(__global int* out, __global const int* maybe) { *out += maybe ? *maybe : 100; }");
        DeviceBuffer<int[]> out = context.allocate(int[].class, 1);
        kernel.launch(Grid.of(1), out, context.upload(new int[] {1}));
        kernel.launch(Grid.of(1), out, Kernel.NULL_BUFFER);
        assertThat(out.toArray()).containsExactly(101);
        assertThat(kernel.suggestedGroupSize()).isBetween(1, kernel.maxGroupSize());
    }

    @DeviceTest
    void borrowedMemoryIsUsedAndNotFreed(Context context) {
        DeviceBuffer<int[]> owner = context.upload(iota(64));
        context.finish();
        try (DeviceBuffer<int[]> borrowed = context.wrapRaw(int[].class, owner.rawHandle(), 2)) {
            kernel(context, "add").launch(context.newQueue(), Grid.of(2), borrowed, 10);
        }
        assertThat(context.allocate(int[].class, 2).rawHandle()).isNotEqualTo(owner.rawHandle());
        assertThat(owner.toArray()).startsWith(10, 11, 2);
        assertThatIllegalArgumentException().isThrownBy(() -> context.wrapRaw(int[].class, owner.rawHandle(), 1 << 24));
    }

    @DeviceTest
    void copiesToEveryOtherDevice(Context context) {
        int[] data = randomInts(5_000_000);
        for (Device device : Device.all()) {
            try (Context other = Context.open(device)) {
                DeviceBuffer<int[]> target = other.allocate(int[].class, data.length);
                context.upload(data).copyTo(target);
                assertThat(Arrays.mismatch(target.toArray(), data)).isEqualTo(-1);
            }
        }
    }

    @DeviceTest
    void aCopyBetweenContextsKeepsBothOrders(Context context) {
        try (Context other = Context.open(context.device())) {
            int rounds = slowRounds(context);
            DeviceBuffer<int[]> source = context.upload(new int[] {1});
            DeviceBuffer<int[]> target = other.upload(new int[] {2});
            kernel(other, "slow").launch(other.newQueue(), Grid.of(1), target, 2 * rounds);
            kernel(context, "slow").launch(context.newQueue(), Grid.of(1), source, rounds);
            source.copyTo(target);
            source.fill(0);
            assertThat(target.toArray()).containsExactly(slowResult(1, rounds));

            source.copyTo(target);
            kernel(context, "slow").launch(Grid.of(1), source, rounds);
            source.copyTo(target);
            assertThat(target.toArray()).containsExactly(slowResult(0, rounds));
        }
    }
}
