package dev.gatun.launch;

import dev.gatun.order.Region;
import java.lang.foreign.MemorySegment;

/** An argument whose bytes tell a kernel where a buffer is. */
public abstract class Descriptor {
    final Region region;
    final MemorySegment bytes;
    final Object context;

    protected Descriptor(Object context, Region region, MemorySegment bytes) {
        this.context = context;
        this.region = region;
        this.bytes = bytes;
    }
}
