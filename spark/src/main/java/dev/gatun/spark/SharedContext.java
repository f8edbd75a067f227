package dev.gatun.spark;

import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Program;
import dev.gatun.Source;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** An executor's one context on a device, with its programs. It lasts until the process ends or a kernel faults. */
final class SharedContext {
    private static final Map<Device, SharedContext> OPEN = new ConcurrentHashMap<>();

    final Context context;
    private final Map<Source, Program> programs = new ConcurrentHashMap<>();
    private final Map<Class<?>, Object> interfaces = new ConcurrentHashMap<>();

    private SharedContext(Device device) {
        this.context = Context.open(device);
    }

    static SharedContext on(Device device) {
        return OPEN.computeIfAbsent(device, SharedContext::new);
    }

    Program compile(Source source) {
        return programs.computeIfAbsent(source, context::compile);
    }

    <K> K load(Class<K> kernels) {
        return kernels.cast(interfaces.computeIfAbsent(kernels, type -> context.load(kernels)));
    }

    /** The next batch opens a new context. Each task that met the fault calls this, and none drops the new one. */
    void discard() {
        if (OPEN.remove(context.device(), this)) {
            context.close();
        }
    }
}
