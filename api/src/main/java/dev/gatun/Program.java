package dev.gatun;

import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.Signature;
import dev.gatun.launch.Entry;
import dev.gatun.order.Lifetime;
import dev.gatun.signal.DriverThreads;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Compiled kernels. The context closes it, so closing it sooner is optional. */
public final class Program extends Queryable<Program> implements AutoCloseable {
    final Context context;
    final Lifetime lifetime;
    private final Source source;
    private final NativeProgram program;
    private final Map<String, Signature> signatures = new LinkedHashMap<>();
    private final Map<String, Kernel> kernels = new ConcurrentHashMap<>();

    Program(Context context, Source source, NativeProgram program) {
        this.context = context;
        this.source = source;
        this.program = program;
        program.signatures().forEach(signature -> signatures.put(signature.name(), signature));
        this.lifetime = new Lifetime(context.lifetime, this, this::release);
    }

    /**
     * The kernel of this name.
     *
     * @throws IllegalArgumentException if there is none; the message lists those there are
     */
    public Kernel kernel(String name) {
        Signature signature = signatures.get(name);
        if (signature == null) {
            throw new IllegalArgumentException(source.name() + " has no kernel '" + name + "'. It has: "
                    + (signatures.isEmpty() ? "none" : String.join(", ", signatures.keySet())) + ".");
        }
        return lifetime.get(() -> kernels.computeIfAbsent(
                name,
                key -> new Kernel(
                        this, new Entry(signature, program.kernel(signature), context.device().traits, lifetime))));
    }

    public List<Kernel> kernels() {
        return signatures.keySet().stream().map(this::kernel).toList();
    }

    /** The compiler's warnings and notes. */
    public String log() {
        return program.log();
    }

    public List<Diagnostic> diagnostics() {
        return Diagnostic.parse(log());
    }

    /** The compiled code: a cubin on CUDA, and the driver's own format on OpenCL. */
    public byte[] binary() {
        return lifetime.get(() -> DriverThreads.call(program::binary));
    }

    public Context context() {
        return context;
    }

    /** The {@code cl_program} or {@code CUmodule}. Valid until this is closed. */
    public long rawHandle() {
        return lifetime.get(program::handle);
    }

    /** Waits for the context's queued work, then unloads the kernels. */
    @Override
    public void close() {
        lifetime.close();
    }

    @Override
    public String toString() {
        return "Program[" + source.name() + " on " + context.device().id() + ": "
                + String.join(", ", signatures.keySet()) + "]";
    }

    private void release() {
        Lifetime.runAll(List.of(
                context.scheduler::drain,
                () -> kernels.values().forEach(kernel -> kernel.entry.close()),
                program::close));
    }

    @Override
    Lifetime guard() {
        return lifetime;
    }
}
