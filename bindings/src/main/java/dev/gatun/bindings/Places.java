package dev.gatun.bindings;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.bindings.cuda.CU;
import dev.gatun.bindings.nvjitlink.NVJITLINK;
import dev.gatun.bindings.nvrtc.NVRTC;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;

/**
 * Where each library usually is.
 *
 * @param system the value of {@code os.name}
 * @param cudaMajor the CUDA driver's major version, or 0 without one
 */
record Places(String system, Map<String, String> environment, IntSupplier cudaMajor) {
    static Places ofThisMachine() {
        return new Places(System.getProperty("os.name"), System.getenv(), Places::installedCudaMajor);
    }

    List<String> candidates(NativeLibrary library) {
        return switch (library) {
            case OPENCL -> openCl();
            case CUDA ->
                isWindows()
                        ? List.of("nvcuda.dll")
                        : List.of(
                                "libcuda.so.1",
                                "/usr/lib/wsl/lib/libcuda.so.1",
                                "/usr/lib/x86_64-linux-gnu/libcuda.so.1",
                                "/usr/lib/aarch64-linux-gnu/libcuda.so.1",
                                "/usr/lib64/libcuda.so.1",
                                "/usr/local/nvidia/lib64/libcuda.so.1",
                                "/run/opengl-driver/lib/libcuda.so.1");
            case NVRTC -> toolkit("nvrtc", "cuda_nvrtc");
            case NVJITLINK -> toolkit("nvJitLink", "nvjitlink");
        };
    }

    private List<String> openCl() {
        if (isWindows()) {
            return List.of("OpenCL.dll");
        }
        if (system.startsWith("Mac")) {
            return List.of("/System/Library/Frameworks/OpenCL.framework/OpenCL", "libOpenCL.dylib");
        }
        List<String> places = new ArrayList<>(List.of("libOpenCL.so.1", "libOpenCL.so"));
        for (String root : roots("CONDA_PREFIX")) {
            places.add(root + "/lib/libOpenCL.so.1");
        }
        places.addAll(List.of("/usr/local/cuda/lib64/libOpenCL.so.1", "/opt/rocm/lib/libOpenCL.so.1"));
        return places;
    }

    private List<String> toolkit(String name, String pipPackage) {
        Set<String> places = new LinkedHashSet<>();
        // A 12.x driver cannot load what a 13.x compiler makes.
        for (int major : cudaMajor.getAsInt() == 12 ? new int[] {12, 13} : new int[] {13, 12}) {
            List<String> roots = roots("CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX");
            List<String> folders = new ArrayList<>();
            String file;
            if (isWindows()) {
                file = name + (name.equals("nvrtc") ? "64_" : "_") + major + "0_0.dll";
                roots.forEach(root -> folders.addAll(List.of(root + "/bin", root + "/bin/x64", root + "/Library/bin")));
                folders.addAll(
                        Arrays.asList(environment.getOrDefault("PATH", "").split(";", -1)));
                folders.remove("");
            } else {
                file = "lib" + name + ".so." + major;
                places.add(file);
                roots.addAll(List.of("/usr/local/cuda", "/usr/local/cuda-" + major, "/opt/cuda"));
                roots.addAll(children("/usr/local", "cuda-" + major + "."));
                roots.forEach(root -> folders.addAll(List.of(root + "/lib64", root + "/lib")));
            }
            for (String python : roots("VIRTUAL_ENV", "CONDA_PREFIX")) {
                String wheel = "/site-packages/nvidia/" + (major == 12 ? pipPackage : "cu" + major);
                if (isWindows()) {
                    folders.add(python + "/Lib" + wheel + (major == 12 ? "/bin" : "/bin/x86_64"));
                } else {
                    children(python + "/lib", "python3").forEach(lib -> folders.add(lib + wheel + "/lib"));
                }
            }
            folders.forEach(folder -> places.add(folder + "/" + file));
        }
        return List.copyOf(places);
    }

    private List<String> roots(String... variables) {
        List<String> roots = new ArrayList<>();
        for (String variable : variables) {
            String value = environment.get(variable);
            if (value != null && !value.isEmpty()) {
                roots.add(value);
            }
        }
        return roots;
    }

    private static List<String> children(String folder, String prefix) {
        File[] files = new File(folder).listFiles((parent, name) -> name.startsWith(prefix));
        return files == null
                ? List.of()
                : Arrays.stream(files).map(File::getPath).sorted().toList().reversed();
    }

    private boolean isWindows() {
        return system.startsWith("Windows");
    }

    private static int installedCudaMajor() {
        if (!NativeLibrary.CUDA.isAvailable()) {
            return 0;
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment version = arena.allocate(JAVA_INT);
            return CU.cuDriverGetVersion(version) == 0 ? version.get(JAVA_INT, 0) / 1000 : 0;
        }
    }
}
