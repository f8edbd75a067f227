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

    /** Whether a launch can have so many arguments. */
    public boolean takes(int count) {
        return count == slots.size() ? shared != Shared.REQUIRED : count == slots.size() + 1 && shared != Shared.NEVER;
    }

    /** Without the parameter types that tell overloads apart. */
    public String baseName() {
        return name.endsWith(")") ? name.substring(0, name.indexOf('(')) : name;
    }

    @Override
    public String toString() {
        return slots.stream().map(Slot::toString).collect(Collectors.joining(", ", baseName() + "(", ")"));
    }
}
