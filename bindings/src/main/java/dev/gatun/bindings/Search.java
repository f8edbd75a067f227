package dev.gatun.bindings;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.bindings.NativeLibrary.Attempt;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Loads the first candidate that really is the wanted library, and remembers what it tried. */
final class Search {
    private static final int CUDA_ERROR_STUB_LIBRARY = 34;

    private final NativeLibrary library;
    private final List<Attempt> attempts = new ArrayList<>();
    private @Nullable SymbolLookup lookup;
    private boolean denied;

    Search(NativeLibrary library, List<String> candidates) {
        this.library = library;
        for (int i = 0; i < candidates.size() && lookup == null && !denied; i++) {
            attempts.add(new Attempt(candidates.get(i), load(candidates.get(i))));
        }
        if (library == NativeLibrary.NVRTC) {
            path().ifPresent(Search::loadBuiltinsBeside);
        }
    }

    boolean succeeded() {
        return lookup != null;
    }

    boolean denied() {
        return denied;
    }

    List<Attempt> attempts() {
        return List.copyOf(attempts);
    }

    MemorySegment find(String symbol) {
        return lookup == null ? MemorySegment.NULL : find(lookup, symbol);
    }

    private MemorySegment find(SymbolLookup in, String symbol) {
        Optional<MemorySegment> found = in.find(symbol);
        if (found.isEmpty() && library == NativeLibrary.NVJITLINK) {
            found = in.find("__" + symbol + "_12_0"); // The first releases have no plain names.
        }
        return found.orElse(MemorySegment.NULL);
    }

    Optional<Path> path() {
        if (lookup == null) {
            return Optional.empty();
        }
        Path loaded = Path.of(attempts.getLast().location());
        if (loaded.isAbsolute()) {
            return Optional.of(loaded);
        }
        return Linker.nativeLinker().defaultLookup().find("dladdr").flatMap(dladdr -> {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment info = arena.allocate(ADDRESS, 4);
                return call(dladdr, find(library.telltale), info) == 0
                        ? Optional.empty()
                        : Optional.of(Path.of(
                                info.get(ADDRESS, 0).reinterpret(Long.MAX_VALUE).getString(0)));
            }
        });
    }

    private String load(String location) {
        try {
            // A rejected library must be unloaded: a stub would answer to the real driver's name from then on.
            try (Arena trial = Arena.ofConfined()) {
                SymbolLookup candidate = SymbolLookup.libraryLookup(location, trial);
                if (find(candidate, library.telltale).address() == 0) {
                    return "does not export " + library.telltale;
                }
                if (library == NativeLibrary.CUDA && isStub(candidate, trial)) {
                    return "is the toolkit's link-time stub, not a driver";
                }
                lookup = SymbolLookup.libraryLookup(location, Arena.global());
                return "loaded";
            }
        } catch (IllegalCallerException e) {
            denied = true;
            return "native access is denied";
        } catch (IllegalArgumentException e) {
            return whyNot(new File(location));
        }
    }

    private static boolean isStub(SymbolLookup cuda, Arena arena) {
        return cuda.find("cuDriverGetVersion")
                .filter(version -> call(version, arena.allocate(JAVA_INT)) == CUDA_ERROR_STUB_LIBRARY)
                .isPresent();
    }

    private static String whyNot(File file) {
        if (!file.isFile()) {
            return file.getParent() == null ? "the system's loader cannot load it" : "no such file";
        }
        try {
            System.load(file.getAbsolutePath()); // Unlike SymbolLookup, this passes on the loader's reason.
            return "cannot be opened";
        } catch (UnsatisfiedLinkError e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** NVRTC opens its builtins by bare name, which fails in a conda or pip folder unless they are already loaded. */
    private static void loadBuiltinsBeside(Path nvrtc) {
        File[] files = nvrtc.resolveSibling(".").toFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
            if (file.getName().matches("libnvrtc-builtins\\.so\\.\\d+\\.\\d+|nvrtc-builtins64_\\d+\\.dll")) {
                try {
                    SymbolLookup.libraryLookup(file.toPath(), Arena.global());
                } catch (IllegalArgumentException ignored) {
                    // It may be another release's. If NVRTC needs it, the build log says so.
                }
            }
        }
    }

    private static int call(MemorySegment function, MemorySegment... pointers) {
        FunctionDescriptor descriptor = FunctionDescriptor.of(JAVA_INT, ADDRESS);
        try {
            Linker linker = Linker.nativeLinker();
            return pointers.length == 1
                    ? (int) linker.downcallHandle(function, descriptor).invokeExact(pointers[0])
                    : (int) linker.downcallHandle(function, descriptor.appendArgumentLayouts(ADDRESS))
                            .invokeExact(pointers[0], pointers[1]);
        } catch (Throwable e) {
            throw new LinkageError("a downcall threw", e);
        }
    }
}
