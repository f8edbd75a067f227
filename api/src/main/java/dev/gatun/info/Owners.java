package dev.gatun.info;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Event;
import dev.gatun.GatunException;
import dev.gatun.Image;
import dev.gatun.Kernel;
import dev.gatun.Parameter;
import dev.gatun.Platform;
import dev.gatun.Program;
import dev.gatun.Sampler;
import dev.gatun.TypedBuffer;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the context and device behind anything that can be queried. */
public final class Owners {
    private Owners() {}

    public static Context context(Object owner) {
        return switch (owner) {
            case Context context -> context;
            case CommandQueue queue -> queue.context();
            case TypedBuffer<?> buffer -> buffer.context();
            case Image<?> image -> image.context();
            case Sampler sampler -> sampler.context();
            case Program program -> program.context();
            case Kernel kernel -> kernel.program().context();
            case Parameter parameter -> context(parameter.kernel());
            default -> ((Event) owner).queue().context();
        };
    }

    static Backend backend(Object owner) {
        return owner instanceof Platform platform
                ? platform.backend()
                : device(owner).backend();
    }

    public static Device device(Object owner) {
        return owner instanceof Device device ? device : context(owner).device();
    }

    /** The listed device with this handle, on the owner's platform. */
    public static Device device(long handle, Object owner) {
        return Stream.concat(
                        Stream.iterate(
                                        Optional.of(device(owner)),
                                        Optional::isPresent,
                                        part -> part.flatMap(Device::parent))
                                .map(Optional::get),
                        device(owner).platform().devices().stream())
                .filter(device -> device.rawHandle() == handle)
                .findFirst()
                .orElseThrow(() -> new GatunException("The driver names a device that it did not list."));
    }
}
