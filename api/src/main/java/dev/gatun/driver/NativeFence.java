package dev.gatun.driver;

/** A reusable point in a queue. One that was never armed counts as reached. */
public interface NativeFence {
    long handle();

    boolean isReached();

    void await();

    /** Device time between two timed fences, both reached. */
    long nanosSince(NativeFence start);

    void close();
}
