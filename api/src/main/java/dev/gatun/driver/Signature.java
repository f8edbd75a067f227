package dev.gatun.driver;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A kernel as the device compiler reports it.
 *
 * @param name as the source spells it
 * @param symbol as the binary spells it
 */
public record Signature(String name, String symbol, List<Slot> slots, Shared shared) {
    /** Whether a launch gives a size for CUDA's {@code extern __shared__} array, after the last parameter. */
    public enum Shared {
        NEVER,
        OPTIONAL,
        REQUIRED
    }

    @Override
    public String toString() {
        return slots.stream().map(Slot::toString).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
