package dev.gatun.cli;

import dev.gatun.Context;
import dev.gatun.bindings.NativeLibrary;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(description = "Prints the library's class path.")
final class ClasspathCommand implements Runnable {
    @Override
    public void run() {
        System.out.println(library());
    }

    static String library() {
        return of(Context.class, NativeLibrary.class);
    }

    static String of(Class<?>... members) {
        return Stream.of(members)
                .map(ClasspathCommand::location)
                .distinct()
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static String location(Class<?> member) {
        try {
            return Path.of(member.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
