package dev.gatun.driver;

public interface NativeMemory {
    long handle();

    /** The address of pinned host memory, or 0 for device memory. */
    default long hostAddress() {
        return 0;
    }

    /** Where the host can use device memory in place, while no work touches it; or 0. */
    default long directAddress() {
        return 0;
    }

    /** No queued work may still use the memory. */
    void close();

    /** A sampler, or memory of another library. */
    record Handle(long handle, Runnable release) implements NativeMemory {
        @Override
        public void close() {
            release.run();
        }
    }
}
