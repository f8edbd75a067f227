package dev.gatun.cli;

import dev.gatun.Device;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import jdk.jshell.tool.JavaShellToolBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Opens JShell with Gatun imported. Also reads piped input.")
final class ShellCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SCRIPT", description = "Files to run first.")
    List<String> scripts = new ArrayList<>();

    @Override
    public Integer call() throws Exception {
        Device.all().forEach(device -> System.out.println("|  " + device));
        if (Device.all().isEmpty()) {
            System.out.println("|  There is no device. 'gatun doctor' says why.");
        }
        Path startup = Files.createTempFile("gatun", ".jsh");
        startup.toFile().deleteOnExit();
        Files.writeString(startup, """
                import dev.gatun.*;
                import dev.gatun.cuda.*;
                import dev.gatun.opencl.*;
                import java.lang.foreign.*;
                import java.time.Duration;
                """);
        // Running snippets in this process keeps its native access, and the drivers that it has started.
        List<String> arguments = new ArrayList<>(List.of(
                "--execution",
                "local",
                "--class-path",
                ClasspathCommand.library(),
                "--startup",
                "DEFAULT",
                "--startup",
                startup.toString()));
        arguments.addAll(scripts);
        return JavaShellToolBuilder.builder().start(arguments.toArray(String[]::new));
    }
}
