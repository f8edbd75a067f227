package dev.gatun.memory;

import dev.gatun.driver.Raw;
import java.lang.foreign.MemorySegment;

/**
 * Java data seen as the bytes that the device holds. Several threads may copy different ranges at once. Offsets and
 * sizes are multiples of {@link #unit}.
 */
public interface Span {
    /** From Java to native memory. */
    void copyOut(long offset, long bytes, long address);

    /** From native memory to Java. */
    void copyIn(long offset, long bytes, long address);

    default int unit() {
        return 1;
    }

    /** Whether other threads may copy it for the one that asks. */
    default boolean takesHelpers() {
        return true;
    }

    /** The span must not outlive the call that was given the segment. */
    static Span of(MemorySegment segment) {
        if (!segment.scope().isAlive()) {
            throw new IllegalStateException("The segment's arena is closed.");
        }
        if (!segment.isAccessibleBy(Thread.currentThread())) {
            throw new WrongThreadException("The segment is confined to another thread.");
        }
        // Copier threads cannot touch a confined segment. Only its owner could close it, and that one waits for them.
        return new Bytes(
                Copiers.canReach(segment) ? segment : Raw.MEMORY.asSlice(segment.address(), segment.byteSize()));
    }

    record Bytes(MemorySegment segment) implements Span {
        @Override
        public void copyOut(long offset, long bytes, long address) {
            MemorySegment.copy(segment, offset, Raw.MEMORY, address, bytes);
        }

        @Override
        public void copyIn(long offset, long bytes, long address) {
            if (bytes >= Memcpy.PAYS_FROM && !segment.isNative()) {
                Memcpy.copy(address, segment.asSlice(offset, bytes));
            } else {
                MemorySegment.copy(Raw.MEMORY, address, segment, offset, bytes);
            }
        }
    }
}
