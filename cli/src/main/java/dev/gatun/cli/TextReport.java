package dev.gatun.cli;

import dev.gatun.Device;
import dev.gatun.Flags;
import dev.gatun.Info;
import dev.gatun.Platform;
import dev.gatun.StatusException;
import dev.gatun.cli.Inventory.DeviceEntry;
import dev.gatun.cli.Inventory.PlatformEntry;
import dev.gatun.driver.Sizes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report for people: grouped, aligned and in their units. */
final class TextReport {
    private static final int WIDTH = 120;
    private static final int LABEL = 52;
    private static final Pattern ACRONYMS = Pattern.compile(
            "\\b(id|uuid|luid|pci|pcie|fp|svm|icd|khr|nv|amd|ext|ils?|spirv?|ecc|gpu|cuda|numa|rdma|ipc|dma|mps|tcc|vmm|l[12]|[123]d)\\b");

    private final StringBuilder out = new StringBuilder();
    private final boolean coloured;

    TextReport(boolean coloured) {
        this.coloured = coloured;
    }

    String of(Inventory inventory, boolean listOnly) {
        for (PlatformEntry entry : inventory.platforms()) {
            out.append(styled("1", entry.platform().toString())).append('\n');
            entry.properties().forEach(this::line);
            for (DeviceEntry device : entry.devices()) {
                out.append(listOnly ? "  " : "\n")
                        .append(styled("1;36", device.device().toString()));
                device.twins()
                        .forEach(twin -> out.append(", the same hardware as ").append(twin.id()));
                out.append('\n');
                String group = "";
                for (Property property : device.properties()) {
                    if (!property.group().equals(group)) {
                        group = property.group();
                        out.append("  ").append(styled("33", group)).append('\n');
                    }
                    line(property);
                }
            }
            out.append(listOnly ? "" : "\n");
        }
        if (inventory.platforms().stream().allMatch(entry -> entry.devices().isEmpty())) {
            out.append("There is no device. 'gatun doctor' says why.\n");
        }
        return out.toString();
    }

    private void line(Property property) {
        String label = property.name()
                .replaceFirst("^C[LU]_(DEVICE_ATTRIBUTE_|DEVICE_|PLATFORM_)?", "")
                .replace('_', ' ')
                .toLowerCase(Locale.ROOT);
        label = ACRONYMS.matcher(label)
                .replaceAll(word -> word.group().toUpperCase(Locale.ROOT))
                .replace("opencl c", "OpenCL C");
        out.append("    ").append(pad(Character.toUpperCase(label.charAt(0)) + label.substring(1), LABEL));
        try {
            Object value = property.value().get();
            List<String> items = (value instanceof Collection<?> many ? many.stream() : Stream.of(value))
                    .map(item -> human(item, property.unit()))
                    .collect(Collectors.toCollection(ArrayList::new));
            if (value instanceof Flags<?> flags && flags.unknownBits() != 0) {
                items.add("0x" + Long.toHexString(flags.unknownBits()));
            }
            wrap(items);
        } catch (RuntimeException e) {
            out.append(styled("31", failure(e)));
        }
        out.append('\n');
    }

    private void wrap(List<String> items) {
        int used = 0;
        for (String item : items.isEmpty() ? List.of("none") : items) {
            if (used > 0) {
                boolean fits = 4 + LABEL + used + item.length() + 3 <= WIDTH;
                out.append(fits ? ", " : ",\n" + " ".repeat(4 + LABEL));
                used = fits ? used + 2 : 0;
            }
            out.append(item);
            used += item.length();
        }
    }

    private static String human(Object value, Info.Unit unit) {
        return switch (value) {
            case Boolean yes -> yes ? "yes" : "no";
            case Duration time -> time.toNanos() + " ns";
            case Platform platform -> platform.id();
            case Device device -> device.id();
            case Optional<?> maybe -> maybe.map(present -> human(present, unit)).orElse("none");
            case Number number ->
                switch (unit) {
                    case NONE -> number.toString();
                    case BYTES -> size(number.longValue());
                    case KIBIBYTES -> size(number.longValue() << 10);
                    case BITS -> number + " bits";
                    case KILOHERTZ -> number.longValue() / 1000 + " MHz";
                    case MEGAHERTZ -> number + " MHz";
                    case HEX -> "0x" + Long.toHexString(number.longValue());
                };
            default -> value.toString();
        };
    }

    private static String size(long bytes) {
        return bytes < 1024 ? Sizes.format(bytes) : Sizes.format(bytes) + " (" + bytes + ")";
    }

    static String failure(RuntimeException e) {
        return "<"
                + (e instanceof StatusException status
                        ? status.call() + ": " + status.status()
                        : e.toString().lines().findFirst().orElse(""))
                + ">";
    }

    /** With at least one space. */
    static String pad(String text, int width) {
        return text + " ".repeat(Math.max(1, width - text.length()));
    }

    private String styled(String style, String text) {
        return coloured ? "\033[" + style + "m" + text + "\033[0m" : text;
    }
}
