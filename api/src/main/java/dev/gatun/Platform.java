package dev.gatun;

import dev.gatun.driver.Driver;
import java.util.ArrayList;
import java.util.List;

/** One vendor's driver and its devices. CUDA is one platform. */
public final class Platform extends Queryable<Platform> {
    private final Backend backend;
    private final int index;
    private final Driver.NativePlatform platform;
    private final List<Device> devices;

    Platform(Backend backend, int index, Driver.NativePlatform platform) {
        this.backend = backend;
        this.index = index;
        this.platform = platform;
        this.devices = platform.devices().stream()
                .map(device -> new Device(this, device, null))
                .toList();
    }

    /** CUDA first, then the OpenCL platforms in the loader's order. Empty on a machine without drivers. */
    public static List<Platform> all() {
        List<Platform> all = new ArrayList<>();
        for (Backend backend : Backend.values()) {
            all.addAll(Discovered.of(backend).platforms());
        }
        return List.copyOf(all);
    }

    /** {@code cuda}, or {@code opencl:1}: how its devices' ids begin. */
    public String id() {
        return backend == Backend.CUDA ? "cuda" : "opencl:" + index;
    }

    public String name() {
        return platform.name();
    }

    public Backend backend() {
        return backend;
    }

    public List<Device> devices() {
        return devices;
    }

    /** The {@code cl_platform_id}, or 0 for CUDA. */
    public long rawHandle() {
        return platform.handle();
    }

    @Override
    public String toString() {
        return id() + " " + name() + " (" + devices.size() + (devices.size() == 1 ? " device)" : " devices)");
    }
}
