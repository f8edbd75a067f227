package dev.gatun.info;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.Info.Unit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads a driver's answer.
 *
 * @param value makes the typed value from the bytes and the object that was asked
 * @param text says the bytes in C's words
 */
public record Codec<T>(Unit unit, BiFunction<ByteBuffer, Object, T> value, Function<ByteBuffer, String> text) {
    public static final Codec<Long> LONG = number(Unit.NONE, n -> n);
    public static final Codec<Long> BYTES = number(Unit.BYTES, n -> n);
    public static final Codec<Integer> INT = integer(Unit.NONE);
    public static final Codec<Integer> INT_BYTES = integer(Unit.BYTES);
    public static final Codec<Integer> BITS = integer(Unit.BITS);
    public static final Codec<Integer> KILOHERTZ = integer(Unit.KILOHERTZ);
    public static final Codec<Integer> MEGAHERTZ = integer(Unit.MEGAHERTZ);
    public static final Codec<Duration> NANOS = number(Unit.NONE, Duration::ofNanos);
    public static final Codec<Long> HEX = of(Unit.HEX, Codec::number, bytes -> hex(number(bytes)));
    public static final Codec<String> TEXT =
            of(Unit.NONE, bytes -> string(bytes).strip(), Codec::string);
    public static final Codec<List<Long>> LONGS = LONG.list(Long.BYTES, " ");
    public static final Codec<UUID> UNIQUE_ID =
            of(Unit.NONE, Codec::uuid, bytes -> uuid(bytes).toString());

    public static <T> Codec<T> of(Unit unit, Function<ByteBuffer, T> value, Function<ByteBuffer, String> text) {
        return new Codec<>(unit, (bytes, owner) -> value.apply(bytes), text);
    }

    public static <T> Codec<T> number(Unit unit, LongFunction<T> value) {
        return of(unit, bytes -> value.apply(number(bytes)), bytes -> Long.toUnsignedString(number(bytes)));
    }

    public static Codec<Boolean> flag(String yes, String no) {
        return of(Unit.NONE, bytes -> number(bytes) != 0, bytes -> number(bytes) != 0 ? yes : no);
    }

    /** A text of items between separators. */
    public static Codec<List<String>> split(String separator) {
        return of(
                Unit.NONE,
                bytes -> Arrays.stream(string(bytes).split(separator))
                        .map(String::strip)
                        .filter(item -> !item.isEmpty())
                        .toList(),
                Codec::string);
    }

    /** The same for an array of items of so many bytes. */
    public Codec<List<T>> list(int itemBytes, String separator) {
        return new Codec<>(
                unit,
                (bytes, owner) -> items(bytes, itemBytes)
                        .map(item -> value.apply(item, owner))
                        .toList(),
                bytes -> items(bytes, itemBytes).map(text).collect(Collectors.joining(separator)));
    }

    /** An unsigned integer of up to eight bytes. */
    public static long number(ByteBuffer bytes) {
        long number = 0;
        for (int i = Math.min(Long.BYTES, bytes.limit()) - 1; i >= 0; i--) {
            number = number << Byte.SIZE | Byte.toUnsignedLong(bytes.get(i));
        }
        return number;
    }

    public static ByteBuffer bytesOf(long... numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * numbers.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(numbers);
        return bytes;
    }

    /** Up to the first NUL. */
    public static String string(ByteBuffer bytes) {
        String text = UTF_8.decode(bytes.duplicate()).toString();
        return text.indexOf('\0') < 0 ? text : text.substring(0, text.indexOf('\0'));
    }

    public static UUID uuid(ByteBuffer bytes) {
        ByteBuffer bigEndian = bytes.duplicate().order(ByteOrder.BIG_ENDIAN);
        return new UUID(bigEndian.getLong(0), bigEndian.getLong(Long.BYTES));
    }

    public static String hex(long number) {
        return number == 0 ? "0" : "0x" + Long.toHexString(number);
    }

    private static Codec<Integer> integer(Unit unit) {
        return of(unit, bytes -> (int) number(bytes), bytes -> Integer.toString((int) number(bytes)));
    }

    private static Stream<ByteBuffer> items(ByteBuffer bytes, int size) {
        return IntStream.range(0, bytes.limit() / size)
                .mapToObj(i -> bytes.slice(i * size, size).order(bytes.order()));
    }
}
