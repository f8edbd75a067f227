package dev.gatun;

import dev.gatun.access.Internals;
import dev.gatun.driver.NativeDevice;
import dev.gatun.driver.Sizes;
import dev.gatun.driver.Traits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A GPU, CPU or accelerator, as one backend sees it. There is one object for each, so {@code ==} compares them. */
public final class Device extends Queryable<Device> {
    static {
        Internals.provide(new Access());
    }

    final NativeDevice device;
    final Traits traits;
    private final Platform platform;

    private final @Nullable Device parent;

    Device(Platform platform, NativeDevice device, @Nullable Device parent) {
        this.parent = parent;
        this.platform = platform;
        this.device = device;
        this.traits = device.traits();
    }

    /** Empty on a machine without drivers; {@link Backend#problems} then says why. */
    public static List<Device> all() {
        List<Device> all = new ArrayList<>();
        for (Backend backend : Backend.values()) {
            all.addAll(Discovered.of(backend).devices());
        }
        return List.copyOf(all);
    }

    /**
     * The device that {@code GATUN_DEVICE} {@linkplain #select selects}. Without that: a CUDA device, else an OpenCL
     * GPU, else a CPU.
     *
     * @throws GatunException if there is no device
     * @throws IllegalArgumentException if {@code GATUN_DEVICE} matches none
     */
    public static Device best() {
        String wanted = System.getenv("GATUN_DEVICE");
        if (wanted != null && !wanted.isBlank()) {
            return Selection.select(wanted, "GATUN_DEVICE=" + wanted);
        }
        return Selection.best(device -> true)
                .orElseThrow(() -> new GatunException("There is no device." + Selection.found()));
    }

    /**
     * The best device that matches an id such as {@code cuda:0} or {@code opencl:1.0}; {@code cuda}, {@code opencl},
     * {@code gpu} or {@code cpu}; or part of its or its platform's name, in any letter case.
     *
     * @throws IllegalArgumentException if none does; the message lists the devices
     */
    public static Device select(String selector) {
        return Selection.select(selector, "'" + selector + "'");
    }

    /** {@code cuda:0}, or {@code opencl:1.0} for the first device of the second platform. */
    public String id() {
        return traits.id();
    }

    public String name() {
        return traits.name();
    }

    public Backend backend() {
        return platform.backend();
    }

    public Platform platform() {
        return platform;
    }

    /** The device that this is a part of, for an OpenCL sub-device. */
    public Optional<Device> parent() {
        return Optional.ofNullable(parent);
    }

    /** The OpenCL version, or CUDA's compute capability. */
    public Version version() {
        return Version.parse(traits.version());
    }

    /** OpenCL's extensions. Empty on CUDA. */
    public List<String> extensions() {
        return traits.extensions();
    }

    public boolean isGpu() {
        return traits.gpu();
    }

    public boolean isCpu() {
        return traits.cpu();
    }

    /** The same for one GPU under both backends. */
    public Optional<UUID> uuid() {
        return traits.uuid();
    }

    /** Compute units, which CUDA calls multiprocessors. */
    public int computeUnits() {
        return traits.computeUnits();
    }

    /** In bytes. */
    public long globalMemory() {
        return traits.globalMemory();
    }

    /** The largest buffer that the driver promises, in bytes. */
    public long maxAllocation() {
        return traits.maxAllocation();
    }

    /** The local (in CUDA, shared) memory that one group can have, in bytes. */
    public long localMemory() {
        return traits.localMemory();
    }

    /** Work-items in one group. A kernel's own limit can be lower. */
    public int maxGroupSize() {
        return traits.maxGroupSize();
    }

    public boolean supportsDouble() {
        return traits.doubles();
    }

    /** The {@code cl_device_id} or {@code CUdevice}. */
    public long rawHandle() {
        return device.handle();
    }

    @Override
    public String toString() {
        return id() + " " + name() + " (" + (isGpu() ? "GPU, " : isCpu() ? "CPU, " : "") + computeUnits()
                + " compute units, " + Sizes.format(globalMemory()) + ")";
    }
}
