package dev.gatun.cuda;

import static dev.gatun.bindings.cuda.CU.*;

import dev.gatun.Context;
import dev.gatun.info.Codec;

/**
 * A device's limits for what kernels do at run time, in bytes. They hold until the process closes its last context there. Set one before the
 * first launch of a kernel that uses it.
 */
public enum CuLimit {
    /** For each thread. */
    STACK_SIZE(CU_LIMIT_STACK_SIZE()),
    /** For {@code printf} between two waits; older output is lost. */
    PRINTF_FIFO_SIZE(CU_LIMIT_PRINTF_FIFO_SIZE()),
    /** For {@code malloc}. */
    MALLOC_HEAP_SIZE(CU_LIMIT_MALLOC_HEAP_SIZE()),
    /** For {@link Cuda#keepInCache}. */
    PERSISTING_L2_CACHE_SIZE(CU_LIMIT_PERSISTING_L2_CACHE_SIZE());

    private final int code;

    CuLimit(int code) {
        this.code = code;
    }

    public long get(Context context) {
        return Codec.number(CuTables.ask(context, "cuCtxGetLimit", out -> cuCtxGetLimit(out, code)));
    }

    public void set(Context context, long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException(this + " must be 0 or more, got " + bytes + ".");
        }
        CuTables.ask(context, "cuCtxSetLimit", out -> cuCtxSetLimit(code, bytes));
    }
}
