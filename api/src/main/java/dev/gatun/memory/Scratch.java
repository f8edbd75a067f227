package dev.gatun.memory;

import dev.gatun.order.Region;

/** Lends device memory to a command that needs a detour. */
public interface Scratch {
    Region take(long bytes);

    void release(Region region);
}
