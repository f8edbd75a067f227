package dev.gatun.compile;

/**
 * One token of C source.
 *
 * @param start offset in the text
 * @param directive a number that all tokens of one preprocessor directive share, or 0 outside any
 */
public record Token(String text, int start, int line, int directive) {
    /** Stands beyond both ends of a list of tokens. */
    public static final Token NONE = new Token("", 0, 0, -1);

    public int end() {
        return start + text.length();
    }

    public boolean is(String other) {
        return text.equals(other);
    }

    public boolean isWord() {
        return !text.isEmpty() && Character.isJavaIdentifierStart(text.charAt(0)) && !text.endsWith("\"");
    }
}
