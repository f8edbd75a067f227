package dev.gatun.contract;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The manual's code blocks. */
final class Docs {
    static final Path ROOT = Path.of(System.getProperty("gatun.root", "."));

    private Docs() {}

    static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("^```" + language + "\\R(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL)
                .matcher(Files.readString(ROOT.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
