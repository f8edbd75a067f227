package dev.gatun.driver;

/** Byte counts for people. */
public final class Sizes {
    private Sizes() {}

    public static String format(long bytes) {
        int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
        if (power == 0) {
            return bytes + " B";
        }
        long tenths = Math.round(10.0 * bytes / (1L << (10 * power)));
        return tenths / 10 + "." + tenths % 10 + " " + "KMGTPE".charAt(power - 1) + "iB";
    }
}
