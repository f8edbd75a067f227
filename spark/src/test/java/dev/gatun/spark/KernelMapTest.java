package dev.gatun.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Partitions in this process, with no Spark around them. */
class KernelMapTest {
    @Test
    void cutsAPartitionIntoBatches() {
        KernelMap<Long, List<Long>> batches =
                KernelMap.<Long, List<Long>>of(batch -> List.of(batch.rows())).batchSize(2);

        assertThat(run(batches, 0)).isEmpty();
        assertThat(run(batches, 4)).containsExactly(List.of(0L, 1L), List.of(2L, 3L));
        assertThat(run(batches, 3)).containsExactly(List.of(0L, 1L), List.of(2L));
        assertThatIllegalArgumentException().isThrownBy(() -> batches.batchSize(0));
    }

    @Test
    void goesOnAfterABatchWithoutResults() {
        KernelMap<Long, Long> late = KernelMap.of(
                batch -> batch.rows().stream().filter(row -> row > 6).toList());
        assertThat(run(late.batchSize(2), 9)).containsExactly(7L, 8L);
    }

    @Test
    void readsNoFurtherThanTheBatchThatIsAskedFor() {
        Iterator<Long> rows = LongStream.range(0, 10).iterator();
        assertThat(KernelMap.<Long, Long>of(Batch::rows).batchSize(3).call(rows).next())
                .isZero();
        assertThat(rows.next()).isEqualTo(3);
    }

    @Test
    void uploadsColumns() {
        List<Object> columns = run(
                KernelMap.of(batch -> List.of(
                        batch.floats(row -> row / 2.0).toArray(),
                        batch.doubles(row -> row / 10.0).toArray(),
                        batch.ints(row -> (int) -row).toArray(),
                        batch.longs(row -> row << 40).toArray())),
                2);
        assertThat(columns)
                .containsExactly(
                        new float[] {0, 0.5f}, new double[] {0, 0.1}, new int[] {0, -1}, new long[] {0, 1L << 40});
    }

    @Test
    void loadsAnInterfaceOnce() {
        List<Collatz.Typed> loaded = new ArrayList<>();
        KernelMap<Long, Integer> typed = KernelMap.of(batch -> {
            loaded.add(batch.load(Collatz.Typed.class));
            DeviceBuffer<int[]> steps = batch.allocate(int[].class, batch.size());
            loaded.getLast().steps(Grid.atLeast(batch.size()), batch.size(), batch.longs(row -> row), steps);
            int[] counts = steps.toArray();
            return batch.results(i -> counts[i]);
        });

        assertThat(run(typed.batchSize(50), 100)).isEqualTo(expected(100));
        assertThat(loaded).hasSize(2).containsOnly(loaded.getFirst());
    }

    @Test
    void tasksThatStartTogetherShareOneProgram() throws Exception {
        CyclicBarrier start = new CyclicBarrier(4);
        List<Object> programs = Collections.synchronizedList(new ArrayList<>());
        Callable<List<Integer>> task = () -> {
            Source source = Collatz.source().define("SHARED", 1);
            KernelMap<Long, Integer> steps = KernelMap.of(batch -> {
                programs.add(batch.compile(source));
                int[] counts = Collatz.onDevice(batch, source);
                return batch.results(i -> counts[i]);
            });
            start.await();
            return run(steps.batchSize(100), 2000);
        };
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<List<Integer>> result : threads.invokeAll(Collections.nCopies(4, task))) {
                assertThat(result.get()).isEqualTo(expected(2000));
            }
        }
        assertThat(programs).hasSize(80).containsOnly(programs.getFirst());
    }

    @Test
    void aBatchCannotBeUsedAfterItsFunction() {
        Batch<Long> escaped = run(KernelMap.<Long, Batch<Long>>of(List::of), 1).getFirst();
        assertThatIllegalStateException()
                .isThrownBy(() -> escaped.upload(new int[1]))
                .withMessageContaining("has ended");
    }

    @Test
    void aFaultBehindAnotherExceptionClosesTheContext() {
        RuntimeException suppressing = new IllegalStateException();
        suppressing.addSuppressed(ClusterTest.fault());
        for (RuntimeException failure : List.of(new IllegalStateException(ClusterTest.fault()), suppressing)) {
            Context dead = context();
            assertThatThrownBy(() -> run(
                            KernelMap.of(_ -> {
                                throw failure;
                            }),
                            1))
                    .isSameAs(failure);

            assertThatIllegalStateException().isThrownBy(dead::finish);
            assertThat(context()).isNotSameAs(dead);
        }
    }

    @Test
    void aSecondReportOfOneFaultSparesTheNewContext() {
        SharedContext dead = SharedContext.on(TaskDevice.current());
        Faults.recover(dead, ClusterTest.fault());
        Context fresh = context();
        Faults.recover(dead, ClusterTest.fault());

        assertThat(context()).isSameAs(fresh).isNotSameAs(dead.context);
    }

    private static Context context() {
        return run(KernelMap.<Long, Context>of(batch -> List.of(batch.context())), 1)
                .getFirst();
    }

    private static <R> List<R> run(KernelMap<Long, R> function, int rows) {
        List<R> results = new ArrayList<>();
        function.call(LongStream.range(0, rows).iterator()).forEachRemaining(results::add);
        return results;
    }

    private static List<Integer> expected(int rows) {
        return LongStream.range(0, rows).mapToObj(Collatz::inJava).toList();
    }
}
