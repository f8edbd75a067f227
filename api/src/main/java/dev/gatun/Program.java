package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.compile.Builds;
import dev.gatun.compile.Recipe;
import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Unit;
import dev.gatun.launch.Conversions;
import dev.gatun.launch.Entry;
import dev.gatun.memory.Element;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
import dev.gatun.signal.DriverThreads;
import dev.gatun.struct.Verifier;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** Compiled kernels. The context closes it, so closing it sooner is optional. */
public final class Program extends Queryable<Program> implements AutoCloseable {
    final Context context;
    final Lifetime lifetime;
    final Verifier verifier;
    private final List<Source> sources;
    private final NativeProgram program;
    private final Map<String, Signature> signatures = new LinkedHashMap<>();
    private final Map<String, Kernel> kernels = new ConcurrentHashMap<>();
    private final Map<String, NativeProgram.Global> variables = new HashMap<>();
    private final Map<Long, Region> variableRegions = new HashMap<>();
    private final List<Region> globals = new CopyOnWriteArrayList<>();

    /** With no sources, it is from a binary. */
    Program(Context context, Lifetime parent, List<Source> sources, NativeProgram program) {
        this.context = context;
        this.sources = sources;
        this.program = program;
        this.verifier = new Verifier(
                program,
                sources.stream()
                        .map(source -> source.recipe.declarations(context.isCuda()))
                        .toList());
        program.signatures().forEach(signature -> signatures.put(key(signature.name()), signature));
        this.lifetime = new Lifetime(parent, this, this::release);
    }

    /**
     * The kernel of this name, as the source spells it: {@code saxpy}, {@code ops::scale}, an overload as {@code
     * scale(float*, int)}. A template such as {@code reduce<float, 256>} that the source does not {@linkplain
     * Source#instantiating instantiate} is built now.
     *
     * @throws IllegalArgumentException if there is none; the message lists those there are
     */
    public Kernel kernel(String name) {
        Signature signature = signatures.get(key(name));
        if (signature == null
                && !(name.endsWith(">") && sources.stream().anyMatch(source -> source.language() == Backend.CUDA))) {
            throw new IllegalArgumentException(origin() + " has no kernel '" + name + "'. It has: "
                    + (signatures.isEmpty() ? "none" : names()) + ".");
        }
        return lifetime.get(() -> kernels.computeIfAbsent(
                key(name),
                key -> signature == null
                        ? instantiate(name)
                        : new Kernel(
                                this,
                                new Entry(
                                        signature,
                                        program.kernel(signature),
                                        context.device().traits,
                                        lifetime,
                                        globals))));
    }

    /**
     * A CUDA {@code __device__} or {@code __constant__} variable, as a buffer that lives as long as the program. From now
     * on, the program's launches are ordered with work on it, and so with each other.
     */
    public <A> DeviceBuffer<A> global(String name, Class<A> arrayType) {
        Element element = context.element(arrayType);
        return lifetime.get(() -> {
            Region region;
            synchronized (variables) {
                NativeProgram.Global variable =
                        variables.computeIfAbsent(name, key -> DriverThreads.call(() -> program.global(name)));
                if (!Conversions.pointsTo(variable.type(), element.type())) {
                    throw new IllegalArgumentException(
                            name + " holds " + variable.type().name("structs") + ", not " + element.label() + ".");
                }
                TypedBuffer.lengthOf(variable.bytes(), element, name);
                region = variableRegions.computeIfAbsent(
                        variable.memory().handle(),
                        key -> context.allocator.regionOf(variable.memory(), variable.bytes()));
                if (!globals.contains(region)) {
                    globals.add(region);
                }
            }
            context.scheduler.drain(); // Earlier launches did not claim it.
            return new DeviceBuffer<>(context, element, region.slice(0, region.bytes));
        });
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

    /** For {@link Context#load(byte[])}: a cubin on CUDA, and on OpenCL the driver's own format followed by the signatures and a checksum. */
    public byte[] binary() {
        return lifetime.get(() -> DriverThreads.call(program::compiled).binary().clone());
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
        context.recorder.refuseIfLent("close");
        lifetime.close();
    }

    @Override
    public String toString() {
        return "Program[" + origin() + " on " + context.device().id() + ": " + names() + "]";
    }

    /** The kernels that a Java method of this name could mean. */
    List<Kernel> kernelsCalled(String name) {
        return signatures.values().stream()
                .filter(signature -> signature.baseName().equals(name)
                        || signature.baseName().endsWith("::" + name))
                .map(signature -> kernel(signature.name()))
                .toList();
    }

    /** Builds a second module, which this program owns. */
    private Kernel instantiate(String name) {
        if (program.compiled().hasGlobals()) {
            throw new IllegalArgumentException(origin()
                    + " has global variables, which a kernel built later would not share. Use source.instantiating(\""
                    + name + "\").");
        }
        String template = name.replaceFirst("<.*", "").replaceFirst(".*::", "").strip();
        Source home = sources.stream()
                .filter(source -> source.textFor(Backend.CUDA).contains(template))
                .findFirst()
                .orElse(sources.getFirst());
        List<Source> with = sources.stream()
                .map(source -> source.equals(home) ? source.instantiating(name) : source)
                .toList();
        List<Unit> units =
                Recipe.units(with.stream().map(source -> source.recipe).toList(), true);
        Program second = new Program(
                context,
                lifetime,
                with,
                Builds.build(context.driver, context.device().id(), units));
        return second.kernel(requireNonNull(second.signatures.get(key(name))).name());
    }

    private static String key(String name) {
        return name.replace(" ", "");
    }

    private String origin() {
        return sources.isEmpty()
                ? "a binary"
                : sources.stream().map(Source::name).collect(Collectors.joining(" + "));
    }

    private String names() {
        return signatures.values().stream().map(Signature::name).collect(Collectors.joining(", "));
    }

    private void release() {
        globals.forEach(Region::close);
        Lifetime.runAll(List.of(
                context.scheduler::drain,
                () -> Lifetime.runAll(kernels.values().stream()
                        .filter(kernel -> kernel.program() == this)
                        .<Runnable>map(kernel -> kernel.entry::close)
                        .toList()),
                program::close));
    }

    @Override
    Lifetime guard() {
        return lifetime;
    }
}
