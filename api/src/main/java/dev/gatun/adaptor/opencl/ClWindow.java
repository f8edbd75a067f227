package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.clReleaseMemObject;

import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeQueue;
import java.lang.foreign.MemorySegment;

/**
 * A range of memory as one command names it. For a driver that {@link ClDevice#truncatesOffsets}, a far range goes as a
 * sub-buffer that starts just before it. Others must not get that: PoCL 3.1 crashes on a box in a sub-buffer.
 */
final class ClWindow implements AutoCloseable {
    /** A memory object, or an address in host memory. */
    final MemorySegment base;

    final long offset;
    private final ClContext context;
    private final boolean made;

    ClWindow(ClContext context, NativeMemory memory, long offset, long bytes) {
        this.context = context;
        this.made = memory.hostAddress() == 0 && offset >= NativeQueue.NEAR && context.device.truncatesOffsets();
        if (memory.hostAddress() != 0) {
            this.offset = 0;
            this.base = MemorySegment.ofAddress(memory.hostAddress() + offset);
        } else {
            MemorySegment whole = MemorySegment.ofAddress(memory.handle());
            this.offset = made ? offset % context.device.traits().alignment() : offset;
            this.base = made ? ClMemory.part(context, whole, offset - this.offset, this.offset + bytes) : whole;
        }
    }

    /** A queued command holds the sub-buffer. */
    @Override
    public void close() {
        if (made) {
            context.release("clReleaseMemObject", () -> clReleaseMemObject(base));
        }
    }
}
