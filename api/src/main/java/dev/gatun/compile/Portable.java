package dev.gatun.compile;

import dev.gatun.compile.Declarations.Declared;
import dev.gatun.compile.Declarations.Written;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites OpenCL C as CUDA C++, token by token and line for line. The prelude supplies the built-in functions; this
 * class handles what a macro cannot. Whatever would compile with another meaning becomes a syntax error that names it,
 * so it fails the build only if the preprocessor keeps it.
 */
public final class Portable {
    private static final String NAMESPACE = "gatun_cl::";

    /** Goes before an OpenCL name that C++ reserves. */
    private static final String ESCAPE = "gatun_id_";

    private static final String PRELUDE = Text.own("compile/portable.cuh");

    private static final Set<String> RESERVED = Set.of(
            "alignas",
            "alignof",
            "and",
            "and_eq",
            "bitand",
            "bitor",
            "catch",
            "class",
            "compl",
            "concept",
            "constexpr",
            "decltype",
            "delete",
            "explicit",
            "export",
            "friend",
            "mutable",
            "namespace",
            "new",
            "noexcept",
            "not",
            "not_eq",
            "nullptr",
            "operator",
            "or",
            "or_eq",
            "protected",
            "public",
            "requires",
            "template",
            "this",
            "throw",
            "try",
            "typeid",
            "typename",
            "using",
            "virtual",
            "xor",
            "xor_eq",
            "__cplusplus");

    /** CUDA would ignore these attributes, and run other code than was written. */
    private static final Set<String> IGNORED =
            Set.of("reqd_work_group_size", "intel_reqd_sub_group_size", "ext_vector_type", "vector_size", "endian");

    private static final Set<String> TAGGED = Set.of("struct", "union", "enum");

    /** Functions whose result depends on the width of their argument's type. */
    private static final Set<String> BY_WIDTH = Set.of("clz", "popcount", "rotate", "abs", "abs_diff");

    private final Tokens tokens;
    private final @Nullable String[] replacements;
    private final boolean narrowLong;
    private final boolean unsignedChar;

    /** Macros with a star in them, behind which a pointer could hide. */
    private final Set<String> pointerMacros = new HashSet<>();

    private final Set<String> localAliases = new HashSet<>();

    /** The keyword, and the macros that hold it. */
    private final Set<String> attributes = new HashSet<>(Set.of("__attribute__", "__attribute"));

    private Portable(String text, boolean narrowLong, boolean unsignedChar) {
        this.tokens = new Tokens(text);
        this.replacements = new String[tokens.size()];
        this.narrowLong = narrowLong;
        this.unsignedChar = unsignedChar;
    }

    /** CUDA takes its {@code long} and {@code char} from the host, where they may not be OpenCL's. */
    public static String translate(String text) {
        boolean windows = System.getProperty("os.name").startsWith("Windows");
        return translate(
                text, windows, !windows && !System.getProperty("os.arch").equals("amd64"));
    }

    /** What a kernel is called after translation. */
    public static String cudaName(String name) {
        return NAMESPACE + escaped(name);
    }

    /** What the names in an expression are after translation. */
    public static String escaped(String names) {
        return Pattern.compile("\\w+")
                .matcher(names)
                .replaceAll(word -> (RESERVED.contains(word.group()) ? ESCAPE : "") + word.group());
    }

    public static String openClName(String cudaName) {
        return cudaName.replace(NAMESPACE, "").replace(ESCAPE, "");
    }

    static String translate(String text, boolean narrowLong, boolean unsignedChar) {
        Portable portable = new Portable(text, narrowLong, unsignedChar);
        portable.rewriteTokens();
        portable.moveTypeAttributes();
        Declarations.kernels(portable.tokens, false).forEach(portable::passLocalMemory);

        StringBuilder out = new StringBuilder(Includes.lineMark(1, "gatun-prelude")).append(PRELUDE);
        int copied = 0;
        for (int i = 0; i < portable.tokens.size(); i++) {
            if (portable.replacements[i] != null) {
                out.append(text, copied, portable.tokens.get(i).start()).append(portable.replacements[i]);
                copied = portable.tokens.get(i).end();
            }
        }
        return out.append(text, copied, text.length()).append("\n}\n").toString();
    }

    private void rewriteTokens() {
        int parentheses = 0;
        int promotedUntil = 0;
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.startsDirective(i) && !tokens.get(i + 1).is("define")) {
                i = rewriteDirective(i);
                continue;
            }
            if (tokens.startsDirective(i)) {
                List<String> words = tokens.range(i, tokens.afterDirective(i)).stream()
                        .map(Token::text)
                        .toList();
                if (words.stream().anyMatch(word -> word.equals("*") || pointerMacros.contains(word))) {
                    pointerMacros.add(tokens.get(i + 2).text());
                }
                if (words.stream().anyMatch(attributes::contains)) {
                    attributes.add(tokens.get(i + 2).text());
                }
            }
            if (BY_WIDTH.contains(tokens.get(i).text()) && tokens.get(i + 1).is("(") && i >= promotedUntil) {
                promotedUntil = tokens.closing(i + 1);
            }
            parentheses = Math.max(
                    0, parentheses + (tokens.get(i).is("(") ? 1 : tokens.get(i).is(")") ? -1 : 0));
            // C promotes the result of a conditional to int; C++ does so only if the types of its arms differ.
            boolean promotes = i < promotedUntil
                    && tokens.get(i).is("?")
                    && (tokens.get(i + 1).isWord() || tokens.get(i + 1).is("("));
            replacements[i] = promotes ? "? +" : rewrite(i, parentheses > 0);
        }
    }

    /** NVRTC does not apply an attribute behind a type's closing brace to that type, so it goes behind the keyword. */
    private void moveTypeAttributes() {
        Deque<Integer> braces = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).is("{")) {
                braces.push(i);
            } else if (tokens.get(i).is("}") && !braces.isEmpty()) {
                int open = braces.pop();
                int keyword = open - (TAGGED.contains(tokens.get(open - 1).text()) ? 1 : 2);
                int next = i + 1;
                while (TAGGED.contains(tokens.get(keyword).text())
                        && attributes.contains(tokens.get(next).text())) {
                    int last =
                            tokens.get(next + 1).is("(") ? Math.min(tokens.closing(next + 1), tokens.size() - 1) : next;
                    for (; next <= last; next++) {
                        replacements[keyword] = current(keyword) + " " + current(next) + " ";
                        replacements[next] = "";
                    }
                }
            }
        }
    }

    /** Returns the directive's last index. */
    private int rewriteDirective(int start) {
        int end = tokens.afterDirective(start);
        if (tokens.get(start + 1).is("pragma") && tokens.get(start + 2).is("OPENCL")) {
            Arrays.fill(replacements, start, end, "");
            if (tokens.get(start + 3).is("FP_CONTRACT") && tokens.get(start + 4).is("OFF")) {
                replacements[start] = outside("FP_CONTRACT OFF");
            }
        } else if (tokens.get(start + 1).is("include") && tokens.get(start + 2).isWord()) {
            Arrays.fill(replacements, start, end, "");
            replacements[start] = outside("an include through a macro");
        } else {
            for (int i = start; i < end; i++) {
                replacements[i] = RESERVED.contains(tokens.get(i).text())
                        ? ESCAPE + tokens.get(i).text()
                        : null;
            }
        }
        return end - 1;
    }

    private @Nullable String rewrite(int i, boolean inParentheses) {
        String text = tokens.get(i).text();
        return switch (text) {
            case "__kernel", "kernel" -> "__global__";
            case "__global", "global", "__private", "private", "register" -> "";
            case "__local", "local" -> local(i, inParentheses);
            case "__constant", "constant" -> specifiers(i).contains("const") ? "" : "const";
            case "restrict" -> "__restrict__";
            case "long" ->
                narrowLong
                                && !tokens.get(i - 1).is("long")
                                && !tokens.get(i + 1).is("long")
                        ? "long long"
                        : null;
            case "char" ->
                unsignedChar && Collections.disjoint(specifiers(i), List.of("signed", "unsigned"))
                        ? "signed char"
                        : null;
            // OpenCL takes a shift count modulo the width; CUDA does not.
            case "<<", ">>" -> isSmallLiteral(i + 1) ? null : text + " gatun_shift() " + text;
            case "<<=", ">>=" -> isSmallLiteral(i + 1) && tokens.get(i + 2).is(";") ? null : text + " gatun_shift() =";
            default -> {
                if (text.startsWith("'")) {
                    yield "(+" + text + ")"; // In C it is an int.
                } else if (narrowLong && text.matches("(?i)(0x[0-9a-f]+|\\d+)(u?l|lu)")) {
                    yield text.replaceFirst("[lL]", "LL");
                }
                boolean attribute = tokens.get(i + 1).is("(")
                        && (tokens.get(i - 1).is("(") || tokens.get(i - 1).is(","));
                yield RESERVED.contains(text)
                        ? ESCAPE + text
                        : attribute && IGNORED.contains(text.replaceAll("^__|__$", "")) ? outside(text) : null;
            }
        };
    }

    private boolean isSmallLiteral(int i) {
        return tokens.get(i).text().matches("([12]?\\d|3[01])[uU]?")
                && !tokens.get(i + 1).text().matches("[-+*/%]|##");
    }

    /** The words around a token, up to the nearest punctuation. */
    private List<String> specifiers(int i) {
        int from = i;
        int to = i;
        while (tokens.get(from - 1).isWord()
                && tokens.get(from - 1).directive() == tokens.get(i).directive()) {
            from--;
        }
        while (tokens.get(to).isWord()
                && tokens.get(to).directive() == tokens.get(i).directive()) {
            to++;
        }
        return tokens.range(from, to).stream().map(Token::text).toList();
    }

    /** A variable in local memory is {@code __shared__}; a pointer to local memory is a plain pointer. */
    private String local(int at, boolean inParentheses) {
        List<Boolean> pointers = new ArrayList<>(List.of(false));
        boolean clear = !tokens.get(at - 1).is("*");
        boolean complete = false;
        boolean initializer = false;
        for (int i = at + 1; tokens.get(i).directive() == tokens.get(at).directive(); i++) {
            Token token = tokens.get(i);
            if (token.is(";") || token.is(")") || token.is("{") || (inParentheses && token.is(","))) {
                complete |= token.is(";") && !usesMacroParameter(at);
                break;
            } else if (token.is(",")) {
                pointers.add(false);
                initializer = false;
            } else if (token.is("[") || token.is("(")) {
                if (!initializer && token.is("(") && tokens.get(i + 1).is("*")) {
                    pointers.set(pointers.size() - 1, true);
                }
                complete |= token.is("[");
                i = tokens.closing(i);
            } else if (!initializer) {
                initializer = token.is("=");
                clear &= !pointerMacros.contains(token.text()) || pointers.getLast();
                if (token.is("*")) {
                    pointers.set(pointers.size() - 1, true);
                }
            }
        }
        if (clear && !pointers.contains(false)) {
            noteAlias(at);
            return "";
        }
        boolean variable = complete
                && !inParentheses
                && !pointers.contains(true)
                && !specifiers(at).contains("typedef");
        return clear && variable ? "__shared__" : outside("this use of local");
    }

    /** In {@code __local T name;}, a macro's argument for T could be a pointer type. */
    private boolean usesMacroParameter(int at) {
        int start = at;
        while (tokens.get(at).directive() > 0 && !tokens.startsDirective(start)) {
            start--;
        }
        return start < at
                && tokens.get(start + 3).is("(")
                && tokens.get(start + 3).start() == tokens.get(start + 2).end();
    }

    /** Remembers a typedef or a macro that stands for a pointer to local memory. */
    private void noteAlias(int at) {
        int end = at;
        while (tokens.get(end).directive() == tokens.get(at).directive()
                && !tokens.get(end).is(";")
                && !tokens.get(end).is(")")) {
            end++;
        }
        if (specifiers(at).contains("typedef")) {
            localAliases.add(tokens.get(end - 1).text());
        } else if (specifiers(at).getFirst().equals("define")
                && tokens.get(end).directive() != tokens.get(at).directive()) {
            localAliases.add(specifiers(at).get(1));
        }
    }

    /** CUDA has no local-memory parameter, so the kernel takes an offset into dynamic shared memory instead. */
    private void passLocalMemory(Declared kernel) {
        for (Written parameter : kernel.parameters()) {
            int last = parameter.to() - 1;
            if ((parameter.qualifiers().contains("local") || localAliases.contains(parameter.type()))
                    && tokens.get(last).is(parameter.name())) {
                String name = current(last);
                replacements[parameter.from()] = "gatun_local<" + current(parameter.from());
                replacements[last] = "> gatun_offset_" + name;
                if (kernel.body() >= 0) {
                    replacements[kernel.body()] =
                            current(kernel.body()) + " auto " + name + " = gatun_offset_" + name + ".get();";
                }
            }
        }
    }

    private String current(int i) {
        return Objects.requireNonNullElse(replacements[i], tokens.get(i).text());
    }

    private static String outside(String what) {
        return "@/* " + what + " is outside the portable subset */";
    }
}
