package dev.gatun.driver;

import org.jspecify.annotations.Nullable;

/** An in-order queue. No call but {@link #finish}, {@link #drainsSoon} and {@link #map} waits for its work. */
public interface NativeQueue {
    /** Offsets and strides up to this are safe in a driver that keeps them in 32 bits. */
    long NEAR = 1L << 30;

    /** For another library, which must find all later work there. */
    long handle();

    /** Where work goes now. */
    default long presentHandle() {
        return handle();
    }

    /** Device memory that is really there, so that running out is reported here and not by a later call. */
    NativeMemory allocate(long bytes, Placement placement);

    /** At least one side is device memory. Also signals {@code done}, which can be cheaper than {@link #signal}. */
    void copy(
            NativeMemory from, long fromOffset, NativeMemory to, long toOffset, long bytes, @Nullable NativeFence done);

    /**
     * Copies {@code size.z} planes of {@code size.y} rows of {@code size.x} bytes. Each side's whole planes span {@link #NEAR} at
     * most, and if they start that far out, they lie within the memory: NVIDIA's OpenCL checks that of a sub-buffer.
     */
    void copy(Strided from, Strided to, Extent size);

    /** Between a strip of an image and device or pinned memory, where its rows lie end to end. */
    void copy(NativeMemory buffer, long offset, NativeImage.Strip strip, boolean toImage, @Nullable NativeFence done);

    /** Repeats the low {@code patternBytes} (1, 2 or 4) bytes of {@code pattern}. The range is aligned to them. */
    void fill(NativeMemory memory, long offset, long bytes, int pattern, int patternBytes);

    /** The range's host address, usable once {@code ready} is reached; with none, this waits. Without {@code read}, it may hold anything. */
    long map(NativeMemory memory, long offset, long bytes, boolean read, boolean write, @Nullable NativeFence ready);

    void unmap(NativeMemory memory, long address);

    /** Arms the fence, to be reached when all work queued so far is done. */
    void signal(NativeFence fence);

    /** A new fence, armed here. */
    default NativeFence newSignal(NativeContext context, boolean timed) {
        NativeFence fence = context.newFence(timed);
        try {
            signal(fence);
            return fence;
        } catch (RuntimeException e) {
            fence.close();
            throw e;
        }
    }

    /** Holds back later work until the fence, as now armed, is reached. */
    void waitFor(NativeFence fence);

    /** Lets another library queue work through {@link #handle}, in order with the rest. */
    void lend(Runnable work);

    /** Whether it takes timed fences. */
    default boolean canTime() {
        return true;
    }

    /** Waits a fraction of a millisecond at most, and says whether all work is done. May say no at once. */
    default boolean drainsSoon() {
        return false;
    }

    void finish();

    void close();

    /** One side of a strided copy, in bytes. */
    record Strided(NativeMemory memory, long offset, long rowStride, long planeStride) {}
}
