package dev.gatun.processor;

import static java.util.Objects.requireNonNull;

import dev.gatun.compile.Declarations;
import dev.gatun.compile.Declarations.Declared;
import dev.gatun.compile.Declarations.Written;
import dev.gatun.compile.Includes;
import dev.gatun.compile.Tokens;
import dev.gatun.driver.CType;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Slot.Passing;
import dev.gatun.driver.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kernels that a file declares, as far as its text tells. What a macro or a condition hides stays unknown. */
final class KernelFile {
    private static final Pattern BUILT_IN =
            Pattern.compile("(u?)(char|short|int|longlong|long|half|float|double|void|bool)(2|3|4|8|16)?");
    private static final Pattern FIXED_WIDTH = Pattern.compile("(?:std::)?(u?)int(8|16|32|64)_t");

    /** A kernel is not {@code certain} if a condition or a macro could change its parameter list. */
    record Candidate(Signature signature, String place, boolean certain) {}

    final String name;
    private final boolean cuda;
    private final Tokens tokens;
    private final List<Candidate> kernels = new ArrayList<>();
    private final Map<String, List<Written>> typedefs = new HashMap<>();
    private final Set<String> macros = new HashSet<>();
    private final Set<String> structs = new HashSet<>();
    private final BitSet conditional = new BitSet();
    private boolean complete;

    KernelFile(Unit unit) {
        this.name = unit.name().substring(1);
        this.cuda = isCuda(name);
        this.tokens = new Tokens(unit.written());
        this.complete = unit.selfContained();
        scan();
        for (Declared kernel : Declarations.kernels(tokens, cuda)) {
            if (kernel.inMacro()
                    || macros.contains(kernel.name())
                    || !tokens.get(kernel.open() - 1).isWord()) {
                complete = false;
            } else if (kernel.body() >= 0 && !kernel.template()) {
                kernels.add(candidate(
                        kernel,
                        Includes.origin(
                                        unit.written(),
                                        tokens.get(kernel.open()).line())
                                .replaceFirst("^/", "")));
            }
        }
    }

    static boolean isCuda(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".cu");
    }

    /** False if macros or unread includes may declare more kernels. */
    boolean isComplete() {
        return complete;
    }

    List<Candidate> called(String method) {
        return kernels.stream()
                .filter(kernel -> simpleName(kernel).equals(method))
                .toList();
    }

    List<Candidate> kernels() {
        return kernels;
    }

    static String simpleName(Candidate kernel) {
        return kernel.signature().name().replaceFirst(".*::", "");
    }

    private void scan() {
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            String next = tokens.get(i + 1).text();
            if (tokens.startsDirective(i)) {
                depth += next.startsWith("if") ? 1 : next.equals("endif") ? -1 : 0;
                complete &= !(next.equals("include") && !tokens.get(i + 2).is("<"));
                if (next.equals("define")) {
                    macros.add(tokens.get(i + 2).text());
                }
            } else if (tokens.get(i).is("struct") || tokens.get(i).is("union")) {
                structs.add(next);
            } else if (tokens.get(i).directive() == 0
                    && (tokens.get(i).is("typedef")
                            || (tokens.get(i).is("using") && tokens.get(i + 2).is("=")))) {
                typedef(i, depth > 0);
            }
            conditional.set(i, depth > 0);
        }
    }

    private void typedef(int at, boolean underCondition) {
        int end = at;
        while (end < Math.min(tokens.size(), at + 32)
                && !tokens.get(end).is(";")
                && !tokens.get(end).is("{")) {
            end++;
        }
        if (tokens.get(end).is("{")) {
            if (!tokens.get(at + 1).is("enum")) {
                structs.add(tokens.get(tokens.closing(end) + 1).text());
            }
        } else if (end > at + 2) {
            boolean using = tokens.get(at).is("using");
            Written written = Declarations.written(tokens, at + (using ? 3 : 1), end);
            List<Written> all = typedefs.computeIfAbsent(
                    using ? tokens.get(at + 1).text() : written.name(), key -> new ArrayList<>());
            // Two meanings make a name unknown; an attribute or a condition may well give it another.
            boolean plain = !underCondition
                    && tokens.range(at, end).stream().noneMatch(token -> token.is("(") || token.is("["));
            all.addAll(Collections.nCopies(plain ? 1 : 2, written));
        }
    }

    private Candidate candidate(Declared kernel, String place) {
        List<Slot> slots = kernel.parameters().stream().map(this::slot).toList();
        boolean certain = !conditional.get(kernel.open())
                && tokens.range(kernel.open(), Math.min(tokens.size(), kernel.body())).stream()
                        .noneMatch(token -> token.directive() > 0 || macros.contains(token.text()))
                && kernel.parameters().stream()
                        .noneMatch(parameter -> parameter.name().isEmpty());
        return new Candidate(
                new Signature(
                        kernel.name(), kernel.name(), slots, cuda ? Signature.Shared.OPTIONAL : Signature.Shared.NEVER),
                place,
                certain);
    }

    private Slot slot(Written parameter) {
        String type = parameter.type();
        int stars = parameter.indirections();
        Set<String> qualifiers = new HashSet<>(parameter.qualifiers());
        for (int steps = 0;
                steps < 16
                        && !macros.contains(type)
                        && typedefs.getOrDefault(type, List.of()).size() == 1;
                steps++) {
            Written meaning = requireNonNull(typedefs.get(type)).getFirst();
            type = meaning.type();
            stars += meaning.indirections();
            qualifiers.addAll(meaning.qualifiers());
        }
        CType resolved = stars > 1 || macros.contains(type) ? CType.UNKNOWN : builtIn(type);
        Passing passing =
                stars == 0 ? Passing.VALUE : !cuda && qualifiers.contains("local") ? Passing.LOCAL : Passing.GLOBAL;
        return new Slot(
                parameter.name(), resolved.name(parameter.type()), passing, resolved, qualifiers.contains("const"));
    }

    private CType builtIn(String written) {
        if (written.matches("(struct|union) \\w+") || (structs.contains(written) && !typedefs.containsKey(written))) {
            return new CType(Scalar.STRUCT, 1, 0, 1);
        }
        Matcher fixed = FIXED_WIDTH.matcher(written);
        String type = fixed.matches()
                ? fixed.group(1)
                        + Map.of("8", "char", "16", "short", "32", "int", "64", "long")
                                .get(fixed.group(2))
                : written.replaceFirst("^size_t$", "ulong")
                        .replaceFirst("^__half", "half")
                        .replaceFirst("^(unsigned|signed)$", "$1 int")
                        .replaceFirst("(short|long) int$", "$1")
                        .replaceFirst("^unsigned ", "u")
                        .replaceFirst("^signed ", "")
                        .replace(" ", "");
        Matcher match = BUILT_IN.matcher(type);
        if (!match.matches() || type.matches("u(half|float|double|void|bool).*")) {
            return CType.UNKNOWN;
        }
        Scalar scalar =
                Scalar.valueOf((match.group(1) + match.group(2).replace("longlong", "long")).toUpperCase(Locale.ROOT));
        return new CType(scalar, match.group(3) == null ? 1 : Integer.parseInt(match.group(3)), 0, 1);
    }
}
