package dev.gatun.driver;

public interface NativeMemory {
    long handle();

    /** The address of pinned host memory, or 0 for device memory. */
    long hostAddress();

    /** No queued work may still use the memory. */
    void close();
}
