package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.driver.CType;
import dev.gatun.driver.Scalar;
import dev.gatun.launch.Descriptor;
import dev.gatun.launch.Given;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the code generated for a {@link Kernels} interface calls. Not for other use. */
public final class KernelBinding<T> {
    private static final ClassValue<AtomicReference<@Nullable KernelBinding<?>>> REGISTERED = new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable KernelBinding<?>> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }
    };

    private final Class<T> type;
    private final Function<String, @Nullable InputStream> resources;
    private final List<String> files;
    private final List<Class<?>> declared;
    private final Function<Program, T> factory;

    private KernelBinding(
            Class<T> type,
            Function<String, @Nullable InputStream> resources,
            List<String> files,
            List<Class<?>> declared,
            Function<Program, T> factory) {
        this.type = type;
        this.resources = resources;
        this.files = files;
        this.declared = declared;
        this.factory = factory;
    }

    /** The generated class hands over its own access, so a module needs to open nothing. */
    @SuppressWarnings("exports") // users compile without JSpecify
    public static <T> void register(
            Class<T> type,
            Function<String, @Nullable InputStream> resources,
            List<String> files,
            List<Class<?>> declared,
            Function<Program, T> factory) {
        REGISTERED.get(type).set(new KernelBinding<>(type, resources, files, declared, factory));
    }

    /**
     * The one kernel of this name that takes such arguments, by the device compiler's word. An array class stands for a
     * buffer, and {@code Object[]} for a buffer of any type.
     */
    public static Kernel kernel(Program program, String name, Class<?>... types) {
        List<Given> given =
                Stream.of(types).map(type -> given(program.context, type)).toList();
        List<Kernel> fitting = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        for (Kernel kernel : program.kernelsCalled(name)) {
            mismatch(kernel, types, given)
                    .ifPresentOrElse(reason -> reasons.add(kernel + ": " + reason), () -> fitting.add(kernel));
        }
        fitting.retainAll(Given.closest(fitting, kernel -> kernel.entry.signature, given));
        if (fitting.size() != 1) {
            throw new IllegalArgumentException("The method " + name + " matches "
                    + (fitting.isEmpty()
                            ? "no kernel of " + program + ". " + String.join(" ", reasons)
                            : "more than one kernel: " + fitting));
        }
        return fitting.getFirst();
    }

    private static Optional<String> mismatch(Kernel kernel, Class<?>[] types, List<Given> given) {
        Optional<String> reason = Given.mismatch(kernel.entry.signature, given).map(Given.Mismatch::reason);
        for (int i = 0; i < Math.min(types.length, kernel.entry.arity()) && reason.isEmpty(); i++) {
            Class<?> held = types[i].isArray() ? types[i].getComponentType() : types[i];
            if (given.get(i).type().scalar() == Scalar.STRUCT) {
                String prefix = "argument " + (i + 1) + " does not match " + held.getSimpleName() + ". ";
                reason = kernel.difference(i, kernel.context.composite(held)).map(prefix::concat);
            }
        }
        return reason;
    }

    private static Given given(Context context, Class<?> type) {
        if (type == LocalMemory.class) {
            return new Given(Given.Form.LOCAL, CType.UNKNOWN, "LocalMemory");
        } else if (type == Image.class || type == Image.Texture.class || type == Sampler.class) {
            return new Given(Given.Form.OBJECT, CType.UNKNOWN, type.getSimpleName());
        } else if (type == Object[].class || type == MemorySegment.class || Descriptor.class.isAssignableFrom(type)) {
            return new Given(
                    type.isArray() ? Given.Form.BUFFER : Given.Form.VALUE, CType.UNKNOWN, type.getSimpleName());
        }
        return type.isArray()
                ? new Given(
                        Given.Form.BUFFER, context.element(type).type(), "DeviceBuffer<" + type.getSimpleName() + ">")
                : new Given(Given.Form.VALUE, context.element(type.arrayType()).type(), type.getSimpleName());
    }

    static <T> T load(Context context, Class<T> type, UnaryOperator<Source> adjust) {
        String inPackage = type.getPackageName().isEmpty() ? "" : type.getPackageName() + ".";
        try {
            Class.forName(
                    inPackage + type.getName().substring(inPackage.length()).replace('$', '_') + "_Gatun",
                    true,
                    type.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException(
                    "There is no generated code for " + type.getName() + ". It needs @Kernels, and gatun-processor"
                            + " on javac's processor path. JShell and the java launcher run no processor; 'gatun run' does.",
                    e);
        }
        return type.cast(requireNonNull(REGISTERED.get(type).get()).instantiate(context, adjust));
    }

    private T instantiate(Context context, UnaryOperator<Source> adjust) {
        String file = files.stream()
                .filter(name -> Source.isCuda(name) == context.isCuda())
                .findFirst()
                .orElse(files.getFirst());
        Program program = context.compile(
                adjust.apply(Source.resource(type, file, resources).declaring(declared.toArray(Class<?>[]::new))));
        try {
            return factory.apply(program);
        } catch (RuntimeException e) {
            program.close();
            throw e;
        }
    }
}
