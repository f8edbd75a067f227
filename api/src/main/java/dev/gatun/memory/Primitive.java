package dev.gatun.memory;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.gatun.driver.CType;
import dev.gatun.driver.Raw;
import dev.gatun.driver.Scalar;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The primitive element types. */
@SuppressWarnings("ImmutableEnumChecker") // CType is a record of values
public enum Primitive implements Element {
    BOOLEAN(boolean[].class, Scalar.BOOL),
    BYTE(byte[].class, Scalar.CHAR),
    CHAR(char[].class, Scalar.USHORT),
    SHORT(short[].class, Scalar.SHORT),
    INT(int[].class, Scalar.INT),
    LONG(long[].class, Scalar.LONG),
    FLOAT(float[].class, Scalar.FLOAT),
    DOUBLE(double[].class, Scalar.DOUBLE),
    /** Bytes that the user has declared to serve any pointer. */
    UNTYPED(byte[].class, Scalar.UNKNOWN);

    private static final Primitive[] ALL = values();

    private final Class<?> arrayType;
    private final CType type;

    Primitive(Class<?> arrayType, Scalar scalar) {
        int bytes = Math.max(1, scalar.bytes);
        this.arrayType = arrayType;
        this.type = new CType(scalar, 1, bytes, bytes);
    }

    public static @Nullable Primitive of(Class<?> arrayType) {
        for (Primitive primitive : ALL) {
            if (primitive.arrayType == arrayType) {
                return primitive;
            }
        }
        return null;
    }

    @Override
    public Class<?> arrayType() {
        return arrayType;
    }

    @Override
    public CType type() {
        return type;
    }

    @Override
    public String label() {
        return this == UNTYPED ? "untyped" : Element.super.label();
    }

    /** An integer converts if it fits; a float widens. */
    @Override
    public byte[] encode(Object value) {
        Scalar scalar = this == UNTYPED ? Scalar.CHAR : type.scalar();
        Long bits = switch (value) {
            case Boolean flag when scalar == Scalar.BOOL -> flag ? 1L : 0L;
            case Float number when scalar == Scalar.FLOAT -> (long) Float.floatToRawIntBits(number);
            case Float _, Double _
            when scalar == Scalar.DOUBLE -> Double.doubleToRawLongBits(((Number) value).doubleValue());
            case Character code when scalar.holds(code, Character.BYTES) -> (long) code;
            case Byte _, Short _, Integer _, Long _
            when scalar.holds(((Number) value).longValue(), 0) -> ((Number) value).longValue();
            default -> null;
        };
        if (bits == null) {
            throw new IllegalArgumentException("Expected a value for " + arrayType.getSimpleName() + ", got "
                    + value.getClass().getSimpleName() + " " + value + ".");
        }
        return Arrays.copyOf(
                ByteBuffer.allocate(Long.BYTES)
                        .order(ByteOrder.nativeOrder())
                        .putLong(bits)
                        .array(),
                bytes());
    }

    @Override
    public Span span(Object array, int first) {
        if (array instanceof boolean[] flags) {
            return new Flags(flags, first);
        }
        MemorySegment segment = switch (array) {
            case byte[] values -> MemorySegment.ofArray(values);
            case char[] values -> MemorySegment.ofArray(values);
            case short[] values -> MemorySegment.ofArray(values);
            case int[] values -> MemorySegment.ofArray(values);
            case long[] values -> MemorySegment.ofArray(values);
            case float[] values -> MemorySegment.ofArray(values);
            default -> MemorySegment.ofArray((double[]) array);
        };
        return Span.of(segment.asSlice((long) first * bytes()));
    }

    /** The JDK has no segment over a {@code boolean[]}, and a device may store any byte for true. */
    @SuppressWarnings("ArrayRecordComponent") // a view
    private record Flags(boolean[] flags, int first) implements Span {
        @Override
        public void copyOut(long offset, long bytes, long address) {
            MemorySegment run = Raw.MEMORY.asSlice(address, bytes);
            int start = first + (int) offset;
            for (int i = 0; i < (int) bytes; i++) {
                run.set(JAVA_BOOLEAN, i, flags[start + i]);
            }
        }

        /** The JIT compiler makes vector code of a test of the lowest bit, and not of a test for zero. */
        @Override
        public void copyIn(long offset, long bytes, long address) {
            MemorySegment run = Raw.MEMORY.asSlice(address, bytes);
            int start = first + (int) offset;
            int words = (int) bytes / Long.BYTES;
            long bits = 0;
            for (int i = 0; i < words; i++) {
                bits |= run.getAtIndex(JAVA_LONG_UNALIGNED, i);
            }
            int plain = (bits & ~0x0101010101010101L) == 0 ? words * Long.BYTES : 0;
            for (int i = 0; i < plain; i++) {
                flags[start + i] = (run.get(JAVA_BYTE, i) & 1) != 0;
            }
            for (int i = plain; i < (int) bytes; i++) {
                flags[start + i] = run.get(JAVA_BYTE, i) != 0;
            }
        }
    }
}
