package dev.gatun;

import dev.gatun.driver.Sizes;

/**
 * A context's device memory, in bytes.
 *
 * @param live held by open buffers
 * @param pooled kept from closed buffers, for reuse
 * @param peak the most that {@code live} has been
 */
public record MemoryUsage(long live, long pooled, long peak) {
    @Override
    public String toString() {
        return Sizes.format(live) + " live, " + Sizes.format(pooled) + " pooled, " + Sizes.format(peak)
                + " at the peak";
    }
}
