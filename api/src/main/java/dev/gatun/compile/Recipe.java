package dev.gatun.compile;

import dev.gatun.driver.Unit;
import dev.gatun.struct.Declarer;
import java.io.File;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a source is made of, and how that becomes one {@link Unit}.
 *
 * @param files the includes that were found when the source was made, by including file and spelling
 * @param headers those given as strings, by name
 * @param folders where includes are looked for at build time
 */
public record Recipe(
        Text main,
        boolean cuda,
        Map<List<String>, Text> files,
        Map<String, Text> headers,
        List<String> folders,
        Map<String, Object> macros,
        Settings settings)
        implements Serializable {

    /** How OpenCL's options read on CUDA. Those that only permit an optimization need no counterpart. */
    private static final Map<String, List<String>> CUDA_OPTIONS = Map.of(
            "-cl-fast-relaxed-math", List.of("--use_fast_math"),
            "-cl-denorms-are-zero", List.of("--ftz=true"),
            "-cl-std=CL1.2", List.of(),
            "-cl-mad-enable", List.of(),
            "-cl-no-signed-zeros", List.of(),
            "-cl-finite-math-only", List.of(),
            "-cl-unsafe-math-optimizations", List.of(),
            "-cl-fp32-correctly-rounded-divide-sqrt", List.of());

    private static volatile Function<Object, Recipe> opener = source -> {
        throw new IllegalStateException();
    };

    /** What goes to the compiler beside the text. The declared types become text only once the backend is known. */
    public record Settings(List<String> options, boolean debug, List<String> instantiations, List<Class<?>> declared)
            implements Serializable {}

    /** Lets the backend packages see into a {@code Source}, which this package cannot name. */
    public static void openWith(Function<Object, Recipe> sourceOpener) {
        opener = sourceOpener;
    }

    public static Recipe behind(Object source) {
        return opener.apply(source);
    }

    public static Recipe of(Text main, boolean cuda) {
        return new Recipe(
                main,
                cuda,
                Map.of(),
                Map.of(),
                List.of(),
                Map.of(),
                new Settings(List.of(), false, List.of(), List.of()));
    }

    /** Reads the includes now, through a lookup by folder and name. */
    public Recipe including(BiFunction<String, String, Optional<Text>> lookup) {
        Map<List<String>, Text> found = new HashMap<>();
        Includes _ = new Includes(
                main,
                Set.of(),
                (spelling, from) -> Optional.ofNullable(found.computeIfAbsent(
                        List.of(from.identity(), spelling),
                        key -> lookup.apply(from.folder(), spelling)
                                .or(() -> lookup.apply(main.folder(), spelling))
                                .orElse(null))));
        return new Recipe(main, cuda, Map.copyOf(found), headers, folders, macros, settings);
    }

    public Recipe withFolder(String folder) {
        return new Recipe(main, cuda, files, headers, plus(folders, folder), macros, settings);
    }

    public Recipe withHeader(String name, String text) {
        String key = Text.normalize(name);
        return new Recipe(
                main, cuda, files, plus(headers, key, new Text(key, "header " + key, text)), folders, macros, settings);
    }

    public Recipe withMacro(String name, Object value) {
        Macros.check(name, value);
        return new Recipe(main, cuda, files, headers, folders, plus(macros, name, value), settings);
    }

    /** Keeps {@code -I} and {@code -D} for itself, since drivers split and unquote option strings each in its own way. */
    public Recipe withOptions(List<String> added) {
        Recipe recipe = this;
        for (Iterator<String> rest = added.iterator(); rest.hasNext(); ) {
            String option = rest.next();
            Matcher own = Pattern.compile("(-I|-D|--include-path=|--define-macro=) *(.*)", Pattern.DOTALL)
                    .matcher(option);
            if (own.matches() ? option.matches("(?s).*\\s-(D|I|cl-).*") : !option.matches("[^\\s\"'\\x00]+")) {
                throw new IllegalArgumentException(
                        "Give each option as an argument of its own, without quotes. Got: " + option);
            }
            if (!own.matches()) {
                recipe = recipe.with(new Settings(
                        plus(recipe.settings.options, option),
                        settings.debug,
                        settings.instantiations,
                        settings.declared));
                continue;
            }
            if (own.group(2).isEmpty() && !rest.hasNext()) {
                throw new IllegalArgumentException("The option " + option + " needs a value.");
            }
            String value = own.group(2).isEmpty() ? rest.next() : own.group(2);
            String[] macro = value.split("=", 2);
            recipe = option.startsWith("-I") || option.startsWith("--include")
                    ? recipe.withFolder(value)
                    : recipe.withMacro(macro[0], macro.length == 1 ? "1" : macro[1]);
        }
        return recipe;
    }

    public Recipe withDebug(boolean debug) {
        return with(new Settings(settings.options, debug, settings.instantiations, settings.declared));
    }

    public Recipe withInstantiation(String kernel) {
        return with(new Settings(
                settings.options, settings.debug, plus(settings.instantiations, kernel), settings.declared));
    }

    public Recipe withDeclared(Class<?> type) {
        return with(
                new Settings(settings.options, settings.debug, settings.instantiations, plus(settings.declared, type)));
    }

    private Recipe with(Settings changed) {
        return new Recipe(main, cuda, files, headers, folders, macros, changed);
    }

    public Declarer declarations(boolean forCuda) {
        return new Declarer(settings.declared, cuda, forCuda);
    }

    /** The units of one program. */
    public static List<Unit> units(List<Recipe> recipes, boolean forCuda) {
        if (recipes.stream().map(recipe -> recipe.settings.debug).distinct().count() != 1) {
            throw new IllegalArgumentException("A program needs one or more sources, all with the same profile.");
        }
        return recipes.stream().map(recipe -> recipe.unit(forCuda)).toList();
    }

    public Unit unit(boolean forCuda) {
        if (cuda && !forCuda) {
            throw new UnsupportedOperationException(main.name()
                    + " is CUDA C++, which an OpenCL device cannot run. Use a CUDA device, or Source.opencl.");
        }
        List<String> options = settings.options;
        Includes includes = new Includes(main, macros.keySet(), this::find);
        StringBuilder written = new StringBuilder();
        macros.forEach((name, value) -> written.append(Macros.line(name, value, cuda)));
        String declarations = settings.declared.isEmpty()
                ? ""
                : Includes.lineMark(1, "declarations") + declarations(forCuda).text();
        String text = declarations + Includes.lineMark(1, "defines") + written + includes.text();
        boolean translated = forCuda && !cuda;
        return new Unit(
                main.name(),
                translated ? Portable.translate(text) : text,
                text,
                translated,
                translated
                        ? options.stream()
                                .flatMap(option -> CUDA_OPTIONS.getOrDefault(option, List.of(option)).stream())
                                .toList()
                        : options,
                folders,
                includes.isSelfContained()
                        && options.stream().noneMatch(option -> option.matches("-(-pre-)?include.*")),
                settings.debug,
                settings.instantiations);
    }

    private Optional<Text> find(String spelling, Text from) {
        Optional<Text> found = Optional.ofNullable(headers.get(Text.normalize(from.folder() + spelling)))
                .or(() -> Optional.ofNullable(headers.get(Text.normalize(spelling))))
                .or(() -> Optional.ofNullable(files.get(List.of(from.identity(), spelling))));
        if (found.isEmpty() && new File(from.identity()).isFile()) {
            found = Text.find(from.folder(), spelling);
        }
        for (int i = 0; i < folders.size() && found.isEmpty(); i++) {
            found = Text.find(folders.get(i), spelling);
        }
        return found.or(() -> new File(spelling).isAbsolute() ? Text.find("", spelling) : Optional.empty());
    }

    private static <T> List<T> plus(List<T> list, T added) {
        return Stream.concat(list.stream(), Stream.of(added)).toList();
    }

    private static <V> Map<String, V> plus(Map<String, V> map, String key, V value) {
        Map<String, V> copy = new TreeMap<>(map);
        copy.put(key, value);
        return Collections.unmodifiableMap(copy);
    }
}
