package dev.gatun.adaptor.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.bindings.NativeLibrary;
import dev.gatun.driver.NativeContext;
import dev.gatun.order.Waits;
import dev.gatun.signal.DriverThreads;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Loads SPIR-V in another JVM. Intel's CPU runtime calls {@code exit} or spins on a module that it cannot read,
 * even on a sound one with an extension that it does not know.
 */
final class ClTrial {
    private static final String SURVIVED = "gatun-trial-survived";

    private ClTrial() {}

    /** Throws unless that process lives. Not for a driver thread, whose filter a child inherits. */
    static void pass(String deviceId, byte[] module) {
        long seconds = 30L + module.length / 1024;
        String output = run(deviceId.split("/", 2)[0], module, seconds);
        if (!output.contains(SURVIVED)) {
            throw new IllegalArgumentException(
                    "A process that tried this SPIR-V on " + deviceId + " ended, or was ended after " + seconds
                            + " s, with " + output.strip() + "\nloadRaw makes no such trial.");
        }
    }

    private static String run(String deviceId, byte[] module, long seconds) {
        ProcessBuilder child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:+SuppressFatalErrorMessage",
                        "-XX:-CreateCoredumpOnCrash",
                        "-cp",
                        classPath(),
                        ClTrial.class.getName(),
                        deviceId)
                .redirectErrorStream(true);
        child.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        NativeLibrary library = NativeLibrary.OPENCL;
        library.path().ifPresent(path -> child.environment().put(library.overrideVariable(), path.toString()));
        try {
            Path log = Files.createTempFile("gatun-trial", ".log");
            try {
                int code = finish(child.redirectOutput(log.toFile()).start(), module, seconds);
                return "exit code " + code + ". " + new String(Files.readAllBytes(log), UTF_8);
            } finally {
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start a JVM to try this module in. loadRaw needs none.", e);
        }
    }

    private static int finish(Process process, byte[] module, long seconds) {
        long start = System.nanoTime();
        try (OutputStream input = process.getOutputStream()) {
            input.write(module);
        } catch (IOException ended) {
            // Its output says why.
        }
        Waits.until(() -> !process.isAlive() || TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) >= seconds);
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            Waits.until(() -> !process.isAlive());
        }
        return process.exitValue();
    }

    private static String classPath() {
        return Stream.of(ClTrial.class, NativeLibrary.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .filter(place -> place.getProtocol().equals("file"))
                .map(place -> Path.of(URI.create(place.toString())).toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    public static void main(String[] arguments) throws IOException {
        ProcessHandle.current().parent().ifPresent(parent -> {
            var unused = parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1));
        });
        byte[] module = System.in.readAllBytes();
        NativeContext context = new ClDriver()
                .discover().platforms().stream()
                        .flatMap(platform -> platform.devices().stream())
                        .filter(device -> device.traits().id().equals(arguments[0]))
                        .findFirst()
                        .orElseThrow()
                        .open();
        try {
            DriverThreads.call(() -> context.loadRaw(module));
        } catch (RuntimeException refused) {
            // The real load throws the same.
        }
        System.out.println(SURVIVED);
        Runtime.getRuntime().halt(0);
    }
}
