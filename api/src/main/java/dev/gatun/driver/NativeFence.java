package dev.gatun.driver;

import java.util.Map;

/** A reusable point in a queue. One that was never armed counts as reached. */
public interface NativeFence {
    boolean isReached();

    void await();

    /** Device time between two timed fences, both reached. */
    long nanosSince(NativeFence start);

    /** The driver's present answers to its event queries, by code. */
    Map<Integer, Long> facts();

    void close();
}
