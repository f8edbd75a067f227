package dev.gatun.adaptor.cuda;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads PTX, and what its assembler reports. */
public final class Ptx {
    private static final Pattern ENTRY = Pattern.compile(
            "^[ \\t]*(?:\\.\\w+[ \\t]+)*\\.entry\\s+([\\w$]+)\\s*(?:\\(([^)]*)\\))?", Pattern.MULTILINE);
    private static final Pattern PARAMETER = Pattern.compile(
            "\\s*\\.param\\b[^\\[]*?\\.[bsuf](8|16|32|64|128)\\b[^\\[]*(?:\\[\\s*(0x\\p{XDigit}{1,4}|\\d{1,5})\\s*])?\\s*");
    private static final Pattern NOT_CODE = Pattern.compile("\"[^\"\\n]*+\"|//.*|/\\*[\\s\\S]*?\\*/");
    private static final Pattern DYNAMIC_SHARED = Pattern.compile("\\.extern\\s+\\.shared[^;\\[]*\\s([\\w$]+)\\[");

    /** @param usesDynamicShared whether its own body names an {@code extern __shared__} array */
    record Entry(String symbol, List<Integer> parameterSizes, boolean usesDynamicShared) {}

    private Ptx() {}

    static List<Entry> entries(String text) {
        String ptx = NOT_CODE.matcher(text).replaceAll(" ");
        List<String> shared = DYNAMIC_SHARED
                .matcher(ptx)
                .results()
                .map(match -> match.group(1))
                .toList();
        List<Entry> entries = new ArrayList<>();
        for (Matcher entry = ENTRY.matcher(ptx); entry.find(); ) {
            String parameters = Objects.requireNonNullElse(entry.group(2), "");
            List<Integer> sizes = parameters.isBlank()
                    ? List.of()
                    : Stream.of(parameters.split(",", -1)).map(Ptx::sizeOf).toList();
            String body = shared.isEmpty() ? "" : body(ptx, entry.end());
            entries.add(new Entry(
                    entry.group(1),
                    sizes,
                    shared.stream()
                            .anyMatch(name -> Pattern.compile("[\\s\\[]" + Pattern.quote(name) + "[;+\\]]")
                                    .matcher(body)
                                    .find())));
        }
        return entries;
    }

    /** The driver reads as many arguments as it finds parameters, so none may be passed over. */
    private static int sizeOf(String declaration) {
        Matcher parameter = PARAMETER.matcher(declaration);
        if (!parameter.matches()) {
            throw new IllegalArgumentException(
                    "Cannot tell the size of the PTX parameter '" + declaration.strip() + "'.");
        }
        return Integer.parseInt(parameter.group(1))
                / Byte.SIZE
                * (parameter.group(2) == null ? 1 : Integer.decode(parameter.group(2)));
    }

    /** Whether the user's code has a variable in global or constant memory. */
    static boolean hasGlobals(String ptx) {
        return Pattern.compile(
                        "^(\\.\\w+ )*\\.(global|const) (?!.*(gatun_answer|2nv6target|\\$str|__unnamed|__cudart|__T\\d))",
                        Pattern.MULTILINE)
                .matcher(ptx)
                .find();
    }

    public static String withoutStatistics(String log) {
        return log.replaceAll("(?m)^ptxas +(info|\\.) .*\\R?|^ +\\d+ bytes stack frame.*\\R?", "")
                .strip();
    }

    /** Bytes of spill stores and loads, or -1 if the log does not tell. */
    static long spills(String log, String symbol) {
        Matcher match = Pattern.compile(
                        "properties for " + Pattern.quote(symbol) + "\\R.*?(\\d+) bytes spill stores, (\\d+) bytes")
                .matcher(log);
        return match.find() ? Long.parseLong(match.group(1)) + Long.parseLong(match.group(2)) : -1;
    }

    private static String body(String ptx, int from) {
        int depth = 0;
        for (int i = from; i < ptx.length(); i++) {
            char c = ptx.charAt(i);
            depth += c == '{' ? 1 : c == '}' ? -1 : 0;
            if (depth == 0 && (c == '}' || c == ';')) {
                return ptx.substring(from, i);
            }
        }
        return "";
    }
}
