package dev.gatun;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A version number, such as OpenCL 3.0 or compute capability 9.0. */
public record Version(int major, int minor, int patch) implements Comparable<Version> {
    private static final Pattern NUMBERS = Pattern.compile("(\\d{1,9})\\.(\\d{1,9})(?:\\.(\\d{1,9}))?");

    public static Version of(int major, int minor) {
        return new Version(major, minor, 0);
    }

    /** The first version in a text such as {@code OpenCL 3.0 CUDA}. */
    public static Version parse(String text) {
        Matcher match = NUMBERS.matcher(text);
        if (!match.find()) {
            throw new IllegalArgumentException("Expected a version such as 3.0, got '" + text + "'.");
        }
        return new Version(
                Integer.parseInt(match.group(1)),
                Integer.parseInt(match.group(2)),
                match.group(3) == null ? 0 : Integer.parseInt(match.group(3)));
    }

    public boolean isAtLeast(int otherMajor, int otherMinor) {
        return compareTo(of(otherMajor, otherMinor)) >= 0;
    }

    @Override
    public int compareTo(Version other) {
        return Arrays.compare(new int[] {major, minor, patch}, new int[] {other.major, other.minor, other.patch});
    }

    @Override
    public String toString() {
        return major + "." + minor + (patch == 0 ? "" : "." + patch);
    }
}
