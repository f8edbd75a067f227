package dev.gatun.cli;

import dev.gatun.Context;
import dev.gatun.bindings.NativeLibrary;
import dev.gatun.processor.KernelsProcessor;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Prints the library's class path.")
final class ClasspathCommand implements Runnable {
    @Option(names = "--processor", description = "Print the path of the @Kernels processor instead.")
    boolean processor;

    @Override
    public void run() {
        System.out.println(processor ? processor() : library());
    }

    static String processor() {
        return of(KernelsProcessor.class, com.palantir.javapoet.JavaFile.class, Context.class, NativeLibrary.class);
    }

    static String library() {
        return of(Context.class, NativeLibrary.class);
    }

    private static String of(Class<?>... members) {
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
