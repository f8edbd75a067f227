package dev.gatun.spark;

import static java.util.Objects.requireNonNull;

import java.io.Serial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.api.java.function.MapPartitionsFunction;

/**
 * A function for {@code Dataset.mapPartitions} that gives each partition to a device in batches. The device is the GPU
 * that Spark assigned to the task, or else {@link dev.gatun.Device#best}. An executor opens one context for each device
 * and keeps it, with its programs, for later tasks and jobs.
 *
 * @param <T> the rows that come in
 * @param <R> the rows that go out
 */
public final class KernelMap<T, R> implements MapPartitionsFunction<T, R> {
    @Serial
    private static final long serialVersionUID = 1;

    private static final int DEFAULT_BATCH_SIZE = 1 << 16;

    private final BatchFunction<T, R> function;
    private final int batchSize;

    private KernelMap(BatchFunction<T, R> function, int batchSize) {
        this.function = function;
        this.batchSize = batchSize;
    }

    /** With batches of up to 65,536 rows. */
    public static <T, R> KernelMap<T, R> of(BatchFunction<T, R> function) {
        return new KernelMap<>(requireNonNull(function, "function"), DEFAULT_BATCH_SIZE);
    }

    /** The same function with batches of this many rows. The last of a partition may have fewer, but never none. */
    public KernelMap<T, R> batchSize(int rows) {
        if (rows < 1) {
            throw new IllegalArgumentException("Expected a batch size of at least 1, got " + rows + ".");
        }
        return new KernelMap<>(function, rows);
    }

    /** Runs each batch only when its results are asked for, so a task holds one batch at a time. */
    @Override
    public Iterator<R> call(Iterator<T> partition) {
        return new Iterator<>() {
            private Iterator<R> results = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!results.hasNext() && partition.hasNext()) {
                    results = run(nextBatch(partition)).iterator();
                }
                return results.hasNext();
            }

            @Override
            public R next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return results.next();
            }
        };
    }

    private List<R> run(List<T> rows) {
        SharedContext shared = SharedContext.on(TaskDevice.current());
        try (BatchBuffers buffers = new BatchBuffers(shared.context)) {
            return requireNonNull(
                    function.call(new Batch<>(shared, buffers, rows)), "The batch function returned null, not a list.");
        } catch (Throwable failure) { // A function written in Scala throws checked exceptions too.
            Faults.recover(shared, failure);
            throw failure;
        }
    }

    private List<T> nextBatch(Iterator<T> partition) {
        List<T> rows = new ArrayList<>();
        while (rows.size() < batchSize && partition.hasNext()) {
            rows.add(partition.next());
        }
        return Collections.unmodifiableList(rows);
    }
}
