package dev.gatun.bindings;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of the native libraries that Gatun calls. Each is looked for once, on first use: at the override if one is set,
 * else under its versioned names, then in the usual places of the operating system.
 */
public enum NativeLibrary {
    OPENCL("OpenCL", "clGetPlatformIDs", "Install your device's OpenCL driver, or PoCL to run on the CPU"),
    CUDA("the CUDA driver", "cuInit", "Install NVIDIA's driver"),
    NVRTC("NVRTC", "nvrtcVersion", "Install the CUDA toolkit, or conda's cuda-nvrtc, or pip's nvidia-cuda-nvrtc"),
    NVJITLINK(
            "nvJitLink",
            "nvJitLinkCreate",
            "Install the CUDA toolkit, or conda's libnvjitlink, or pip's nvidia-nvjitlink");

    /**
     * One place that was tried.
     *
     * @param location a path, or a name handed to the system's loader
     * @param outcome {@code loaded}, or why it was not
     */
    public record Attempt(String location, String outcome) {}

    private final String title;
    final String telltale;
    private final String remedy;

    @SuppressWarnings("ImmutableEnumChecker") // written once
    private volatile @Nullable Search search;

    @SuppressWarnings("ImmutableEnumChecker") // written once
    private volatile boolean serialized;

    NativeLibrary(String title, String telltale, String remedy) {
        this.title = title;
        this.telltale = telltale;
        this.remedy = remedy;
    }

    public boolean isAvailable() {
        return search().succeeded();
    }

    /** The file that was loaded, where the system tells. */
    public Optional<Path> path() {
        return search().path();
    }

    /** Each place tried, in order. */
    public List<Attempt> attempts() {
        return search().attempts();
    }

    /** The environment variable that names the one file to load, such as {@code GATUN_NVRTC_LIBRARY}. */
    public String overrideVariable() {
        return "GATUN_" + name() + "_LIBRARY";
    }

    /** What to do when the library is missing. */
    public String advice() {
        return search().denied()
                ? "Start Java with --enable-native-access=ALL-UNNAMED, or with"
                        + " --enable-native-access=dev.gatun,dev.gatun.bindings on the module path."
                : remedy + ", or set " + overrideVariable() + " to the library's path.";
    }

    /** Throws {@link UnsupportedOperationException}, with each place tried and what to do, if the library is missing. */
    public void require() {
        if (!isAvailable()) {
            StringBuilder message = new StringBuilder("Could not load " + title + ". " + advice() + " Tried:");
            attempts().forEach(tried -> message.append("\n  " + tried.location() + ": " + tried.outcome()));
            throw new UnsupportedOperationException(message.toString());
        }
    }

    /** The address of a function, or {@link MemorySegment#NULL} if it or the library is missing. */
    public MemorySegment address(String symbol) {
        return search().find(symbol);
    }

    /** A handle that calls a function. If that is missing, it throws {@link UnsupportedOperationException}. */
    public MethodHandle downcall(String symbol, FunctionDescriptor descriptor, Linker.Option... options) {
        MemorySegment address = address(symbol);
        if (address.address() != 0) {
            MethodHandle call = Linker.nativeLinker().downcallHandle(address, descriptor, options);
            return serialized ? OneAtATime.guard(call) : call;
        }
        try {
            MethodType type = descriptor.toMethodType();
            MethodHandle missing = MethodHandles.lookup()
                    .bind(this, "missing", MethodType.methodType(Object.class, String.class))
                    .bindTo(symbol);
            return MethodHandles.dropArguments(missing, 0, type.parameterList()).asType(type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(symbol, e);
        }
    }

    /** For a library that is not thread-safe: functions that are linked from now on run one at a time. */
    public void serializeCalls() {
        serialized = true;
    }

    Object missing(String symbol) {
        require();
        throw new UnsupportedOperationException(symbol + " is not in this version of " + title
                + path().map(file -> " (" + file + ")").orElse("") + ". It needs a newer one.");
    }

    private Search search() {
        Search done = search;
        if (done != null) {
            return done;
        }
        synchronized (this) {
            done = search;
            if (done == null) {
                String override = System.getProperty(
                        "gatun." + name().toLowerCase(Locale.ROOT) + ".library", System.getenv(overrideVariable()));
                done = new Search(
                        this,
                        override == null || override.isEmpty()
                                ? Places.ofThisMachine().candidates(this)
                                : List.of(override));
                search = done;
            }
            return done;
        }
    }
}
