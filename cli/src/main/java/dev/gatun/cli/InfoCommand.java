package dev.gatun.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Shows every property of the platforms and devices.")
final class InfoCommand implements Runnable {
    @Option(
            names = {"-l", "--list"},
            description = "List only ids and names.")
    boolean list;

    @Option(names = "--raw", description = "Print C names and values, as clinfo --raw does.")
    boolean raw;

    @Option(names = "--json", description = "Print typed values as JSON.")
    boolean json;

    @Option(
            names = {"-d", "--device"},
            paramLabel = "ID",
            description = "Only this device: cuda:0, opencl:1.0, 1:0, gpu, or part of a name.")
    List<String> devices = new ArrayList<>();

    @Option(
            names = "--prop",
            paramLabel = "NAME",
            description = "Only properties whose C name contains this, in any letter case.")
    List<String> properties = new ArrayList<>();

    @Override
    public void run() {
        List<String> parts = properties.stream()
                .map(part -> part.toUpperCase(Locale.ROOT).replace('-', '_'))
                .toList();
        Inventory inventory = Inventory.of(
                devices.stream().map(Gatun::device).toList(),
                name -> !list && (parts.isEmpty() || parts.stream().anyMatch(name.toUpperCase(Locale.ROOT)::contains)));
        if (json) {
            System.out.writeBytes(JsonReport.of(inventory).getBytes(UTF_8));
        } else if (raw) {
            System.out.print(
                    list ? RawReport.list(inventory) : RawReport.of(inventory, devices.isEmpty() && parts.isEmpty()));
        } else {
            System.out.print(new TextReport(CommandLine.Help.Ansi.AUTO.enabled()).of(inventory, list));
        }
        System.out.flush();
    }
}
