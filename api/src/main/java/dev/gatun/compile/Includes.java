package dev.gatun.compile;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes included files into the text, with {@code #line} marks that keep diagnostics in the user's own files. One text
 * means that no cache, ours or a driver's, can miss a changed header, and that no folder name has to survive a driver's
 * option parser. Conditions are left to the compiler, so a file that is not found stays an {@code #include}.
 */
public final class Includes {
    private static final int DEEPEST = 200;
    private static final String HAS_INCLUDE = "__has_include";
    private static final Pattern MARK = Pattern.compile("#line (\\d{1,9}) \"(.*)\"");

    /** Looks up what stands between the quotes or angle brackets. */
    public interface Finder {
        Optional<Text> find(String spelling, Text from);
    }

    private final Finder finder;
    private final String mainName;
    private final StringBuilder out = new StringBuilder();
    private final List<String> open = new ArrayList<>();

    /** The conditional branches that enclose the present line, each with its own number. */
    private final Deque<Integer> branches = new ArrayDeque<>(List.of(0));

    /** For each include guard, the branches where its file already stands. Within those it need not stand again. */
    private final Map<String, Set<Integer>> guarded = new HashMap<>();

    private final Map<String, String> onceGuards = new HashMap<>();
    private final Map<String, Tokens> parsed = new HashMap<>();
    /** Macros that may be defined by now. A file whose guard is one of them may be skipped, includes and all. */
    private final Set<String> defined;

    private int lastBranch;
    private boolean inlined;
    private boolean selfContained = true;

    public Includes(Text main, Set<String> predefined, Finder finder) {
        this.defined = new HashSet<>(predefined);
        this.finder = finder;
        this.mainName = main.name();
        if (main.content().contains("include")) {
            write(main);
        } else {
            mark(1, main);
            out.append(main.content()).append("\n\n");
        }
    }

    public String text() {
        return out.toString();
    }

    /** False if the compiler may read files whose names only it can work out. */
    public boolean isSelfContained() {
        return selfContained;
    }

    /** A directive that makes the next line this line of that file. */
    public static String lineMark(int line, String file) {
        return "#line " + line + " \""
                + file.replace("\\", "\\\\").replace("\"", "\\\"").replace('\n', ' ') + "\"\n";
    }

    /** The file and line, as {@code file:line}, that a line of marked text came from. */
    public static String origin(String text, int line) {
        List<String> before = text.lines().limit(Math.max(0, line - 1)).toList();
        for (int i = before.size() - 1; i >= 0; i--) {
            Matcher mark = MARK.matcher(before.get(i));
            if (mark.matches()) {
                return mark.group(2).replaceAll("\\\\(.)", "$1") + ":"
                        + (Integer.parseInt(mark.group(1)) + before.size() - 1 - i);
            }
        }
        return "source:" + line;
    }

    private void write(Text found) {
        Text file = answered(found);
        Tokens tokens = parsed.computeIfAbsent(file.content(), Tokens::new);
        String ownGuard = guardOf(tokens);
        OptionalInt once =
                IntStream.range(0, tokens.size()).filter(i -> isOnce(tokens, i)).findFirst();
        String onceGuard = onceGuards.computeIfAbsent(file.identity(), identity -> "GATUN_ONCE_" + onceGuards.size());
        String guard = once.isPresent() && tokens.isUnconditional(once.getAsInt()) ? onceGuard : ownGuard;
        if (guard != null) {
            Set<Integer> stands = guarded.computeIfAbsent(guard, name -> new HashSet<>());
            if (branches.stream().anyMatch(stands::contains)) {
                return;
            }
            stands.add(branches.getLast());
        }
        if (Collections.frequency(open, file.identity()) > 1 || open.size() > DEEPEST) {
            out.append("#error \"This include is part of a cycle, or nested more than " + DEEPEST + " deep.\"\n");
            return;
        }
        open.add(file.identity());
        out.append(once.isPresent() ? "#ifndef " + onceGuard + "\n" : "");
        mark(1, file);
        writeBody(file, tokens, ownGuard, onceGuard);
        out.append(once.isPresent() ? "\n\n#endif\n" : "\n\n"); // The first break may only end a trailing backslash.
        open.removeLast();
        Text.checkSize(mainName, out.length());
    }

    /** Says yes to each {@code __has_include} of a file that would be written in, as the compiler cannot see those. */
    private Text answered(Text file) {
        if (!file.content().contains(HAS_INCLUDE)) {
            return file;
        }
        Tokens tokens = new Tokens(file.content());
        StringBuilder content = new StringBuilder(file.content());
        for (int i = tokens.size() - 1; i >= 0; i--) {
            if (tokens.get(i).is(HAS_INCLUDE)
                    && tokens.get(i + 1).is("(")
                    && tokens.get(i).directive() > 0) {
                int close = tokens.closing(i + 1);
                if (close > i + 2
                        && tokens.get(close).directive() == tokens.get(i).directive()
                        && find(file, tokens.get(i + 2), tokens.get(close - 1)).isPresent()) {
                    content.replace(
                            tokens.get(i).start(),
                            tokens.get(close).end(),
                            " 1 "
                                    + "\\\n"
                                            .repeat(tokens.get(close).line()
                                                    - tokens.get(i).line()));
                }
            }
        }
        return new Text(file.name(), file.identity(), content.toString());
    }

    private void writeBody(Text file, Tokens tokens, @Nullable String guard, String onceGuard) {
        String content = file.content();
        int copied = 0;
        for (int i = 0; i < tokens.size(); i++) {
            selfContained &= !tokens.get(i).is(HAS_INCLUDE);
            if (!tokens.startsDirective(i)
                    || tokens.get(i + 1).directive() != tokens.get(i).directive()) {
                continue;
            }
            Token last = tokens.get(tokens.afterDirective(i) - 1);
            String name = tokens.get(i + 1).text();
            Optional<Text> included = name.equals("include") ? find(file, tokens.get(i + 2), last) : Optional.empty();
            boolean dropped = included.isPresent() || isOnce(tokens, i);
            // A skipped branch skips the marks in it, so the line is stated again wherever one can end.
            boolean endsBranch = track(name, tokens.get(i + 2), i == 0 && guard != null && !defined.contains(guard));
            if (dropped || (endsBranch && inlined)) {
                out.append(content, copied, dropped ? tokens.get(i).start() : last.end())
                        .append('\n');
                copied = last.end();
                if (included.isPresent()) {
                    inlined = true;
                    mark(last.line(), file);
                    write(included.get());
                } else if (dropped) {
                    inlined = true;
                    out.append("#define " + onceGuard + "\n");
                }
                mark(last.line(), file);
            }
        }
        out.append(content, copied, content.length());
    }

    private boolean track(String directive, Token operand, boolean isSureToHold) {
        switch (directive) {
            case "if", "ifdef", "ifndef" -> branches.add(isSureToHold ? branches.getLast() : ++lastBranch);
            case "define" -> defined.add(operand.text());
            case "undef" -> guarded.remove(operand.text());
            case "else", "elif", "elifdef", "elifndef", "endif" -> {
                if (branches.size() > 1) {
                    branches.removeLast();
                }
                if (!directive.equals("endif")) {
                    branches.add(++lastBranch);
                }
                return true;
            }
            default -> {}
        }
        return false;
    }

    private Optional<Text> find(Text from, Token first, Token last) {
        String operand =
                first.directive() == last.directive() ? from.content().substring(first.start(), last.end()) : "";
        if (operand.length() > 2 && (operand.startsWith("\"") || operand.startsWith("<"))) {
            return finder.find(operand.substring(1, operand.length() - 1).replace('\\', '/'), from);
        }
        selfContained = false;
        return Optional.empty();
    }

    private void mark(int line, Text file) {
        out.append(lineMark(line, file.name()));
    }

    private static boolean isOnce(Tokens tokens, int i) {
        return tokens.startsDirective(i)
                && tokens.get(i + 1).is("pragma")
                && tokens.get(i + 2).is("once");
    }

    /** The macro of an {@code #ifndef} and {@code #define} pair that spans the whole file. */
    private static @Nullable String guardOf(Tokens tokens) {
        if (!tokens.startsDirective(0)) {
            return null;
        }
        int define = tokens.afterDirective(0);
        String name = tokens.get(define + 2).text();
        String condition = tokens.range(1, define).stream()
                .map(Token::text)
                .filter(text -> !text.equals("(") && !text.equals(")"))
                .collect(Collectors.joining(" "));
        if (!tokens.directiveAt(define).equals("define")
                || !(condition.equals("ifndef " + name) || condition.equals("if ! defined " + name))) {
            return null;
        }
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            depth += tokens.nestingAt(i);
            if (depth == 0 || (depth == 1 && tokens.directiveAt(i).startsWith("el"))) {
                return depth == 0 && tokens.afterDirective(i) == tokens.size() ? name : null;
            }
        }
        return null;
    }
}
