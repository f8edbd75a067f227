package dev.gatun;

import dev.gatun.driver.Driver;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** What a backend offers. Each is started once, and only when asked for. */
record Discovered(List<Platform> platforms, List<String> problems) {
    private static final Map<Backend, Discovered> STARTED = new ConcurrentHashMap<>();

    static Discovered of(Backend backend) {
        return STARTED.computeIfAbsent(backend, Discovered::start);
    }

    List<Device> devices() {
        List<Device> devices = new ArrayList<>();
        for (Platform platform : platforms) {
            devices.addAll(platform.devices());
        }
        return devices;
    }

    private static Discovered start(Backend backend) {
        try {
            MemorySegment _ = MemorySegment.NULL.reinterpret(0);
        } catch (IllegalCallerException denied) {
            return new Discovered(
                    List.of(),
                    List.of(backend + " needs native access. Start Java with --enable-native-access=ALL-UNNAMED,"
                            + " or with --enable-native-access=dev.gatun,dev.gatun.bindings on the module path."));
        }
        for (Driver driver : ServiceLoader.load(Driver.class, Driver.class.getClassLoader())) {
            if (driver.name().equals(backend.prefix())) {
                Driver.Discovery found = driver.discover();
                List<Platform> platforms = new ArrayList<>();
                for (Driver.NativePlatform platform : found.platforms()) {
                    platforms.add(new Platform(backend, platforms.size(), platform));
                }
                return new Discovered(List.copyOf(platforms), List.copyOf(found.problems()));
            }
        }
        return new Discovered(
                List.of(),
                List.of("The " + backend + " adaptor is missing. A merged jar must keep META-INF/services."));
    }
}
