package dev.gatun.launch;

import dev.gatun.driver.CType;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Slot.Passing;

/** Which Java values serve which C types. */
public final class Conversions {
    private Conversions() {}

    static boolean holds(CType type, long value, int bytes) {
        Scalar scalar = type.scalar();
        if (scalar == Scalar.UNKNOWN) {
            return type.size() == bytes || type.size() == 0;
        }
        return type.width() == 1 && scalar.holds(value, bytes);
    }

    /** See {@link Entry#plain}. */
    static byte plain(Slot slot) {
        Scalar scalar = slot.type().scalar();
        if (slot.passing() != Passing.VALUE || slot.type().width() != 1) {
            return 0;
        }
        // A char is not a short, so of the integers only int and long always fit their own width.
        return (byte)
                (scalar == Scalar.FLOAT || scalar == Scalar.DOUBLE
                        ? -scalar.bytes
                        : scalar.isInteger() && scalar.bytes >= Integer.BYTES ? scalar.bytes : 0);
    }

    static boolean is(CType type, Scalar scalar) {
        return type.scalar() == scalar
                ? type.width() == 1
                : type.scalar() == Scalar.UNKNOWN && (type.size() == scalar.bytes || type.size() == 0);
    }

    /** Whether a value's bytes are one of the wanted type. CUDA's wide vectors are structs; others are verified apart. */
    static boolean isAlso(CType wanted, CType value) {
        return (wanted.scalar().isHeldBy(value.scalar()) && wanted.width() == value.width())
                || wanted.scalar() == Scalar.UNKNOWN
                || (wanted.scalar() == Scalar.STRUCT && value.isStructOnCuda());
    }

    /** In a binary, a pointer is any value of eight bytes. */
    static boolean takesBuffer(Slot slot, CType element) {
        return slot.isBuffer()
                ? pointsTo(slot.type(), element)
                : slot.passing() == Passing.VALUE
                        && slot.type().scalar() == Scalar.UNKNOWN
                        && (slot.type().size() == Long.BYTES || slot.type().size() == 0);
    }

    /** A struct's members are checked apart from this, since that takes the device compiler. */
    public static boolean pointsTo(CType pointee, CType element) {
        Scalar wanted = pointee.scalar();
        if (wanted.isHeldBy(element.scalar())) {
            return element.width() == 1 || element.width() == pointee.width();
        }
        return (wanted == Scalar.STRUCT && element.isStructOnCuda() && pointee.size() == element.size())
                || wanted == Scalar.VOID
                || wanted == Scalar.UNKNOWN
                || element.scalar() == Scalar.UNKNOWN;
    }
}
