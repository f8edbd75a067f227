package dev.gatun.compile;

import dev.gatun.driver.Unit;
import java.io.File;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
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
        List<String> options)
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

    public static Recipe of(Text main, boolean cuda) {
        return new Recipe(main, cuda, Map.of(), Map.of(), List.of(), Map.of(), List.of());
    }

    /** Reads the includes now, through a lookup by folder and name. */
    public Recipe including(BiFunction<String, String, Optional<Text>> lookup) {
        Map<List<String>, Text> found = new HashMap<>();
        Includes _ = new Includes(
                main,
                (spelling, from) -> Optional.ofNullable(found.computeIfAbsent(
                        List.of(from.identity(), spelling),
                        key -> lookup.apply(from.folder(), spelling)
                                .or(() -> lookup.apply(main.folder(), spelling))
                                .orElse(null))));
        return new Recipe(main, cuda, Map.copyOf(found), headers, folders, macros, options);
    }

    public Recipe withFolder(String folder) {
        return new Recipe(main, cuda, files, headers, plus(folders, folder), macros, options);
    }

    public Recipe withHeader(String name, String text) {
        String key = Text.normalize(name);
        return new Recipe(
                main, cuda, files, plus(headers, key, new Text(key, "header " + key, text)), folders, macros, options);
    }

    public Recipe withMacro(String name, Object value) {
        Macros.check(name, value);
        return new Recipe(main, cuda, files, headers, folders, plus(macros, name, value), options);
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
                recipe = new Recipe(
                        main, cuda, files, headers, recipe.folders, recipe.macros, plus(recipe.options, option));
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

    public Unit unit(boolean forCuda) {
        Includes includes = new Includes(main, this::find);
        StringBuilder written = new StringBuilder();
        macros.forEach((name, value) -> written.append(Macros.line(name, value, cuda)));
        String text = Includes.lineMark(1, "defines") + written + includes.text();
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
                        && options.stream().noneMatch(option -> option.matches("-(-pre-)?include.*")));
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
