package dev.gatun.driver;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * One launch's checked values and geometry. Mutable, so that a launch allocates nothing, and made of numbers, since
 * storing a reference costs a garbage collector's barrier.
 */
public final class Arguments {
    /** Marks a parameter whose value is in {@link #blobs}. */
    public static final int IN_BLOB = -1;

    /** The most bytes for a parameter whose size a binary does not tell. */
    public static final int LARGEST_UNSIZED = 4096;

    /** For each parameter: a scalar's bits, a {@link NativeMemory#handle} plus a slice's start, or local memory's size. */
    public final long[] words;

    /** For each slice, its first byte and its bytes. Otherwise 0. */
    public final long[] starts;

    public final long[] spans;

    /** For each parameter: {@link #IN_BLOB}, the bytes of the Java scalar if its own are unknown, or 0. */
    public final int[] sizes;

    /** For each struct or vector passed by value: its bytes. */
    public final @Nullable MemorySegment[] blobs;

    /** Work-items, by dimension. */
    public final long[] global = new long[3];

    /** Work-items in a group, by dimension. Zeros leave the choice to the driver. */
    public final long[] group = new long[3];

    /** Groups, by dimension, unless the driver chooses. */
    public final int[] groups = {1, 1, 1};

    /** Whether there is no local memory, and all {@link #sizes} are 0. */
    public boolean plain = true;

    /** Whether some buffer is a slice. */
    public boolean sliced;

    public int dimensions;
    public Special special = Special.NONE;

    /** Bytes for all local memory arguments, each {@link #padded}. */
    public long localBytes;

    public Arguments(int capacity) {
        words = new long[capacity];
        starts = new long[capacity];
        spans = new long[capacity];
        sizes = new int[capacity];
        blobs = new MemorySegment[capacity];
    }

    /** The handle of a parameter's memory, without a slice's start. */
    public long handle(int index) {
        return words[index] - starts[index];
    }

    public static long padded(long localBytes) {
        return (localBytes + 15) & -16;
    }
}
