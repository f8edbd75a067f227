package dev.gatun.memory;

import dev.gatun.driver.CType;

/** How the elements of one Java array type lie in device memory. */
public interface Element {
    Class<?> arrayType();

    default int bytes() {
        return type().size();
    }

    /** The C type of one element. */
    CType type();

    /** The array's elements from {@code first} on. */
    Span span(Object array, int first);

    /** One element's bytes. Throws {@link IllegalArgumentException} if the value is not one. */
    byte[] encode(Object value);

    default String label() {
        return arrayType().getComponentType().getSimpleName();
    }

    /** The size of so many elements. */
    default long bytes(long length) {
        if (length < 0 || length > Long.MAX_VALUE / 2 / bytes()) {
            throw new IllegalArgumentException("A length must be 0 to " + Long.MAX_VALUE / 2 / bytes() + " for "
                    + label() + ", got " + length + ".");
        }
        return length * bytes();
    }
}
