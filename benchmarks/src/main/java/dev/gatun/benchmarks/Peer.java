package dev.gatun.benchmarks;

import dev.gatun.Source;
import java.nio.ByteBuffer;
import java.util.function.Function;

/**
 * JCuda or JOCL, which also run the less usual paths and the whole programs.
 *
 * @param <M> its type for device memory
 * @param <K> its type for a kernel
 */
abstract class Peer<M, K> extends Subject<M> {
    abstract void write(M memory, int[] data);

    abstract void read(M memory, int[] data);

    abstract void copy(boolean up, M memory, ByteBuffer direct);

    /** Builds a program, and returns its kernels by name. */
    abstract Function<String, K> build(Source source);

    /** Covers the items with whole groups. Each argument is an int or memory. */
    abstract void launch(K kernel, int items, Object... arguments);

    final Paths.Step offHeap(int[] data, int[][] back) {
        ByteBuffer from = Paths.direct(data);
        ByteBuffer to = Paths.direct(new int[data.length]);
        M x = allocate(data.length);
        return new Paths.Step(
                () -> {
                    copy(true, x, from);
                    copy(false, x, to);
                },
                () -> {
                    back[0] = Paths.ints(to);
                    free(x);
                });
    }
}
