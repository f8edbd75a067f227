package dev.gatun.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Runs a single-file Java program with Gatun on its class path. Exits as the program does.")
final class RunCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE.java")
    Path file = Path.of("");

    @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "For the program.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--trace",
            paramLabel = "OUT.json",
            description = "Write a timeline of the device's work, for Perfetto.")
    @Nullable
    Path trace;

    private final List<String> javaOptions = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (trace == null) {
            return run();
        }
        if (!Files.isDirectory(trace.toAbsolutePath().resolveSibling(".")) || Files.isDirectory(trace)) {
            throw new IllegalArgumentException(
                    "Cannot write the trace to " + trace + ": expected a file in a folder that exists.");
        }
        if (trace.toString().endsWith(".java")) {
            throw new IllegalArgumentException(
                    "--trace needs the file to write, such as out.json, got the source " + trace + ".");
        }
        Path recording = Files.createTempFile("gatun-trace", ".jfr");
        try {
            javaOptions.addAll(TraceFile.javaOptions(recording));
            Instant start = Instant.now();
            int exit = run();
            if (Files.size(recording) > 0) {
                TraceFile.write(recording, start, trace);
            } else {
                System.err.println("gatun: there is no trace, as the program did not start or did not end in order.");
            }
            return exit;
        } finally {
            Files.deleteIfExists(recording);
        }
    }

    private int run() throws IOException, InterruptedException {
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException("There is no file " + file.toAbsolutePath() + ".");
        }
        Path folder = file.toAbsolutePath().resolveSibling(".").normalize();
        String text = new String(Files.readAllBytes(file), UTF_8);
        Matcher declared =
                Pattern.compile("^\\W?package +([\\w.]+);", Pattern.MULTILINE).matcher(text);
        String inPackage = declared.find() ? declared.group(1) + "." : "";
        Path root = folder.resolve(inPackage.replaceAll("\\w+\\.", "../")).normalize();
        String classPath = String.join(File.pathSeparator, ClasspathCommand.library(), root.toString());
        if (!text.matches("(?s).*@(dev\\.gatun\\.)?Kernels\\b.*")) {
            return java(classPath, file.toString());
        }
        // The java launcher runs no annotation processor, so such a program is compiled first.
        Path classes = Files.createTempDirectory("gatun-run");
        try {
            String[] javac = {
                "-encoding",
                "UTF-8",
                "-cp",
                classPath,
                "-processorpath",
                ClasspathCommand.processor(),
                "-implicit:class",
                "-d",
                classes.toString(),
                file.toString()
            };
            if (ToolProvider.getSystemJavaCompiler().run(null, null, null, javac) != 0) {
                return Gatun.FAILED;
            }
            for (File beside : requireNonNull(folder.toFile()
                    .listFiles((parent, name) ->
                            name.matches(".*\\.(cl|cu|cuh|h)")))) { // The folders need not match the package.
                Files.copy(
                        beside.toPath(),
                        classes.resolve(inPackage.replace('.', '/')).resolve(beside.getName()));
            }
            return java(classes + File.pathSeparator + classPath, inPackage + mainClass());
        } finally {
            try (Stream<Path> made = Files.walk(classes)) {
                made.sorted(Comparator.reverseOrder())
                        .forEach(path -> path.toFile().delete());
            }
        }
    }

    /** As with the java launcher: the first class if it has a main method, or else the one named after the file. */
    private String mainClass() throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            JavacTask task = (JavacTask)
                    compiler.getTask(null, files, null, List.of("-proc:none"), null, files.getJavaFileObjects(file));
            return task.parse().iterator().next().getTypeDecls().stream()
                    .filter(ClassTree.class::isInstance)
                    .map(ClassTree.class::cast)
                    .limit(1)
                    .filter(type -> type.getMembers().stream()
                            .anyMatch(member -> member instanceof MethodTree method
                                    && method.getName().contentEquals("main")))
                    .map(type -> type.getSimpleName().toString())
                    .findFirst()
                    .orElse(file.toFile().getName().replace(".java", ""));
        }
    }

    private int java(String classPath, String main) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                classPath,
                main));
        command.addAll(1, javaOptions);
        command.addAll(arguments);
        Process program = new ProcessBuilder(command).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(program::destroy));
        return program.waitFor();
    }
}
