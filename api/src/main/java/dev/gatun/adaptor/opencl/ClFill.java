package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.clEnqueueFillBuffer;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Placement;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A queue's fills. NVIDIA's own faults some gigabytes into a buffer, so a range that reaches far is copied from a seed. */
final class ClFill {
    private static final long SEED = 64 << 10;

    private final ClQueue queue;
    private final MemorySegment word = Arena.ofAuto().allocate(JAVA_INT);
    private @Nullable ClMemory seed;

    ClFill(ClQueue queue) {
        this.queue = queue;
    }

    void issue(NativeMemory memory, long offset, long bytes, int pattern, int patternBytes) {
        word.set(JAVA_INT, 0, pattern);
        if (offset + bytes <= NativeQueue.NEAR) {
            fill(memory, offset, bytes, patternBytes);
            return;
        }
        ClMemory from = seed != null ? seed : ClMemory.allocate(queue.context, SEED, Placement.DEVICE);
        seed = from;
        long first = Math.min(bytes, SEED);
        fill(from, 0, first, patternBytes);
        queue.copy(from, 0, memory, offset, first, null);
        for (long set = first; set < bytes; set *= 2) {
            queue.copy(memory, offset, memory, offset + set, Math.min(set, bytes - set), null);
        }
    }

    private void fill(NativeMemory memory, long offset, long bytes, int patternBytes) {
        MemorySegment buffer = MemorySegment.ofAddress(memory.handle());
        queue.context.status.check(
                clEnqueueFillBuffer(queue.next(), buffer, word, patternBytes, offset, bytes, 0, NULL, NULL),
                "clEnqueueFillBuffer");
    }

    /** The queue has no work. */
    void close() {
        if (seed != null) {
            seed.close();
        }
    }
}
