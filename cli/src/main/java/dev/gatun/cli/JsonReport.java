package dev.gatun.cli;

import com.google.gson.GsonBuilder;
import dev.gatun.Device;
import dev.gatun.Flags;
import dev.gatun.Platform;
import dev.gatun.cli.Inventory.DeviceEntry;
import dev.gatun.cli.Inventory.PlatformEntry;
import dev.gatun.opencl.NameVersion;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The report for programs. docs/tool.md gives its shape. */
final class JsonReport {
    private JsonReport() {}

    static String of(Inventory inventory) {
        Map<String, Object> root = new LinkedHashMap<>();
        root.put(
                "platforms",
                inventory.platforms().stream().map(JsonReport::platform).toList());
        root.put("problems", inventory.problems());
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .serializeNulls()
                        .create()
                        .toJson(root) + "\n";
    }

    private static Map<String, Object> platform(PlatformEntry entry) {
        Map<String, Object> json =
                describe(entry.platform().id(), entry.platform().name(), entry.properties());
        json.put("backend", entry.platform().backend().name());
        json.put("devices", entry.devices().stream().map(JsonReport::device).toList());
        return json;
    }

    private static Map<String, Object> device(DeviceEntry entry) {
        Map<String, Object> json = describe(entry.device().id(), entry.device().name(), entry.properties());
        json.put("sameHardwareAs", entry.twins().stream().map(Device::id).toList());
        return json;
    }

    private static Map<String, Object> describe(String id, String name, List<Property> properties) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        Map<String, String> errors = new LinkedHashMap<>();
        for (Property property : properties) {
            try {
                values.put(property.name(), plain(property.value().get()));
            } catch (RuntimeException e) {
                errors.put(property.name(), String.valueOf(e.getMessage()));
            }
        }
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("id", id);
        json.put("name", name);
        json.put("properties", values);
        json.put("errors", errors);
        return json;
    }

    private static @Nullable Object plain(Object value) {
        return switch (value) {
            case Number _, Boolean _ -> value;
            case Duration time -> time.toNanos();
            case Platform platform -> platform.id();
            case Device device -> device.id();
            case Optional<?> maybe -> maybe.isEmpty() ? null : plain(maybe.get());
            case NameVersion named ->
                new TreeMap<>(
                        Map.of("name", named.name(), "version", named.version().toString()));
            case Collection<?> many -> {
                List<@Nullable Object> items = new ArrayList<>();
                many.forEach(item -> items.add(plain(item)));
                if (many instanceof Flags<?> flags && flags.unknownBits() != 0) {
                    items.add(flags.unknownBits());
                }
                yield items;
            }
            default -> value.toString();
        };
    }
}
