package dev.gatun.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** C source as tokens, without comments. Any text can be split: what is malformed is the compiler's to report. */
public final class Tokens {
    private static final List<String> OPERATORS = List.of("<<=", ">>=", "<<", ">>", "::", "##", "->");

    private final String text;
    private final List<Token> tokens = new ArrayList<>();

    /** Lines must end in a bare line feed. */
    public Tokens(String text) {
        this.text = text;
        int line = 1;
        int directives = 0;
        int directive = 0;
        boolean lineStart = true;
        for (int at = 0, end; at < text.length(); at = end) {
            char c = text.charAt(at);
            end = skipBlank(at);
            if (c == '\n') {
                directive = 0;
                lineStart = true;
            } else if (end == at) {
                if (c == '#' && lineStart) {
                    directive = ++directives;
                }
                lineStart = false;
                end = endOfToken(at);
                tokens.add(new Token(text.substring(at, end), at, line, directive));
            }
            for (int i = at; i < end; i++) {
                line += text.charAt(i) == '\n' ? 1 : 0;
            }
        }
    }

    public int size() {
        return tokens.size();
    }

    public Token get(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.NONE;
    }

    public List<Token> range(int from, int to) {
        return tokens.subList(from, to);
    }

    /** Whether a directive's {@code #} is at this index. */
    public boolean startsDirective(int index) {
        return get(index).directive() > 0
                && get(index - 1).directive() != get(index).directive();
    }

    /** The index after the directive that holds this token. */
    public int afterDirective(int index) {
        int end = index;
        while (get(end).directive() == get(index).directive()) {
            end++;
        }
        return end;
    }

    /** The name of the directive that starts at this index, or nothing. */
    String directiveAt(int index) {
        return startsDirective(index) ? get(index + 1).text() : "";
    }

    /** How a directive at this index changes the number of open conditions. */
    int nestingAt(int index) {
        String directive = directiveAt(index);
        return directive.startsWith("if") ? 1 : directive.equals("endif") ? -1 : 0;
    }

    /** Whether no {@code #if} encloses this token. */
    public boolean isUnconditional(int index) {
        return IntStream.range(0, index).map(this::nestingAt).sum() <= 0;
    }

    /** The index of the bracket that closes the one at {@code open}, or the size if none does. */
    public int closing(int open) {
        String opener = get(open).text();
        String closer = opener.equals("(") ? ")" : opener.equals("[") ? "]" : "}";
        int depth = 0;
        for (int i = open; i < size(); i++) {
            depth += get(i).is(opener) ? 1 : get(i).is(closer) ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        return size();
    }

    private int skipBlank(int at) {
        char c = text.charAt(at);
        if (Character.isWhitespace(c)) {
            return at + 1;
        } else if (text.startsWith("\\\n", at)) {
            return at + 2;
        } else if (text.startsWith("/*", at)) {
            return after("*/", at + 2);
        } else if (text.startsWith("//", at)) {
            int end = at;
            while (end < text.length() && (text.charAt(end) != '\n' || text.charAt(end - 1) == '\\')) {
                end++;
            }
            return end;
        }
        return at;
    }

    private int endOfToken(int at) {
        char first = text.charAt(at);
        int end = at + 1;
        if (text.startsWith("R\"(", at)) {
            return after(")\"", at);
        } else if (first == '"' || first == '\'') {
            while (end < text.length() && text.charAt(end) != first && text.charAt(end) != '\n') {
                end += text.charAt(end) == '\\' ? 2 : 1;
            }
            return end < text.length() && text.charAt(end) == first ? end + 1 : Math.min(end, text.length());
        } else if (Character.isJavaIdentifierPart(first)) {
            boolean number = Character.isDigit(first);
            while (end < text.length()
                    && (Character.isJavaIdentifierPart(text.charAt(end))
                            || (number && (text.charAt(end) == '.' || text.charAt(end) == '\'')))) {
                end++;
            }
            return end;
        }
        for (int i = 0; "<>:#-".indexOf(first) >= 0 && i < OPERATORS.size(); i++) {
            if (text.startsWith(OPERATORS.get(i), at)) {
                return at + OPERATORS.get(i).length();
            }
        }
        return end;
    }

    private int after(String closer, int from) {
        int found = text.indexOf(closer, from);
        return found < 0 ? text.length() : found + closer.length();
    }
}
