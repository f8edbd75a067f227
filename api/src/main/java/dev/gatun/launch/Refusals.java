package dev.gatun.launch;

import dev.gatun.driver.Scalar;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Signature.Shared;
import dev.gatun.driver.Slot;

/** The messages for launches that do not fit their kernel. */
public final class Refusals {
    private Refusals() {}

    public static IllegalArgumentException count(Entry entry, int given) {
        return entry.refusal(takes(entry.signature, given));
    }

    static String takes(Signature kernel, int given) {
        int arity = kernel.slots().size();
        String shared =
                kernel.shared() == Shared.REQUIRED ? ", then a LocalMemory for its extern __shared__ array" : "";
        return "takes " + arity + (arity == 1 ? " argument" : " arguments") + shared + ", got " + given + ".";
    }

    static String needs(int index, Slot slot, String given) {
        return "argument " + (index + 1) + " '" + slot.name() + "' needs " + wanted(slot) + ", got " + given + ".";
    }

    /** The launch's next parameter does not take what is described as {@code given}. */
    public static IllegalArgumentException argument(Launch launch, String given, String hint) {
        Entry entry = launch.entry();
        if (launch.count() >= entry.arity()) {
            return count(entry, launch.count() + 1);
        }
        return entry.refusal(needs(launch.count(), launch.next(), given) + (hint.isEmpty() ? "" : " " + hint));
    }

    /** Names a number as Java does, and says how to write it so that it fits. */
    public static IllegalArgumentException number(Launch launch, String javaType, Number value) {
        Slot slot = launch.next();
        boolean whole = !(value instanceof Float || value instanceof Double);
        String hint = "";
        if (slot.passing() == Slot.Passing.VALUE && slot.type().width() == 1) {
            Scalar scalar = slot.type().scalar();
            if (scalar == Scalar.FLOAT) {
                hint = Double.isFinite(value.doubleValue()) ? "Write " + value + "f." : "Cast it to float.";
            } else if (scalar == Scalar.DOUBLE) {
                hint = "Write " + value + ".0.";
            } else if (scalar.isInteger() && whole) {
                hint = "That is outside the range of " + scalar.cName() + ".";
            }
        }
        return argument(launch, javaType + " " + value, hint);
    }

    static IllegalArgumentException localMemory(Entry entry, long asked) {
        return entry.refusal(asked + " bytes of local memory, beside the kernel's own " + entry.limits.localMemory()
                + ", are above the limit of " + entry.traits.localMemory() + " bytes on " + entry.traits.id() + ".");
    }

    private static String wanted(Slot slot) {
        return switch (slot.passing()) {
            case VALUE, OBJECT -> slot.typeName();
            case GLOBAL, CONSTANT -> "a buffer of " + slot.typeName();
            case LOCAL -> "LocalMemory of " + slot.typeName();
        };
    }
}
