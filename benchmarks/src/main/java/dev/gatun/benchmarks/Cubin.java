package dev.gatun.benchmarks;

import dev.gatun.Program;

/** The benchmark's kernels for the CUDA peers, so that all run the same machine code. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Cubin(int device, byte[] code, String four, String twelve, String saxpy) {
    static Cubin of(Program program) {
        return new Cubin(
                (int) program.context().device().rawHandle(),
                program.binary(),
                program.kernel("four").symbol(),
                program.kernel("twelve").symbol(),
                program.kernel("saxpy").symbol());
    }
}
