package dev.gatun.driver;

import org.jspecify.annotations.Nullable;

/** One launch's checked values and geometry. Mutable, so that a launch allocates nothing. */
public final class Arguments {
    /** Marks a parameter whose value is in {@link #blobs}. */
    public static final long IN_BLOB = -1;

    /** For each parameter: a scalar's bits, a buffer's byte offset, or the size of local memory. */
    public final long[] words;

    /** For each buffer parameter: its memory, or null for a null pointer. */
    public final @Nullable NativeMemory[] memory;

    /** For each parameter: the bytes that a buffer or the Java scalar spans, or {@link #IN_BLOB}. */
    public final long[] spans;

    /** For each struct or vector passed by value: its bytes, at the start of the array. */
    public final byte[] @Nullable [] blobs;

    /** Work-items, by dimension. */
    public final long[] global = new long[3];

    /** Work-items in a group, by dimension. Zeros leave the choice to the driver. */
    public final long[] group = new long[3];

    public int dimensions;

    /** Bytes for all local memory arguments, each padded by {@link #padded}. */
    public long localBytes;

    public Arguments(int capacity) {
        words = new long[capacity];
        memory = new NativeMemory[capacity];
        spans = new long[capacity];
        blobs = new byte[capacity][];
    }

    public static long padded(long localBytes) {
        return (localBytes + 15) & -16;
    }
}
