package dev.gatun.spark;

import java.io.Serializable;
import java.util.List;

/**
 * The work on one batch of rows, which runs on an executor. It may capture a {@link dev.gatun.Source}, but no context,
 * kernel or buffer.
 *
 * @param <T> the rows that come in
 * @param <R> the rows that go out
 */
@FunctionalInterface
public interface BatchFunction<T, R> extends Serializable {
    /** Returns any number of rows. They are read after the batch's buffers have closed. */
    List<R> call(Batch<T> batch);
}
