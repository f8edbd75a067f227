package dev.gatun.cli;

import dev.gatun.Device;
import dev.gatun.GatunException;
import java.io.Serial;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

@Command(
        name = "gatun",
        description = "Lists, checks and explores OpenCL and CUDA devices.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Gatun.VersionProvider.class,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:success", "1:a check, build or driver call failed", "2:wrong usage", "3:no such device"})
final class Gatun {
    static final int FAILED = 1;
    static final int NO_DEVICE = 3;

    private Gatun() {}

    static int execute(String[] arguments) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("info", InfoCommand::new);
        commands.put("check", CheckCommand::new);
        commands.put("doctor", DoctorCommand::new);
        commands.put("shell", ShellCommand::new);
        commands.put("run", RunCommand::new);
        commands.put("compile", CompileCommand::new);
        commands.put("bench", BenchCommand::new);
        commands.put("classpath", ClasspathCommand::new);
        commands.put("completion", AutoComplete.GenerateCompletion::new);
        if (arguments.length > 0 && commands.containsKey(arguments[0]) && !arguments[0].equals("completion")) {
            commands.keySet().retainAll(Set.of(arguments[0])); // Describing the others would slow the start.
        }
        // picocli would otherwise load java.sql and java.time for converters that no option needs.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        CommandLine line = new CommandLine(new Gatun());
        commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
        line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Gatun::report);
        CommandLine run = line.getSubcommands().get("run");
        if (run != null) {
            run.setStopAtPositional(true);
        }
        return line.execute(arguments);
    }

    /** Ours and clinfo's {@code platform:device}, or the best one. */
    static Device device(@Nullable String selector) {
        try {
            return selector == null
                    ? Device.best()
                    : Device.select(selector.replaceFirst("^(\\d+):(\\d+)$", "opencl:$1.$2"));
        } catch (IllegalArgumentException | GatunException e) {
            throw new NoDevice(e);
        }
    }

    private static int report(Exception failure, CommandLine line, CommandLine.ParseResult parsed) throws Exception {
        if (!(failure instanceof GatunException
                || failure instanceof NoDevice
                || failure instanceof IllegalArgumentException
                || failure instanceof UnsupportedOperationException
                || failure instanceof UncheckedIOException)) {
            throw failure;
        }
        line.getErr().println("gatun: " + failure.getMessage());
        return failure instanceof NoDevice
                ? NO_DEVICE
                : failure instanceof IllegalArgumentException ? CommandLine.ExitCode.USAGE : FAILED;
    }

    private static final class NoDevice extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1;

        NoDevice(RuntimeException cause) {
            super(cause.getMessage(), cause);
        }
    }

    static final class VersionProvider implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version =
                    Objects.requireNonNullElse(Gatun.class.getPackage().getImplementationVersion(), "(not packaged)");
            return new String[] {"gatun " + version + " on Java " + Runtime.version()};
        }
    }
}
