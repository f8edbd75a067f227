package dev.gatun;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One message from a device compiler or linker.
 *
 * @param file empty if the message names none
 * @param line from 1, or 0 if the message names none
 * @param column from 1, or 0 if the message names none
 */
public record Diagnostic(String file, int line, int column, Severity severity, String text) {
    public enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    private static final String KIND =
            "(?:fatal |catastrophic )?(?<kind>error|warning|note|remark|fatal)(?: #[\\w-]+)? *: ";
    private static final String PLACE = "(?<file>.+?):(?<line>\\d{1,9}):(?<column>\\d{1,9})(?: <[^>]*>)?: ";

    /** Clang's form, PoCL's, NVRTC's, and that of tools which give no place. */
    private static final List<Pattern> FORMS = Stream.of(
                    PLACE + KIND, KIND + PLACE, "(?<file>.+?)\\((?<line>\\d{1,9})\\): " + KIND, "(?:\\w+:? +)?" + KIND)
            .map(form -> Pattern.compile(form + "(?<text>.*)", Pattern.CASE_INSENSITIVE))
            .toList();

    /** The messages in a build log. */
    public static List<Diagnostic> parse(String log) {
        List<Diagnostic> found = new ArrayList<>();
        List<String> lines = log.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            for (Pattern form : FORMS) {
                Matcher match = form.matcher(lines.get(i));
                if (match.matches()) {
                    found.add(of(match, i + 2 < lines.size() ? lines.get(i + 2) : ""));
                    break;
                }
            }
        }
        return List.copyOf(found);
    }

    /** NVRTC gives no column, but repeats the line, indented by two, with a caret under it. */
    private static Diagnostic of(Matcher match, String caretLine) {
        boolean placed = match.namedGroups().containsKey("file");
        int caret = placed && caretLine.strip().equals("^") ? caretLine.indexOf('^') - 1 : 0;
        return new Diagnostic(
                placed ? match.group("file") : "",
                placed ? Integer.parseInt(match.group("line")) : 0,
                match.namedGroups().containsKey("column") ? Integer.parseInt(match.group("column")) : caret,
                switch (match.group("kind").toLowerCase(Locale.ROOT)) {
                    case "error", "fatal" -> Severity.ERROR;
                    case "warning" -> Severity.WARNING;
                    default -> Severity.NOTE;
                },
                match.group("text"));
    }

    /** In the form that editors jump to. */
    @Override
    public String toString() {
        String place = file.isEmpty() ? "" : file + ":" + line + (column == 0 ? "" : ":" + column) + ": ";
        return place + severity.name().toLowerCase(Locale.ROOT) + ": " + text;
    }
}
