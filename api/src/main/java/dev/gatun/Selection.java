package dev.gatun;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** Picks a device, starting no more drivers than the answer needs. */
final class Selection {
    private Selection() {}

    static Device select(String selector, String shown) {
        String wanted = selector.strip().toLowerCase(Locale.ROOT);
        Optional<Device> match;
        if (wanted.matches("(cuda|opencl)(:.*)?")) {
            match = best(
                    wanted.startsWith("cuda") ? Backend.CUDA : Backend.OPENCL,
                    device -> !wanted.contains(":")
                            || device.id().equals(wanted)
                            || device.platform().id().equals(wanted));
        } else {
            match = switch (wanted) {
                case "" -> Optional.empty();
                case "gpu" -> best(Device::isGpu);
                case "cpu" -> best(Backend.OPENCL, Device::isCpu);
                default ->
                    best(device -> contains(device.name(), wanted))
                            .or(() -> best(device -> contains(device.platform().name(), wanted)));
            };
        }
        return match.orElseThrow(() -> new IllegalArgumentException("No device matches " + shown + "." + found()));
    }

    static Optional<Device> best(Predicate<Device> test) {
        return best(Backend.CUDA, test).or(() -> best(Backend.OPENCL, test));
    }

    /** What there is, and why the rest is missing. */
    static String found() {
        StringBuilder text = new StringBuilder(Device.all().isEmpty() ? "" : " Found:");
        Device.all().forEach(device -> text.append("\n  ").append(device));
        for (Backend backend : Backend.values()) {
            backend.problems().forEach(problem -> text.append('\n').append(problem));
        }
        return text.toString();
    }

    private static Optional<Device> best(Backend backend, Predicate<Device> test) {
        return Discovered.of(backend).devices().stream().filter(test).min(Comparator.comparingInt(Selection::rank));
    }

    /** A GPU with memory of its own comes before an integrated one. */
    private static int rank(Device device) {
        return device.isGpu() ? (device.traits.sharesHostMemory() ? 1 : 0) : device.isCpu() ? 2 : 3;
    }

    private static boolean contains(String name, String part) {
        return name.toLowerCase(Locale.ROOT).contains(part);
    }
}
