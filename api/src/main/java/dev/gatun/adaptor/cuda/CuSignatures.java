package dev.gatun.adaptor.cuda;

import static java.util.Objects.requireNonNull;

import dev.gatun.compile.Declarations;
import dev.gatun.compile.Declarations.Declared;
import dev.gatun.compile.Declarations.Written;
import dev.gatun.compile.Portable;
import dev.gatun.compile.Token;
import dev.gatun.compile.Tokens;
import dev.gatun.driver.CType;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Signature.Shared;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Slot.Passing;
import dev.gatun.driver.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The questions that make NVRTC report one unit's kernels, and the reading of its answers. See {@code probe.cuh}. */
final class CuSignatures {
    private static final Pattern NUMBER = Pattern.compile("Ly(\\d+)E");
    private static final long POINTER = 1 << 20;
    private static final long CONST = 1 << 21;
    private static final long LOCAL = 1 << 22;

    /**
     * A kernel to ask about.
     *
     * @param address an expression for the kernel, and {@code type} one for its type
     * @param written its parameters in the text, if they were found
     */
    record Target(String name, String address, String type, List<Written> written) {
        String question() {
            return "&gatun_answer<gatun_parameters<" + type + ">>";
        }
    }

    private final Unit unit;
    private final Tokens tokens;
    private final Map<String, List<Declared>> definitions;

    CuSignatures(Unit unit) {
        this.unit = unit;
        this.tokens = new Tokens(unit.written());
        this.definitions = Declarations.kernels(tokens, !unit.translated()).stream()
                .filter(kernel -> !kernel.inMacro() && kernel.body() >= 0)
                .collect(Collectors.groupingBy(Declared::name, LinkedHashMap::new, Collectors.toList()));
    }

    /** The template instantiations that the user asked for. */
    List<Target> instantiations() {
        return unit.instantiations().stream().map(this::named).toList();
    }

    /** Those, and the kernels that the text seems to define. */
    List<Target> guess() {
        List<Target> targets = new ArrayList<>(instantiations());
        definitions.forEach((name, all) -> {
            if (all.stream().noneMatch(Declared::template)) {
                List<Target> overloads = all.stream().map(this::overload).toList();
                // Both branches of an #if may define one and the same kernel.
                targets.addAll(
                        unit.translated()
                                        || overloads.stream()
                                                        .map(Target::name)
                                                        .distinct()
                                                        .count()
                                                == 1
                                ? List.of(named(name))
                                : overloads);
            }
        });
        return targets;
    }

    /** The entries that a bare name picks out: no template, and no overload. */
    List<Target> addressable(List<Ptx.Entry> entries) {
        Map<String, Boolean> unique = new LinkedHashMap<>();
        for (Ptx.Entry entry : entries) {
            Symbols.Name name = Symbols.nameOf(entry.symbol());
            unique.merge(name.name(), !name.template(), (first, second) -> false);
        }
        unique.values().removeIf(isUnique -> !isUnique);
        return unique.keySet().stream()
                .map(name -> named(unit.translated() ? Portable.openClName(name) : name))
                .toList();
    }

    /** The guessed overloads that several of these entries are named after. */
    List<Target> overloadsAmong(List<Ptx.Entry> entries) {
        List<String> names = entries.stream()
                .map(entry -> Symbols.nameOf(entry.symbol()).name() + "(")
                .toList();
        return guess().stream()
                .filter(target ->
                        names.stream().filter(target.name()::startsWith).count() > 1)
                .toList();
    }

    private Target named(String name) {
        String address = unit.translated() ? Portable.cudaName(name) : name;
        List<Declared> found = definitions.getOrDefault(name.replaceFirst("<.*", ""), List.of());
        return new Target(
                name,
                address,
                "decltype(" + address + ")",
                found.isEmpty() ? List.of() : found.getLast().parameters());
    }

    /** An overload goes by its name and its parameter types, such as {@code scale(float*, int)}. */
    private Target overload(Declared kernel) {
        String parameters = tokens.range(kernel.open(), tokens.closing(kernel.open())).stream()
                .map(Token::text)
                .collect(Collectors.joining(" ", "", ")"));
        String name = kernel.parameters().stream()
                .map(parameter -> parameter.type() + "*".repeat(parameter.indirections()))
                .collect(Collectors.joining(", ", kernel.name() + "(", ")"));
        return new Target(
                name,
                "static_cast<void (*) " + parameters + ">(" + kernel.name() + ")",
                "void " + parameters,
                kernel.parameters());
    }

    /** By symbol. Whether a kernel needs dynamic shared memory is settled later, from the final PTX. */
    Map<String, Signature> read(List<Target> targets, Map<String, String> lowered) {
        Map<String, Signature> signatures = new HashMap<>();
        for (Target target : targets) {
            long[] codes = numbers(requireNonNull(lowered.get(target.question())));
            List<Slot> slots = new ArrayList<>();
            for (int i = 0; i < codes.length; i++) {
                slots.add(slot(
                        i,
                        codes[i],
                        target.written().size() == codes.length
                                ? target.written().get(i)
                                : null));
            }
            String symbol = requireNonNull(lowered.get(target.address()));
            signatures.put(
                    symbol,
                    new Signature(
                            expanded(target.name(), symbol),
                            symbol,
                            slots,
                            unit.translated() ? Shared.NEVER : Shared.OPTIONAL));
        }
        return signatures;
    }

    /** Where the text names a kernel through a macro, it goes by what that expands to. */
    private static String expanded(String written, String symbol) {
        String base = written.replaceFirst("\\(.*", "");
        String compiled = Portable.openClName(Symbols.nameOf(symbol).name());
        return written.endsWith(">") || base.replaceFirst(".*::", "").equals(compiled.replaceFirst(".*::", ""))
                ? written
                : compiled + written.substring(base.length());
    }

    static long[] numbers(String answer) {
        return NUMBER.matcher(answer)
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .toArray();
    }

    private static Slot slot(int index, long code, @Nullable Written written) {
        CType type = CType.decode(code);
        // To the compiler these are plain integers; only the text tells them apart.
        if (written != null && written.indirections() == 0 && written.type().matches("cuda(Texture|Surface)Object_t")) {
            return new Slot(
                    written.name(),
                    written.type(),
                    Passing.OBJECT,
                    type,
                    written.type().contains("Texture"));
        }
        return new Slot(
                written == null || written.name().isEmpty() ? "arg" + (index + 1) : written.name(),
                type.name(
                        written == null
                                ? "struct"
                                : written.type() + "*".repeat(Math.max(0, written.indirections() - 1))),
                (code & LOCAL) != 0 ? Passing.LOCAL : (code & POINTER) != 0 ? Passing.GLOBAL : Passing.VALUE,
                type,
                (code & CONST) != 0);
    }

    /** The described signature if there is one, and otherwise all that a binary tells. */
    static Signature of(Ptx.Entry entry, @Nullable Signature described) {
        Shared shared = entry.usesDynamicShared() ? Shared.REQUIRED : Shared.OPTIONAL;
        if (described != null) {
            return described.shared() == Shared.NEVER
                    ? described
                    : new Signature(described.name(), entry.symbol(), described.slots(), shared);
        }
        List<Slot> slots = new ArrayList<>();
        entry.parameterSizes().forEach(size -> slots.add(Slot.sized(slots.size(), size)));
        return new Signature(entry.symbol(), entry.symbol(), slots, shared);
    }

    /** For kernels from a binary: a C++ kernel goes by its source name where that is unique. */
    static List<Signature> ofBinary(List<Ptx.Entry> entries) {
        Map<String, Long> uses =
                entries.stream().collect(Collectors.groupingBy(CuSignatures::sourceName, Collectors.counting()));
        return entries.stream()
                .map(entry -> {
                    Signature sized = of(entry, null);
                    String name = uses.getOrDefault(sourceName(entry), 0L) == 1 ? sourceName(entry) : entry.symbol();
                    return new Signature(name, entry.symbol(), sized.slots(), sized.shared());
                })
                .toList();
    }

    private static String sourceName(Ptx.Entry entry) {
        return Portable.openClName(Symbols.nameOf(entry.symbol()).name());
    }
}
