package dev.gatun.driver;

/** A size in three dimensions. */
public record Extent(long x, long y, long z) {
    public static final Extent NONE = new Extent(0, 0, 0);

    public long get(int dimension) {
        return dimension == 0 ? x : dimension == 1 ? y : z;
    }

    public long volume() {
        return Math.multiplyExact(Math.multiplyExact(x, y), z);
    }
}
