package dev.gatun.driver;

/**
 * A type as the device compiler sees it, typedefs resolved.
 *
 * @param width 1, or a vector's number of lanes
 * @param size in bytes, or 0 if the type is incomplete or the compiler does not tell
 */
@SuppressWarnings("EnumOrdinal") // the probes number scalars in their order
public record CType(Scalar scalar, int width, int size, int alignment) {
    public static final CType UNKNOWN = new CType(Scalar.UNKNOWN, 1, 0, 1);

    /** Unpacks what the probes that we add to a program compute: scalar, width, alignment and size. */
    public static CType decode(long code) {
        return new CType(
                Scalar.values()[(int) code & 0xff],
                (int) (code >> 8) & 0xff,
                (int) (code >>> 32),
                1 << (code >> 16 & 0xf));
    }

    public long encode() {
        return (long) size << 32 | Integer.numberOfTrailingZeros(alignment) << 16 | width << 8 | scalar.ordinal();
    }

    /** Whether it is a vector that CUDA lacks, or has renamed between releases, and so gets a struct there. */
    public boolean isStructOnCuda() {
        return width > 4 || (width > 1 && (scalar == Scalar.HALF || scalar.bytes * width >= 32));
    }

    /** The C name; {@code written} serves for a type that has no fixed one. */
    public String name(String written) {
        return scalar == Scalar.STRUCT || scalar == Scalar.UNKNOWN
                ? written
                : scalar.cName() + (width == 1 ? "" : Integer.toString(width));
    }
}
