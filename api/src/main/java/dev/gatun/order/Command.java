package dev.gatun.order;

import dev.gatun.driver.NativeQueue;

/** Checked work that can be queued now, or recorded and queued many times. */
public interface Command {
    Claims claims();

    /** Called with the lane entered and the claims in order. */
    void issue(Lane lane, NativeQueue queue);

    /** For traces. */
    String name();

    /** Whether it runs a kernel, and so may take any time. */
    default boolean isOpenEnded() {
        return false;
    }

    /** How many it copies or sets. */
    default long bytes() {
        return 0;
    }

    /** Gives back what the command holds, once it will not be queued again. */
    default void release() {}
}
