package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;

import java.lang.foreign.MemorySegment;
import java.util.function.IntSupplier;

/** Makes a context current for one call, and leaves the thread's own as it was. */
final class Current {
    private Current() {}

    /** The function must not block in Java, which could move a virtual thread to another carrier. */
    static int call(MemorySegment context, IntSupplier function) {
        int pushed = cuCtxPushCurrent_v2(context);
        if (pushed != 0) {
            return pushed;
        }
        try {
            return function.getAsInt();
        } finally {
            cuCtxPopCurrent_v2(MemorySegment.NULL);
        }
    }
}
