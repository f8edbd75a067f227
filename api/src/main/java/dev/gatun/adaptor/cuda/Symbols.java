package dev.gatun.adaptor.cuda;

import dev.gatun.compile.Portable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the names in C++ symbols. */
final class Symbols {
    private Symbols() {}

    /**
     * @param name with its namespaces, without template arguments
     * @param template whether the symbol is of an instantiation
     */
    record Name(String name, boolean template) {}

    /** Puts source names in place of the quoted symbols in a log. */
    static String readable(String log) {
        return Pattern.compile("'(_Z\\w+)'")
                .matcher(log)
                .replaceAll(symbol -> Matcher.quoteReplacement(
                        "'" + Portable.openClName(nameOf(symbol.group(1)).name()) + "'"));
    }

    static Name nameOf(String symbol) {
        if (!symbol.startsWith("_Z")) {
            return new Name(symbol, false);
        }
        boolean nested = symbol.startsWith("_ZN");
        List<String> parts = new ArrayList<>();
        Matcher length = Pattern.compile("[KL]?(\\d{1,4})").matcher(symbol);
        int at = nested ? 3 : 2;
        while ((nested || parts.isEmpty()) && length.region(at, symbol.length()).lookingAt()) {
            at = Math.min(symbol.length(), length.end() + Integer.parseInt(length.group(1)));
            String part = symbol.substring(length.end(), at);
            if (!part.contains("_GLOBAL__N_") && !part.startsWith("_INTERNAL_")) {
                parts.add(part);
            }
        }
        return new Name(parts.isEmpty() ? symbol : String.join("::", parts), symbol.startsWith("I", at));
    }
}
