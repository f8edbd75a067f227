package dev.gatun.compile;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads kernel declarations as they are written. This is no compiler: it expands no macro and follows no condition. */
public final class Declarations {
    private static final Set<String> MARKS = Set.of("__kernel", "kernel", "__global__");
    private static final Set<String> ATTRIBUTES = Set.of(
            "__attribute__",
            "__attribute",
            "__launch_bounds__",
            "__cluster_dims__",
            "__maxnreg__",
            "__align__",
            "alignas");
    private static final Set<String> TYPE_WORDS =
            Set.of("void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned");
    private static final Set<String> QUALIFIERS = Set.of(
            "const",
            "volatile",
            "restrict",
            "__restrict",
            "__restrict__",
            "__grid_constant__",
            "__global",
            "global",
            "__local",
            "local",
            "__constant",
            "constant",
            "__private",
            "private",
            "__read_only",
            "read_only",
            "__write_only",
            "write_only",
            "__read_write",
            "read_write");

    /** Bounds the search for a parameter list, so that malformed text costs linear time. */
    private static final int LONGEST_HEAD = 16_384;

    /**
     * One kernel.
     *
     * @param name with its namespaces
     * @param open the index of the parameter list's opening parenthesis
     * @param body the index of the body's opening brace, or -1 for a prototype
     */
    public record Declared(
            String name, boolean template, boolean inMacro, int open, int body, List<Written> parameters) {}

    /**
     * One parameter.
     *
     * @param name empty if it has none
     * @param type the type's words, without qualifiers and stars
     * @param indirections stars and array brackets
     * @param from the index of its first token
     * @param to the index after its last
     */
    public record Written(String name, String type, Set<String> qualifiers, int indirections, int from, int to) {}

    private Declarations() {}

    /** In CUDA C++, {@code kernel} is an ordinary name. */
    public static List<Declared> kernels(Tokens tokens, boolean cuda) {
        List<Declared> kernels = new ArrayList<>();
        Set<String> marks = new HashSet<>(cuda ? Set.of("__global__") : Set.of("__kernel", "kernel"));
        Deque<String> scopes = new ArrayDeque<>();
        boolean template = false;
        int statement = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (marks.contains(token.text())) {
                int open = parameterList(tokens, i);
                if (open >= 0) {
                    String name = String.join("", scopes) + tokens.get(open - 1).text();
                    kernels.add(declared(tokens, name, template, token.directive() > 0, open));
                    i = open;
                } else if (token.directive() > 0) {
                    aliasOf(tokens, i).ifPresent(marks::add);
                }
            } else if (token.directive() == 0) {
                template |= token.is("template");
                if (token.is("{")) {
                    scopes.add(namespace(tokens, statement, i));
                } else if (token.is("}")) {
                    scopes.pollLast();
                }
                if (token.is("{") || token.is("}") || token.is(";")) {
                    template = false;
                    statement = i + 1;
                }
            }
        }
        return kernels;
    }

    /** The name in {@code #define KERNEL __kernel void}. */
    private static Optional<String> aliasOf(Tokens tokens, int mark) {
        for (int i = mark; i >= mark - 8; i--) {
            if (tokens.startsDirective(i)) {
                String name = tokens.get(i + 2).text();
                return tokens.get(i + 1).is("define") && !MARKS.contains(name) ? Optional.of(name) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private static String namespace(Tokens tokens, int statement, int brace) {
        StringBuilder name = null;
        for (Token token : tokens.range(statement, brace)) {
            if (token.directive() == 0 && name != null) {
                name.append(token.text());
            } else if (token.directive() == 0 && token.is("namespace")) {
                name = new StringBuilder();
            }
        }
        return name == null || name.isEmpty() ? "" : name + "::";
    }

    /** The last parenthesis before the body that is not an attribute's. Earlier ones belong to macros. */
    private static int parameterList(Tokens tokens, int mark) {
        int directive = tokens.get(mark).directive();
        int open = -1;
        int depth = 0;
        for (int i = mark + 1; i < Math.min(tokens.size(), mark + LONGEST_HEAD); i++) {
            Token token = tokens.get(i);
            if (directive > 0 && token.directive() != directive) {
                return depth == 0 ? open : -1;
            } else if (token.is("{")
                    || token.is(";")
                    || (MARKS.contains(token.text()) && token.text().startsWith("_"))) {
                return depth == 0 && !MARKS.contains(token.text()) ? open : -1;
            } else if (token.is("(") && depth++ == 0 && token.directive() == directive) {
                open = ATTRIBUTES.contains(tokens.get(i - 1).text()) ? open : i;
            } else if (token.is(")") && --depth < 0) {
                return -1;
            }
        }
        return -1;
    }

    private static Declared declared(Tokens tokens, String name, boolean template, boolean inMacro, int open) {
        int close = tokens.closing(open);
        List<Written> parameters = new ArrayList<>();
        int depth = 0;
        for (int from = open + 1, i = from; i <= close; i++) {
            String text = tokens.get(i).text();
            if (i == close || (depth == 0 && text.equals(","))) {
                if (i > from && !(i == from + 1 && tokens.get(from).is("void"))) {
                    parameters.add(written(tokens, from, i));
                }
                from = i + 1;
            }
            depth += switch (text) {
                case "(", "[", "<" -> 1;
                case ")", "]", ">" -> -1;
                case ">>" -> -2;
                default -> 0;
            };
        }
        int next = close + 1;
        while (ATTRIBUTES.contains(tokens.get(next).text())) {
            next = tokens.closing(next + 1) + 1;
        }
        return new Declared(name, template, inMacro, open, tokens.get(next).is("{") ? next : -1, parameters);
    }

    /** Reads one declarator, such as a parameter or the inside of a typedef. */
    public static Written written(Tokens tokens, int from, int to) {
        List<String> words = new ArrayList<>();
        Set<String> qualifiers = new HashSet<>();
        int indirections = 0;
        for (int i = from; i < to && !tokens.get(i).is("="); i++) {
            Token token = tokens.get(i);
            if (ATTRIBUTES.contains(token.text()) && tokens.get(i + 1).is("(")) {
                i = tokens.closing(i + 1);
            } else if (token.is("[")) {
                indirections++;
                i = tokens.closing(i);
            } else if (token.is("*")) {
                indirections++;
            } else if (QUALIFIERS.contains(token.text())) {
                qualifiers.add(token.text().replaceAll("^_+|_+$", ""));
            } else if (!token.is("(") && !token.is(")")) {
                words.add(token.text());
            }
        }
        boolean named = words.size() > 1
                && Character.isJavaIdentifierStart(words.getLast().charAt(0))
                && !TYPE_WORDS.contains(words.getLast())
                && !Set.of("struct", "enum", "union", "::").contains(words.get(words.size() - 2));
        String name = named ? words.removeLast() : "";
        String type = String.join(" ", words).replaceAll(" ?(::|<|>) ?", "$1").replace(" ,", ",");
        return new Written(name, type, qualifiers, indirections, from, to);
    }
}
