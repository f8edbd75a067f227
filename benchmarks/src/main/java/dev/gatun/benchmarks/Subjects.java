package dev.gatun.benchmarks;

import dev.gatun.Backend;
import dev.gatun.Device;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Opens each library once, so that all of them are measured in one process. */
final class Subjects {
    static final String GATUN = "Gatun";
    static final String FLOOR = "C";

    private static final Map<String, Subject<?>> OPEN = new HashMap<>();

    private Subjects() {}

    static List<String> peers(Device device) {
        return List.of(device.backend() == Backend.CUDA ? "JCuda" : "JOCL", "LWJGL", "JavaCPP");
    }

    static Subject<?> get(String name, Device device) {
        Subject<?> subject = OPEN.get(name + device.id());
        if (subject == null) {
            subject = open(name, device);
            OPEN.put(name + device.id(), subject);
        }
        return subject;
    }

    private static Subject<?> open(String name, Device device) {
        if (name.startsWith(GATUN)) {
            return new GatunSubject(device, name);
        }
        // Started through Gatun first, a CPU driver leaves the JVM's signals alone, and the peers survive.
        GatunSubject gatun = (GatunSubject) get(GATUN, device);
        if (name.equals(FLOOR)) {
            return new Floor(device);
        }
        if (device.backend() == Backend.CUDA) {
            Cubin cubin = Cubin.of(gatun.program);
            return switch (name) {
                case "JCuda" -> new JCudaSubject(cubin, gatun.context);
                case "LWJGL" -> new LwjglCuda(cubin);
                default -> new JavaCppCuda(cubin);
            };
        }
        return switch (name) {
            case "JOCL" -> new JoclSubject(device);
            case "LWJGL" -> new LwjglOpenCl(device);
            default -> new JavaCppOpenCl(device);
        };
    }
}
