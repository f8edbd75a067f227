package dev.gatun.driver;

/**
 * One kernel parameter.
 *
 * @param typeName the name of {@code type}, for people and for probes
 * @param type the value's type, or what the pointer points to
 */
public record Slot(String name, String typeName, Passing passing, CType type, boolean readOnly) {
    public enum Passing {
        VALUE,
        GLOBAL,
        CONSTANT,
        LOCAL,
        /** An image, sampler, pipe or device queue. */
        OBJECT
    }

    /** A parameter of a binary's kernel. The size is 0 if even that is unknown. */
    public static Slot sized(int index, int size) {
        return new Slot(
                "arg" + (index + 1),
                size == 0 ? "unknown" : size + " bytes",
                Passing.VALUE,
                new CType(Scalar.UNKNOWN, 1, size, 1),
                false);
    }

    public boolean isBuffer() {
        return passing == Passing.GLOBAL || passing == Passing.CONSTANT;
    }

    public String declaredType() {
        return switch (passing) {
            case VALUE, OBJECT -> typeName;
            case GLOBAL, CONSTANT -> (readOnly ? "const " : "") + typeName + "*";
            case LOCAL -> "local " + typeName + "*";
        };
    }

    @Override
    public String toString() {
        return declaredType() + " " + name;
    }
}
