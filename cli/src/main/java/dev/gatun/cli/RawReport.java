package dev.gatun.cli;

import dev.gatun.Backend;
import dev.gatun.Platform;
import dev.gatun.cli.Inventory.DeviceEntry;
import dev.gatun.cli.Inventory.PlatformEntry;
import dev.gatun.opencl.ClPlatformInfo;

/** The line format of {@code clinfo --raw}. CUDA's devices appear under the prefix {@code CUDA}. */
final class RawReport {
    private RawReport() {}

    static String of(Inventory inventory, boolean withCounts) {
        StringBuilder out = new StringBuilder();
        if (withCounts) {
            long count = inventory.platforms().stream()
                    .filter(entry -> entry.platform().backend() == Backend.OPENCL)
                    .count();
            out.append(TextReport.pad("#PLATFORMS", 50)).append(count).append('\n');
        }
        for (PlatformEntry entry : inventory.platforms()) {
            entry.properties().forEach(property -> line(out, "", property.name(), text(property)));
            out.append(withCounts && !entry.properties().isEmpty() ? "\n" : "");
        }
        for (PlatformEntry entry : inventory.platforms()) {
            Platform platform = entry.platform();
            boolean cuda = platform.backend() == Backend.CUDA;
            String suffix =
                    cuda ? "CUDA" : platform.find(ClPlatformInfo.ICD_SUFFIX_KHR).orElse(platform.id());
            if (withCounts) {
                line(out, "[" + suffix + "/*]", cuda ? "CU_PLATFORM_NAME" : "CL_PLATFORM_NAME", platform.name());
                line(
                        out,
                        "[" + suffix + "/*]",
                        "#DEVICES",
                        Integer.toString(platform.devices().size()));
            }
            for (DeviceEntry device : entry.devices()) {
                String prefix = "[" + suffix + "/" + platform.devices().indexOf(device.device()) + "]";
                device.properties().forEach(property -> line(out, prefix, property.name(), text(property)));
                out.append(withCounts ? "\n" : "");
            }
        }
        return out.toString();
    }

    static String list(Inventory inventory) {
        StringBuilder out = new StringBuilder();
        for (PlatformEntry entry : inventory.platforms()) {
            out.append(entry.platform().id().replace("opencl:", "") + ": "
                    + entry.platform().name() + "\n");
            entry.devices()
                    .forEach(device -> out.append(device.device().id().replace("opencl:", "") + ": "
                            + device.device().name() + "\n"));
        }
        return out.toString();
    }

    private static String text(Property property) {
        try {
            return property.text().get();
        } catch (RuntimeException e) {
            return TextReport.failure(e);
        }
    }

    private static void line(StringBuilder out, String prefix, String name, String value) {
        out.append(prefix.isEmpty() ? "  " : TextReport.pad(prefix, 12))
                .append(TextReport.pad(name, 48))
                .append(value)
                .append('\n');
    }
}
