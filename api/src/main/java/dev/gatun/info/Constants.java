package dev.gatun.info;

import dev.gatun.Flags;
import dev.gatun.Info;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.StringJoiner;

/**
 * A C enum or set of flags, as a Java enum.
 *
 * @param pattern makes the C name from the Java one, at the star
 * @param codes the C values, in the enum's order. An enum for single values ends in {@code UNKNOWN}, which has none.
 */
@SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"}) // a table, in the enum's order
public record Constants<E extends Enum<E>>(Class<E> type, String pattern, long... codes) {
    public long code(E constant) {
        if (constant.ordinal() == codes.length) {
            throw new IllegalArgumentException(type.getSimpleName() + ".UNKNOWN stands for no one value.");
        }
        return codes[constant.ordinal()];
    }

    /** {@code UNKNOWN} for a code that is not in the table. */
    public E constant(long code) {
        int index = 0;
        while (index < codes.length && codes[index] != code) {
            index++;
        }
        return type.getEnumConstants()[index];
    }

    public String cName(E constant) {
        return pattern.replace("*", constant.name()).replace("4X8", "4x8");
    }

    public Codec<E> single() {
        return Codec.of(Info.Unit.NONE, bytes -> constant(signed(bytes)), bytes -> {
            E constant = constant(signed(bytes));
            return constant.ordinal() < codes.length
                    ? cName(constant)
                    : signed(bytes) == 0 ? "CL_NONE" : Codec.hex(Codec.number(bytes));
        });
    }

    public Codec<Flags<E>> flags() {
        return Codec.of(Info.Unit.NONE, this::flagsOf, bytes -> {
            Flags<E> flags = flagsOf(bytes);
            StringJoiner text = new StringJoiner(" | ");
            flags.forEach(flag -> text.add(cName(flag)));
            return (flags.unknownBits() == 0 ? text : text.add(Codec.hex(flags.unknownBits()))).toString();
        });
    }

    private Flags<E> flagsOf(ByteBuffer bytes) {
        long rest = Codec.number(bytes);
        EnumSet<E> named = EnumSet.noneOf(type);
        for (E flag : type.getEnumConstants()) {
            if ((rest & code(flag)) != 0) {
                named.add(flag);
                rest &= ~code(flag);
            }
        }
        return new Flags<>(named, rest);
    }

    private static long signed(ByteBuffer bytes) {
        return (int) Codec.number(bytes);
    }
}
