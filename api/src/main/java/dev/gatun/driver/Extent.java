package dev.gatun.driver;

/** A size in three dimensions. */
public record Extent(long x, long y, long z) {
    public static final Extent NONE = new Extent(0, 0, 0);

    /** From one to three values, with {@code missing} for the rest. */
    public static Extent of(long[] values, long missing) {
        return new Extent(values[0], values.length > 1 ? values[1] : missing, values.length > 2 ? values[2] : missing);
    }

    public long get(int dimension) {
        return dimension == 0 ? x : dimension == 1 ? y : z;
    }

    public long volume() {
        return Math.multiplyExact(Math.multiplyExact(x, y), z);
    }
}
