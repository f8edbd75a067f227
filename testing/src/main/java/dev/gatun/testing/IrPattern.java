package dev.gatun.testing;

import dev.gatun.testing.Ir.Phase;
import java.util.Map;
import java.util.regex.Pattern;

/** Ready-made patterns for {@link Ir}. Each stands for one expression in PTX, its default, and another in SASS. */
public final class IrPattern {
    public static final String FMA = "#FMA";
    public static final String VECTOR_LOAD = "#VECTOR_LOAD";
    public static final String DOUBLE_ARITHMETIC = "#DOUBLE_ARITHMETIC";

    /** Any use of local memory. PTX shows arrays and the stack; registers spill only in SASS. */
    public static final String SPILL = "#SPILL";

    public static final String CALL = "#CALL";
    public static final String BARRIER = "#BARRIER";

    private static final Map<String, Map<Phase, String>> EXPRESSIONS = Map.of(
            FMA, both("\\bfma\\.", "\\b[FDH]FMA2?\\b"),
            VECTOR_LOAD, both("\\bld\\.\\S*\\bv[248]\\.", "\\bLD[GSL]?\\S*\\.(64|128)\\b"),
            DOUBLE_ARITHMETIC, both("\\b(add|sub|mul|div|fma|mad|sqrt|rcp)\\.\\S*f64\\b", "\\bD(ADD|MUL|FMA)\\b"),
            SPILL, both("\\b(ld|st)\\.local\\b", "\\b(LDL|STL)\\b"),
            CALL, both("(?<![.\\w])call(\\.uni)?\\s", "\\bCALL\\b"),
            BARRIER, both("\\bbar(rier)?\\.(cta\\.)?(sync|red|arrive)", "\\bBAR\\."));

    private IrPattern() {}

    /** Throws {@link IllegalArgumentException} if the pattern is malformed, or means nothing in that phase. */
    static Pattern compile(String pattern, Phase phase) {
        if (!pattern.matches("#[A-Z_]+")) {
            return Pattern.compile(pattern);
        }
        String expression = EXPRESSIONS.getOrDefault(pattern, Map.of()).get(phase);
        if (expression == null) {
            throw new IllegalArgumentException(pattern + " is no pattern for the phase " + phase);
        }
        return Pattern.compile(expression);
    }

    private static Map<Phase, String> both(String ptx, String sass) {
        return Map.of(Phase.PTX, ptx, Phase.SASS, sass);
    }
}
