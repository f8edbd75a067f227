package dev.gatun.driver;

import java.util.Locale;

/** The C types that arguments are checked against. {@code probe.cuh} and exported binaries number them in this order. */
public enum Scalar {
    BOOL(1),
    CHAR(1),
    UCHAR(1),
    SHORT(2),
    USHORT(2),
    INT(4),
    UINT(4),
    LONG(8),
    ULONG(8),
    HALF(2),
    FLOAT(4),
    DOUBLE(8),
    VOID(0),
    /** A struct, a union, or a pointer behind a pointer. */
    STRUCT(0),
    /** Only the size is known, as for a kernel loaded from a binary. */
    UNKNOWN(0);

    public final int bytes;

    Scalar(int bytes) {
        this.bytes = bytes;
    }

    public boolean isInteger() {
        return compareTo(CHAR) >= 0 && compareTo(ULONG) <= 0;
    }

    public boolean isUnsigned() {
        return this == UCHAR || this == USHORT || this == UINT || this == ULONG;
    }

    /** Whether Java data of the given type holds this type's values. Java keeps unsigned and half values as bits. */
    public boolean isHeldBy(Scalar java) {
        return this == java
                || (isInteger() && java.isInteger() && bytes == java.bytes)
                || (this == HALF && java == SHORT)
                || (java == BOOL && isInteger() && bytes == 1);
    }

    /** Whether this type holds the value of a Java integer of so many bytes or, if unsigned and as wide, its bits. */
    public boolean holds(long value, int javaBytes) {
        int spare = Long.SIZE - Byte.SIZE * bytes;
        if (isUnsigned()) {
            return bytes == javaBytes || (value >= 0 && value << spare >>> spare == value);
        }
        return isInteger() && value << spare >> spare == value;
    }

    public String cName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
