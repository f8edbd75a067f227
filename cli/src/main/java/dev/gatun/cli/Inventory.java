package dev.gatun.cli;

import dev.gatun.Backend;
import dev.gatun.Device;
import dev.gatun.Platform;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What {@code gatun info} was asked to show. */
record Inventory(List<PlatformEntry> platforms, List<String> problems) {
    record PlatformEntry(Platform platform, List<Property> properties, List<DeviceEntry> devices) {}

    /** The twins are the same hardware under other drivers. */
    record DeviceEntry(Device device, List<Property> properties, List<Device> twins) {}

    /** With no devices given, all of them. */
    static Inventory of(List<Device> chosen, Predicate<String> wanted) {
        List<PlatformEntry> platforms = new ArrayList<>();
        for (Platform platform : Platform.all()) {
            List<DeviceEntry> devices = new ArrayList<>();
            for (Device device : platform.devices()) {
                if (chosen.isEmpty() || chosen.contains(device)) {
                    devices.add(new DeviceEntry(device, Property.of(device, wanted), twins(device)));
                }
            }
            if (chosen.isEmpty() || !devices.isEmpty()) {
                platforms.add(new PlatformEntry(platform, Property.of(platform, wanted), devices));
            }
        }
        return new Inventory(
                platforms,
                Stream.of(Backend.values())
                        .flatMap(backend -> backend.problems().stream())
                        .toList());
    }

    private static List<Device> twins(Device device) {
        return Device.all().stream()
                .filter(other -> other.platform() != device.platform()
                        && device.uuid().isPresent()
                        && device.uuid().equals(other.uuid()))
                .toList();
    }
}
