package dev.gatun.processor;

import com.sun.source.util.Trees;
import dev.gatun.compile.Recipe;
import dev.gatun.compile.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Finds kernel files and their includes beside an interface, on any of javac's paths. */
record FileFinder(ProcessingEnvironment environment, TypeElement anchor) {
    KernelFile read(String name) {
        String path = name.startsWith("/") ? name : "/" + folder() + name;
        Text main = find("", path)
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no " + Text.normalize(path).substring(1)
                                + " on the source or class path. With Maven, it belongs in src/main/resources."));
        return new KernelFile(
                Recipe.of(main, KernelFile.isCuda(name)).including(this::find).unit(KernelFile.isCuda(name)));
    }

    private String folder() {
        String inPackage = environment
                .getElementUtils()
                .getPackageOf(anchor)
                .getQualifiedName()
                .toString();
        return inPackage.isEmpty() ? "" : inPackage.replace('.', '/') + "/";
    }

    private Optional<Text> find(String folder, String name) {
        return Text.resource(this::open, folder + name);
    }

    private @Nullable InputStream open(String path) {
        for (StandardLocation location :
                List.of(StandardLocation.SOURCE_PATH, StandardLocation.CLASS_OUTPUT, StandardLocation.CLASS_PATH)) {
            try {
                return environment
                        .getFiler()
                        .getResource(location, "", path.substring(1))
                        .openInputStream();
            } catch (IOException | RuntimeException notThere) {
                // javac throws all sorts for a path that is not set.
            }
        }
        try {
            Path source = Path.of(Trees.instance(environment)
                    .getPath(anchor)
                    .getCompilationUnit()
                    .getSourceFile()
                    .toUri());
            return Files.newInputStream(
                    source.resolveSibling(Path.of("/" + folder()).relativize(Path.of(path))));
        } catch (IOException | RuntimeException notBesideTheSource) {
            return null;
        }
    }
}
