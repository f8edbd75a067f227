package dev.gatun.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One source file, or a piece of source given as a string.
 *
 * @param name what diagnostics call it, and what its includes are relative to
 * @param identity the same for all names of one file
 */
public record Text(String name, String identity, String content) implements Serializable {
    /** The most source that one build takes, includes written in. */
    public static final int LIMIT = 64 << 20;

    public Text {
        if (content.indexOf('\0') >= 0) {
            throw new IllegalArgumentException(name + " holds NUL characters, as UTF-16 files do. Save it as UTF-8.");
        }
        checkSize(name, content.length());
        content = content.substring(content.startsWith("\uFEFF") ? 1 : 0)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
    }

    public static Text read(Path file) {
        try {
            checkSize(file.toString(), Files.size(file));
            return new Text(file.toString(), file.toRealPath().toString(), new String(Files.readAllBytes(file), UTF_8));
        } catch (NoSuchFileException e) {
            throw new UncheckedIOException("There is no source file " + file.toAbsolutePath(), e);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    /** The file of this name in a folder, if there is one. */
    public static Optional<Text> find(String folder, String name) {
        File file = new File(name).isAbsolute() || folder.isEmpty() ? new File(name) : new File(folder, name);
        return file.isFile() ? Optional.of(read(file.toPath())) : Optional.empty();
    }

    /** The path is from the root of the class path, and starts with a slash. */
    public static Optional<Text> resource(Function<String, @Nullable InputStream> open, String path) {
        String name = normalize(path);
        try (InputStream in = open.apply(name)) {
            return in == null
                    ? Optional.empty()
                    : Optional.of(new Text(name, name, new String(in.readNBytes(LIMIT + 1), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the resource " + name, e);
        }
    }

    /** The content of one of Gatun's own resources. */
    public static String own(String path) {
        return resource(Text.class::getResourceAsStream, "/dev/gatun/" + path)
                .orElseThrow()
                .content();
    }

    /** Resolves the dots in a path of slashes. */
    public static String normalize(String path) {
        Deque<String> parts = new ArrayDeque<>();
        for (String part : path.split("/", -1)) {
            if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
                parts.removeLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return (path.startsWith("/") ? "/" : "") + String.join("/", parts);
    }

    /** Ends in a separator, or is empty. */
    public String folder() {
        return name.substring(0, Math.max(name.lastIndexOf('/'), name.lastIndexOf(File.separatorChar)) + 1);
    }

    static void checkSize(String name, long size) {
        if (size > LIMIT) {
            throw new IllegalArgumentException(name + " is above the limit of 64 MiB of source, includes counted in.");
        }
    }
}
