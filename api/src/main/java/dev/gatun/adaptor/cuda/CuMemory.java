package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;

import dev.gatun.driver.NativeMemory;
import java.lang.foreign.MemorySegment;

/** With unified addressing, pinned and device memory are both just addresses. */
record CuMemory(CuContext context, long handle, boolean pinned) implements NativeMemory {
    @Override
    public long hostAddress() {
        return pinned ? handle : 0;
    }

    @Override
    public void close() {
        if (pinned) {
            context.release("cuMemFreeHost", () -> cuMemFreeHost(MemorySegment.ofAddress(handle)));
        } else {
            context.release("cuMemFree", () -> cuMemFree_v2(handle));
        }
    }
}
