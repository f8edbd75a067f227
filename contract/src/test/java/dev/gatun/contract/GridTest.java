package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.testing.DeviceTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class GridTest {
    private static final String COUNT = """
            __kernel void count(__global int* out) {
                atomic_inc(out);
                for (int d = 0; d < 3; d++) atomic_max(out + 1 + d, (int) get_global_id(d) + 1);
            }""";

    private static final String LAST = """
            __kernel void last(__global long* out, int d) {
                if (get_global_id(d) - get_global_offset(d) == get_global_size(d) - 1) {
                    out[0] = get_global_id(d);
                    out[1] = get_group_id(d);
                    out[2] = get_num_groups(d);
                }
            }""";

    /** The number of work-items, then the extent in each dimension. */
    private static int[] run(Kernel count, Grid grid) {
        DeviceBuffer<int[]> out = count.program().context().allocate(int[].class, 4);
        count.launch(grid, out);
        return out.toArray();
    }

    @DeviceTest
    void runsExactlyTheWorkItemsAskedFor(Context context) {
        Kernel count = only(context, COUNT);
        for (int n : new int[] {1, 1000, 10_007, 65_536}) {
            assertThat(run(count, Grid.of(n))).containsExactly(n, n, 1, 1);
        }
        assertThat(run(count, Grid.of(33, 7, 5))).containsExactly(33 * 7 * 5, 33, 7, 5);
        assertThat(run(count, Grid.of(2, 70_000))).containsExactly(140_000, 2, 70_000, 1);
        assertThat(run(count, Grid.groups(3, 2).group(4, 5))).containsExactly(120, 12, 10, 1);
    }

    @DeviceTest
    void roundsUpToWholeGroups(Context context) {
        Kernel count = only(context, COUNT);
        assertThat(run(count, Grid.atLeast(1001))[0]).isBetween(1001, 1001 + 255);
        assertThat(run(count, Grid.atLeast(100).group(32))).containsExactly(128, 128, 1, 1);
        int[] cuboid = run(count, Grid.atLeast(50, 9, 3));
        assertThat(cuboid[0]).isEqualTo(cuboid[1] * cuboid[2] * cuboid[3]);
        assertThat(cuboid[1]).isBetween(50, 64);
        assertThat(cuboid[2]).isBetween(9, 16);
        assertThat(cuboid[3]).isBetween(3, 4);
    }

    @DeviceTest
    void anEmptyGridDoesNothing(Context context) {
        Kernel count = only(context, COUNT);
        for (Grid grid : List.of(Grid.of(0), Grid.atLeast(5, 0), Grid.groups(0).group(8))) {
            assertThat(run(count, grid)).containsOnly(0);
        }
        DeviceBuffer<float[]> none = context.upload(new float[0]);
        kernel(context, "saxpy").launch(Grid.atLeast(1), 0, 1f, none, none.slice(0, 0));
        assertThat(none.toArray()).isEmpty();
    }

    @DeviceTest
    void namesTheLimitThatAGridBreaks(Context context) {
        Kernel count = only(context, COUNT);
        int most = count.maxGroupSize();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(count, Grid.groups(1, 1).group(most, 2)))
                .withMessageContaining("limit of " + most);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(count, Grid.of(100).group(32)))
                .withMessageContaining("no multiple");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(count, Grid.groups(4)))
                .withMessageContaining(".group(");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(count, Grid.groups(1L << 40).group(1)))
                .withMessageContaining("limit");
    }

    @DeviceTest(backend = Backend.OPENCL)
    void usesTheGroupThatTheSourceRequires(Context context) {
        Kernel count = only(context, "__attribute__((reqd_work_group_size(24, 1, 1))) " + COUNT);
        assertThat(run(count, Grid.atLeast(25))[0]).isEqualTo(48);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(count, Grid.of(64).group(32)))
                .withMessageContaining("[24, 1, 1]");
    }

    @DeviceTest(backend = Backend.OPENCL)
    void countsFromAFarOffsetOrNamesTheLimit(Context context) {
        Kernel last = only(context, LAST);
        DeviceBuffer<long[]> out = context.allocate(long[].class, 3);
        for (long start : new long[] {Integer.MAX_VALUE, (1L << 32) - 2, 1L << 40}) {
            for (int d = 0; d < 3; d++) {
                long[] origin = new long[3];
                origin[d] = start;
                Grid grid = Grid.of(4, 4, 4).offset(origin);
                int dimension = d;
                if (start > Integer.MAX_VALUE
                        && context.device().platform().name().equals("NVIDIA CUDA")) {
                    assertThatThrownBy(() -> last.launch(grid, out, dimension))
                            .isInstanceOf(UnsupportedOperationException.class)
                            .hasMessageContaining("2^31 - 1");
                } else {
                    last.launch(grid, out, d);
                    assertThat(out.toArray()[0]).as("%s", grid).isEqualTo(start + 3);
                }
            }
        }
    }

    /** The hardware under NVIDIA's OpenCL takes 65,535 groups in these dimensions. */
    @DeviceTest(backend = Backend.OPENCL)
    void countsManyGroupsInTheSlowDimensions(Context context) {
        Kernel last = only(context, LAST);
        DeviceBuffer<long[]> out = context.allocate(long[].class, 3);
        last.launch(Grid.groups(1, 70_000, 1).group(1, 1, 1).offset(0, 5, 0), out, 1);
        assertThat(out.toArray()).containsExactly(70_004, 69_999, 70_000);
        last.launch(Grid.groups(1, 1, 66_000).group(1, 1, 1), out, 2);
        assertThat(out.toArray()).containsExactly(65_999, 65_999, 66_000);
    }

    @Test
    void refusesImpossibleGrids() {
        assertThatIllegalArgumentException().isThrownBy(() -> Grid.of(-1));
        assertThatIllegalArgumentException().isThrownBy(Grid::of);
        assertThatIllegalArgumentException().isThrownBy(() -> Grid.of(1, 1, 1, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> Grid.of(1L << 40, 1L << 40));
        assertThatIllegalArgumentException().isThrownBy(() -> Grid.of(8).group(0));
        assertThat(Grid.atLeast(3, 4).group(2)).hasToString("Grid.atLeast(3, 4).group(2, 1)");
    }

    @DeviceTest
    void refusesMoreGroupsThanTheDriverCounts(Context context) {
        Kernel idle = Fixtures.only(context, "__kernel void idle(int unused) {}");
        assertThatThrownBy(() -> idle.launch(Grid.of(1L << 62), 0)).hasMessageContaining("above the limit");
        if (!context.device().isGpu()) {
            assertThatThrownBy(() -> idle.launch(Grid.groups(1 << 17, 1 << 16).group(1, 1), 0))
                    .hasMessageContaining("in all");
        }
    }
}
