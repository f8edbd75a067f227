package dev.gatun;

import dev.gatun.driver.Extent;
import dev.gatun.memory.BoxCopy;
import dev.gatun.memory.Element;
import dev.gatun.memory.Rows;
import dev.gatun.memory.Span;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A rectangle or cuboid of elements within a grid of them that a buffer or array holds row by row. Sizes go from the
 * fastest dimension to the slowest: {@code Box.of(16, 16).in(640, 480).at(32, 8)}.
 */
public final class Box {
    private final Extent size;
    private final Extent shape;
    private final Extent origin;

    private Box(Extent size, Extent shape, Extent origin) {
        this.size = size;
        this.shape = shape;
        this.origin = origin;
    }

    /** A box that is its whole grid. */
    public static Box of(long... size) {
        return new Box(extent(size, 1), extent(size, 1), Extent.NONE);
    }

    /** The same box within a grid of this shape. */
    public Box in(long... shape) {
        return new Box(size, extent(shape, 1), origin);
    }

    /** The same box with its first element here. */
    public Box at(long... origin) {
        return new Box(size, shape, extent(origin, 0));
    }

    /** The number of elements. */
    public long length() {
        return size.volume();
    }

    @Override
    @SuppressWarnings("exports") // users compile without JSpecify
    public boolean equals(@Nullable Object other) {
        return other instanceof Box box
                && size.equals(box.size)
                && shape.equals(box.shape)
                && origin.equals(box.origin);
    }

    @Override
    public int hashCode() {
        return Objects.hash(size, shape, origin);
    }

    @Override
    public String toString() {
        return "Box.of" + list(size) + ".in" + list(shape) + ".at" + list(origin);
    }

    /** The size that both boxes have, with the width in bytes. */
    Extent bytes(Box other, Element element) {
        if (!size.equals(other.size)) {
            throw new IllegalArgumentException("The boxes differ in size: " + this + " and " + other + ".");
        }
        return new Extent(element.bytes(size.x()), size.y(), size.z());
    }

    /** The same size, as its whole grid. */
    Box dense() {
        return new Box(size, size, Extent.NONE);
    }

    BoxCopy.Side within(TypedBuffer<?> buffer) {
        long first = first(buffer.length());
        long count = length() == 0 ? 0 : index(size.x() - 1, size.y() - 1, size.z() - 1) + 1;
        int bytes = buffer.element.bytes();
        return new BoxCopy.Side(
                buffer.region.slice(first * bytes, count * bytes), shape.x() * bytes, shape.x() * shape.y() * bytes);
    }

    Span within(Object array, Element element) {
        long first = first(Array.getLength(array));
        int bytes = element.bytes();
        return new Rows(
                element.span(array, 0),
                first * bytes,
                size.x() * bytes,
                size.y(),
                shape.x() * bytes,
                shape.x() * shape.y() * bytes);
    }

    private long first(long available) {
        for (int d = 0; d < 3; d++) {
            if (size.get(d) > shape.get(d) - origin.get(d)) {
                throw new IndexOutOfBoundsException(this + " reaches outside its grid in dimension " + d + ".");
            }
        }
        if (shape.volume() > available) {
            throw new IndexOutOfBoundsException(
                    this + " needs " + shape.volume() + " elements, got " + available + ".");
        }
        return index(origin.x(), origin.y(), origin.z());
    }

    private long index(long x, long y, long z) {
        return (z * shape.y() + y) * shape.x() + x;
    }

    private static Extent extent(long[] values, long missing) {
        double product = Arrays.stream(values).asDoubleStream().reduce(1, (a, b) -> a * Math.max(1, b));
        if (values.length < 1
                || values.length > 3
                || Arrays.stream(values).anyMatch(value -> value < 0)
                || product > 0x1p62) {
            throw new IllegalArgumentException(
                    "A box needs 1 to 3 numbers of 0 or more, with a product up to 2^62, got " + Arrays.toString(values)
                            + ".");
        }
        return Extent.of(values, missing);
    }

    private static String list(Extent extent) {
        return "(" + extent.x() + ", " + extent.y() + ", " + extent.z() + ")";
    }
}
