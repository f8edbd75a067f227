package dev.gatun.cli;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.Backend;
import dev.gatun.Device;
import dev.gatun.GatunException;
import dev.gatun.Version;
import dev.gatun.bindings.NativeLibrary;
import dev.gatun.bindings.nvjitlink.NVJITLINK;
import dev.gatun.bindings.nvrtc.NVRTC;
import dev.gatun.cuda.CuDeviceInfo;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.ToIntBiFunction;
import picocli.CommandLine.Command;

@Command(description = "Says which native libraries were tried and found, which versions disagree, and what to do.")
final class DoctorCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        Optional<Version> driver = Device.all().stream()
                .flatMap(device -> device.find(CuDeviceInfo.DRIVER_VERSION).stream())
                .findFirst();
        Optional<Version> nvrtc = version(NativeLibrary.NVRTC, "nvrtcVersion", NVRTC::nvrtcVersion);
        Optional<Version> linker = version(NativeLibrary.NVJITLINK, "nvJitLinkVersion", NVJITLINK::nvJitLinkVersion);
        System.out.println("Java " + Runtime.version() + " on " + System.getProperty("os.name") + " "
                + System.getProperty("os.arch"));
        describe(NativeLibrary.OPENCL, Optional.empty());
        describe(Backend.OPENCL, NativeLibrary.OPENCL);
        describe(NativeLibrary.CUDA, driver);
        describe(Backend.CUDA, NativeLibrary.CUDA);
        describe(NativeLibrary.NVRTC, nvrtc);
        describe(NativeLibrary.NVJITLINK, linker);

        List<String> findings = disagreements(driver, nvrtc, linker);
        try {
            System.out.println("\nThe default device is " + Device.best() + ".");
        } catch (IllegalArgumentException | GatunException e) {
            System.out.println(
                    "\n" + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
            return Gatun.NO_DEVICE;
        } finally {
            findings.forEach(finding -> System.out.println("Problem: " + finding));
        }
        return findings.isEmpty() ? 0 : Gatun.FAILED;
    }

    static List<String> disagreements(Optional<Version> driver, Optional<Version> nvrtc, Optional<Version> linker) {
        List<String> findings = new ArrayList<>();
        if (driver.isPresent() && nvrtc.isEmpty()) {
            findings.add(
                    "There is a CUDA device but no NVRTC, so only binaries run on it. " + NativeLibrary.NVRTC.advice());
        }
        if (driver.isPresent()
                && nvrtc.isPresent()
                && nvrtc.get().major() > driver.get().major()) {
            findings.add("The driver runs CUDA " + driver.get() + ", and cannot load what NVRTC " + nvrtc.get()
                    + " makes. Update the driver, or install NVRTC "
                    + driver.get().major() + ".");
        }
        if (nvrtc.isPresent()
                && linker.isPresent()
                && (linker.get().major() != nvrtc.get().major() || linker.get().compareTo(nvrtc.get()) < 0)) {
            findings.add("nvJitLink " + linker.get() + " cannot link what NVRTC " + nvrtc.get()
                    + " makes. Install both from one toolkit.");
        }
        return findings;
    }

    private static void describe(NativeLibrary library, Optional<Version> version) {
        System.out.println("\n" + library + ": "
                + (library.isAvailable()
                        ? "found " + library.path().map(Path::toString).orElse("")
                        : "not found")
                + version.map(known -> ", version " + known).orElse(""));
        library.attempts()
                .forEach(attempt -> System.out.println("  tried " + attempt.location() + ": " + attempt.outcome()));
        if (!library.isAvailable()) {
            System.out.println("  " + library.advice());
        }
    }

    private static void describe(Backend backend, NativeLibrary library) {
        if (library.isAvailable()) {
            Device.all().stream()
                    .filter(device -> device.backend() == backend)
                    .forEach(device -> System.out.println("  " + device));
            backend.problems().forEach(problem -> System.out.println("  " + problem));
        }
    }

    private static Optional<Version> version(
            NativeLibrary library, String symbol, ToIntBiFunction<MemorySegment, MemorySegment> call) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment major = arena.allocate(JAVA_INT);
            MemorySegment minor = arena.allocate(JAVA_INT);
            return library.address(symbol).address() != 0 && call.applyAsInt(major, minor) == 0
                    ? Optional.of(Version.of(major.get(JAVA_INT, 0), minor.get(JAVA_INT, 0)))
                    : Optional.empty();
        }
    }
}
