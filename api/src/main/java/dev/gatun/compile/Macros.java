package dev.gatun.compile;

import static java.util.Objects.requireNonNull;

import java.util.regex.Pattern;

/** Writes Java values as {@code #define} lines. They never pass through a compiler's option parser. */
public final class Macros {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*(\\([\\w, .]*\\))?");

    private Macros() {}

    public static void check(String name, Object value) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + name + "' is not a macro name.");
        }
        String line = line(name, requireNonNull(value, name), false);
        Tokens tokens = new Tokens(line + "end");
        if (line.lines().count() > 1
                || line.contains("\0")
                || tokens.get(tokens.size() - 1).directive() != 0) {
            throw new IllegalArgumentException("The value of " + name
                    + " must be one line, with no open comment and no final backslash, got: " + value);
        }
    }

    public static String line(String name, Object value, boolean cuda) {
        return "#define " + name + " " + literal(name, value, cuda) + "\n";
    }

    private static String literal(String name, Object value, boolean cuda) {
        String text = switch (value) {
            case String code -> code;
            case Boolean flag -> flag ? "1" : "0";
            case Character code -> Integer.toString(code);
            case Byte _, Short _ -> value.toString();
            case Integer n -> n == Integer.MIN_VALUE ? "-2147483647 - 1" : n.toString();
            case Long n -> (n == Long.MIN_VALUE ? "-1 - " + Long.MAX_VALUE : n.toString()) + (cuda ? "LL" : "L");
            case Float x
            when x.isNaN() || (cuda && x.isInfinite()) ->
                (cuda ? "__uint_as_float(0x" : "as_float(0x") + Integer.toHexString(Float.floatToRawIntBits(x)) + "u)";
            case Double x
            when x.isNaN() || (cuda && x.isInfinite()) ->
                (cuda ? "__longlong_as_double(0x" : "as_double(0x") + Long.toHexString(Double.doubleToRawLongBits(x))
                        + "ul)";
            case Float x -> x.isInfinite() ? (x < 0 ? "-" : "") + "INFINITY" : Float.toHexString(x) + "f";
            case Double x -> x.isInfinite() ? (x < 0 ? "-" : "") + "HUGE_VAL" : Double.toHexString(x);
            default ->
                throw new IllegalArgumentException("The value of " + name
                        + " must be a String, a boolean or a primitive number, got "
                        + value.getClass().getName() + ".");
        };
        return value instanceof Number && text.startsWith("-") ? "(" + text + ")" : text;
    }
}
