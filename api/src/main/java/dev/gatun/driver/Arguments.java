package dev.gatun.driver;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * One launch's checked values and geometry. Mutable, so that a launch allocates nothing, and made of numbers, since
 * storing a reference costs a garbage collector's barrier.
 */
public final class Arguments {
    /** Marks a parameter whose value is in {@link #blobs}. */
    public static final long IN_BLOB = -1;

    /** The most bytes for a parameter whose size a binary does not tell. */
    public static final int LARGEST_UNSIZED = 4096;

    /** For each parameter: a scalar's bits, a buffer's byte offset, or the size of local memory. */
    public final long[] words;

    /** For each parameter: a buffer's {@link NativeMemory#handle}, or 0. */
    public final long[] handles;

    /** For each buffer: a number that, unlike its handle, never stands for other memory later. */
    public final long[] serials;

    /** For each parameter: the bytes that a buffer spans, those of the Java scalar if its own are unknown, or {@link #IN_BLOB}. */
    public final long[] spans;

    /** For each buffer: whether it is a slice, and so may be far smaller than its memory. */
    public final boolean[] partial;

    /** For each struct or vector passed by value: its bytes. */
    public final @Nullable MemorySegment[] blobs;

    /** Work-items, by dimension. */
    public final long[] global = new long[3];

    /** Work-items in a group, by dimension. Zeros leave the choice to the driver. */
    public final long[] group = new long[3];

    /** Groups, by dimension, unless the driver chooses. */
    public final int[] groups = {1, 1, 1};

    /** Whether there is no blob and no local memory. */
    public boolean plain = true;

    public int dimensions;
    public Special special = Special.NONE;

    /** Bytes for all local memory arguments, each {@link #padded}. */
    public long localBytes;

    public Arguments(int capacity) {
        words = new long[capacity];
        handles = new long[capacity];
        serials = new long[capacity];
        spans = new long[capacity];
        partial = new boolean[capacity];
        blobs = new MemorySegment[capacity];
    }

    public static long padded(long localBytes) {
        return (localBytes + 15) & -16;
    }
}
