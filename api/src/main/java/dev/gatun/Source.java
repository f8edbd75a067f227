package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.compile.Recipe;
import dev.gatun.compile.Text;
import java.io.InputStream;
import java.io.Serial;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Kernel source with its macros, headers and options. Immutable and serializable: files, and the files they include,
 * are read when the source is made, as UTF-8.
 */
public final class Source implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    static {
        Recipe.openWith(source -> ((Source) source).recipe);
    }

    final Recipe recipe;

    private Source(Recipe recipe) {
        this.recipe = recipe;
    }

    /** OpenCL C. If it keeps to the portable subset, it runs on CUDA devices too. */
    public static Source opencl(String text) {
        return new Source(Recipe.of(new Text("source.cl", "", text), false));
    }

    /** CUDA C++. */
    public static Source cuda(String text) {
        return new Source(Recipe.of(new Text("source.cu", "", text), true));
    }

    /**
     * A {@code .cl} or {@code .cu} file. Includes resolve beside the including file, then beside this one.
     *
     * @throws java.io.UncheckedIOException if it cannot be read
     */
    public static Source file(Path path) {
        boolean cuda = isCuda(path.toString());
        Text main = Text.read(path);
        String folder = path.toAbsolutePath().resolveSibling(".").normalize().toString();
        return new Source(Recipe.of(main, cuda).including(Text::find).withFolder(folder));
    }

    public static Source file(String path) {
        return file(Path.of(path));
    }

    /** A {@code .cl} or {@code .cu} resource, named as for {@link Class#getResource}. Includes resolve beside it. */
    public static Source resource(Class<?> anchor, String name) {
        return resource(anchor, name, anchor::getResourceAsStream);
    }

    static Source resource(Class<?> anchor, String name, Function<String, @Nullable InputStream> open) {
        boolean cuda = isCuda(name);
        String path =
                name.startsWith("/") ? name : "/" + anchor.getPackageName().replace('.', '/') + "/" + name;
        Text main = Text.resource(open, path)
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no resource " + Text.normalize(path) + " beside " + anchor.getName()
                                + (anchor.getModule().isNamed() ? ", or its package is not open to dev.gatun." : ".")));
        return new Source(
                Recipe.of(main, cuda).including((folder, included) -> Text.resource(open, folder + included)));
    }

    static boolean isCuda(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (!lower.endsWith(".cl") && !lower.endsWith(".cu")) {
            throw new IllegalArgumentException(
                    "Cannot tell the language of " + name + ": expected .cl or .cu at the end.");
        }
        return lower.endsWith(".cu");
    }

    /**
     * Adds a macro. A number or boolean arrives bit for bit with its Java type; a string is one line of code, such as a
     * type's name.
     */
    public Source define(String name, Object value) {
        return new Source(recipe.withMacro(name, value));
    }

    /** Adds a file that {@code #include "name"} finds before any on disk. */
    public Source header(String name, String text) {
        return new Source(recipe.withHeader(name, text));
    }

    /** Adds compiler options, one to an argument. {@code -I} and {@code -D} work alike on both backends. */
    public Source options(String... options) {
        return new Source(recipe.withOptions(List.of(options)));
    }

    /**
     * Puts C declarations of records, enums and sealed interfaces, and of the types in them, before the text.
     *
     * @throws IllegalArgumentException naming a component that a device cannot hold, or a name that is a C keyword
     */
    public Source declaring(Class<?>... types) {
        Recipe declaring = recipe;
        for (Class<?> type : types) {
            declaring = declaring.withDeclared(type);
        }
        declaring.declarations(recipe.cuda());
        return new Source(declaring);
    }

    public Source profile(Profile profile) {
        return new Source(recipe.withDebug(requireNonNull(profile, "profile") == Profile.DEBUG));
    }

    /** Also builds these CUDA template kernels, such as {@code "reduce<float, 256>"}. */
    public Source instantiating(String... kernels) {
        if (!recipe.cuda()) {
            throw new UnsupportedOperationException(name() + " is OpenCL C, which has no templates.");
        }
        Recipe instantiating = recipe;
        for (String kernel : kernels) {
            instantiating = instantiating.withInstantiation(kernel);
        }
        return new Source(instantiating);
    }

    /** The backend whose language this is. */
    public Backend language() {
        return recipe.cuda() ? Backend.CUDA : Backend.OPENCL;
    }

    /** What diagnostics call the main file. */
    public String name() {
        return recipe.main().name();
    }

    /** The text that a backend's compiler gets: macros and includes written in, and translated if need be. */
    public String textFor(Backend backend) {
        return recipe.unit(backend == Backend.CUDA).text();
    }

    @Override
    @SuppressWarnings("exports") // users compile without JSpecify
    public boolean equals(@Nullable Object other) {
        return other instanceof Source source && recipe.equals(source.recipe);
    }

    @Override
    public int hashCode() {
        return recipe.hashCode();
    }

    @Override
    public String toString() {
        return "Source[" + name() + ", " + recipe.main().content().lines().count() + " lines of " + language()
                + (recipe.macros().isEmpty() ? "" : ", " + recipe.macros()) + "]";
    }
}
