package dev.gatun.spark;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Program;
import dev.gatun.Source;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Consecutive rows of one partition, and the device to work on them. The buffers made here close when the batch's
 * function returns or throws. The context and the programs belong to the executor: do not close them.
 *
 * @param <T> the rows
 */
public final class Batch<T> {
    private final SharedContext shared;
    private final BatchBuffers buffers;
    private final List<T> rows;

    Batch(SharedContext shared, BatchBuffers buffers, List<T> rows) {
        this.shared = shared;
        this.buffers = buffers;
        this.rows = rows;
    }

    /** Unmodifiable, and never empty. */
    public List<T> rows() {
        return rows;
    }

    public int size() {
        return rows.size();
    }

    /** The executor's program for this source and device, which the first batch to ask for it builds. */
    public Program compile(Source source) {
        return shared.compile(source);
    }

    /** The same for a {@link dev.gatun.Kernels} interface. */
    public <K> K load(Class<K> kernels) {
        return shared.load(kernels);
    }

    /** A buffer with one element from each row, rounded to {@code float}. */
    public DeviceBuffer<float[]> floats(ToDoubleFunction<? super T> column) {
        float[] values = new float[size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) column.applyAsDouble(rows.get(i));
        }
        return upload(values);
    }

    /** A buffer with one element from each row. */
    public DeviceBuffer<double[]> doubles(ToDoubleFunction<? super T> column) {
        return upload(rows.stream().mapToDouble(column).toArray());
    }

    /** A buffer with one element from each row. */
    public DeviceBuffer<int[]> ints(ToIntFunction<? super T> column) {
        return upload(rows.stream().mapToInt(column).toArray());
    }

    /** A buffer with one element from each row. */
    public DeviceBuffer<long[]> longs(ToLongFunction<? super T> column) {
        return upload(rows.stream().mapToLong(column).toArray());
    }

    /** As {@link Context#upload(Object)}. */
    public <A> DeviceBuffer<A> upload(A array) {
        return buffers.add(context -> context.upload(array));
    }

    /** As {@link Context#allocate(Class, long)}. */
    public <A> DeviceBuffer<A> allocate(Class<A> arrayType, long length) {
        return buffers.add(context -> context.allocate(arrayType, length));
    }

    /** One result for each row, made from its index in this batch. */
    public <R> List<R> results(IntFunction<R> result) {
        return IntStream.range(0, size()).mapToObj(result).toList();
    }

    /** What is made directly from it does not close with the batch. */
    public Context context() {
        return shared.context;
    }
}
