package dev.gatun.types;

/** A 16-bit floating-point number. */
public record Half(short bits) {
    /** Rounds to the nearest. */
    public static Half of(float value) {
        return new Half(Float.floatToFloat16(value));
    }

    public float toFloat() {
        return Float.float16ToFloat(bits);
    }

    @Override
    public String toString() {
        return Float.toString(toFloat());
    }
}
