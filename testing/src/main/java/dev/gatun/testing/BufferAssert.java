package dev.gatun.testing;

import dev.gatun.TypedBuffer;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractAssert;

/** Assertions on a buffer's elements. A failure names the first index that differs, and how many do. */
public final class BufferAssert<A> extends AbstractAssert<BufferAssert<A>, TypedBuffer<A>> {
    BufferAssert(TypedBuffer<A> buffer) {
        super(buffer, BufferAssert.class);
    }

    public BufferAssert<A> holds(A expected) {
        return compare(expected, "", Objects::equals);
    }

    /** For {@code float[]} and {@code double[]}. NaN is close only to NaN. */
    public BufferAssert<A> isCloseTo(A expected, double tolerance) {
        return compare(
                expected, " within " + tolerance, (a, b) -> a.equals(b) || Math.abs(real(a) - real(b)) <= tolerance);
    }

    /** For {@code float[]} and {@code double[]}: at most so many representable values apart. */
    public BufferAssert<A> isWithinUlps(A expected, long ulps) {
        if (ulps < 0) {
            throw new IllegalArgumentException("Expected 0 or more ULPs, got " + ulps + ".");
        }
        return compare(expected, " within " + ulps + " ULPs", (a, b) -> {
            boolean numbers = !Double.isNaN(real(a)) && !Double.isNaN(real(b));
            return a.equals(b)
                    || (numbers
                            && Long.compareUnsigned(Math.max(rank(a), rank(b)) - Math.min(rank(a), rank(b)), ulps)
                                    <= 0);
        });
    }

    private BufferAssert<A> compare(A expected, String how, java.util.function.BiPredicate<Object, Object> agrees) {
        isNotNull();
        if (actual.length() != Array.getLength(expected)) {
            throw failure("Expected %s to have %d elements.", actual, Array.getLength(expected));
        }
        A found = actual.toArray();
        int[] wrong = IntStream.range(0, Array.getLength(found))
                .filter(i -> !agrees.test(Array.get(found, i), Array.get(expected, i)))
                .toArray();
        if (wrong.length > 0) {
            throw failure(
                    "Expected %s%s at index %d of %s, but it holds %s. %d of %d elements differ.",
                    Array.get(expected, wrong[0]),
                    how,
                    wrong[0],
                    actual,
                    Array.get(found, wrong[0]),
                    wrong.length,
                    actual.length());
        }
        return this;
    }

    private static double real(Object value) {
        if (!(value instanceof Float || value instanceof Double)) {
            throw new IllegalArgumentException("A tolerance needs float or double elements, got "
                    + value.getClass().getSimpleName() + ".");
        }
        return ((Number) value).doubleValue();
    }

    /** Neighbouring values get neighbouring ranks, across zero too. */
    private static long rank(Object value) {
        long magnitude = value instanceof Float single
                ? Float.floatToIntBits(Math.abs(single))
                : Double.doubleToLongBits(Math.abs(real(value)));
        return real(value) < 0 ? -magnitude : magnitude;
    }
}
