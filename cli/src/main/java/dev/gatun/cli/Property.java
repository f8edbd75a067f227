package dev.gatun.cli;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Info;
import dev.gatun.Kernel;
import dev.gatun.Platform;
import dev.gatun.Queryable;
import dev.gatun.Source;
import dev.gatun.cuda.CuDeviceInfo;
import dev.gatun.opencl.ClDeviceInfo;
import dev.gatun.opencl.ClKernelInfo;
import dev.gatun.opencl.ClPlatformInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One line of a report.
 *
 * @param value the typed answer; both this and {@code text} ask the driver, and throw if the query fails
 */
record Property(String name, String group, Info.Unit unit, Supplier<Object> value, Supplier<String> text) {
    static <O extends Queryable<O>> Property of(O owner, Info<O, ?> key) {
        return new Property(key.name(), key.group(), key.unit(), () -> typed(owner, key), () -> key.text(owner));
    }

    static List<Property> of(Platform platform, Predicate<String> wanted) {
        return ClPlatformInfo.all().stream()
                .filter(key -> wanted.test(key.name()) && key.appliesTo(platform))
                .map(key -> of(platform, key))
                .toList();
    }

    static List<Property> of(Device device, Predicate<String> wanted) {
        // Before OpenCL 3.0, only a kernel can be asked for the preferred multiple. It builds while the rest is read.
        Info<Kernel, Long> multiple = ClKernelInfo.PREFERRED_WORK_GROUP_SIZE_MULTIPLE;
        Supplier<Object> built = device.backend() == Backend.OPENCL && wanted.test(multiple.name())
                ? inBackground(() -> ofEmptyKernel(device, multiple))
                : null;
        List<Property> properties = new ArrayList<>();
        for (Info<Device, ?> key : device.backend() == Backend.CUDA ? CuDeviceInfo.all() : ClDeviceInfo.all()) {
            if (wanted.test(key.name()) && key.appliesTo(device)) {
                properties.add(of(device, key));
            }
            if (built != null && key == ClDeviceInfo.MAX_WORK_GROUP_SIZE) {
                properties.add(new Property(
                        multiple.name(),
                        key.group(),
                        multiple.unit(),
                        built,
                        () -> built.get().toString()));
            }
        }
        return properties;
    }

    private static Object ofEmptyKernel(Device device, Info<Kernel, ?> key) {
        try (Context context = Context.open(device)) {
            return context.compile(Source.opencl("__kernel void empty() {}"))
                    .kernel("empty")
                    .get(key);
        }
    }

    private static Supplier<Object> inBackground(Supplier<Object> query) {
        CompletableFuture<Object> answer = CompletableFuture.supplyAsync(query, Thread.ofPlatform()::start);
        return () -> {
            try {
                return answer.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        };
    }

    /** A value that Gatun has no name for shows as its number. */
    private static <O extends Queryable<O>> Object typed(O owner, Info<O, ?> key) {
        Object value = owner.get(key);
        boolean unknown = (value instanceof List<?> list ? list.stream() : Stream.of(value))
                .anyMatch(item ->
                        item instanceof Enum<?> constant && constant.name().equals("UNKNOWN"));
        return unknown ? key.text(owner) : value;
    }
}
