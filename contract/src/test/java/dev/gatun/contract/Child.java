package dev.gatun.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Device;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A plain {@code java} process, for what could end a JVM or depends on its environment. */
record Child(int exit, String output) {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    static Child run(Class<?> main, Map<String, String> environment, List<String> options, String... arguments)
            throws Exception {
        return finish(start(main, environment, options, arguments));
    }

    static Child run(Class<?> main, Device device, String... arguments) throws Exception {
        return run(main, Map.of("GATUN_DEVICE", device.id()), List.of(), arguments);
    }

    static Process start(Class<?> main, Map<String, String> environment, List<String> options, String... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(
                JAVA,
                "--enable-native-access=ALL-UNNAMED",
                "-XX:ErrorFile=" + Path.of(System.getProperty("java.io.tmpdir"), "gatun-child-%p.log"),
                "-Dstdout.encoding=UTF-8",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        return builder.start();
    }

    static Child command(String... command) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment()
                .putAll(System.getenv()); // Khronos's loader cuts OCL_ICD_FILENAMES short in the real environment.
        return finish(builder.start());
    }

    static boolean isInstalled(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> new File(folder, program).canExecute());
    }

    static Child finish(Process process) throws Exception {
        Future<String> output = CompletableFuture.supplyAsync(
                () -> process.inputReader().lines().collect(Collectors.joining("\n")), Thread::startVirtualThread);
        if (!process.waitFor(5, TimeUnit.MINUTES)) {
            process.destroyForcibly();
        }
        return new Child(process.waitFor(), output.get());
    }

    /** The output of a child that must have ended well. */
    String succeeded() {
        assertThat(exit).as("exit code after:%n%s", output).isZero();
        return output;
    }
}
