package dev.gatun.contract;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.Device;
import dev.gatun.bindings.NativeLibrary;
import dev.gatun.bindings.cuda.CU;
import dev.gatun.bindings.opencl.CL;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/** Builds {@code shim.c} for a device's driver, and controls it from inside the child process that loads it. */
final class Shim {
    private static final Map<String, String> KINDS = Map.of(
            "MAKES",
                    "clCreate(?!SubDevices).*|clLinkProgram|clRetainEvent|clSVMAlloc|cu(Mem(Host)?Alloc|ModuleLoad|GraphInstantiate).*"
                            + "|cu(Stream|Event|Array3D|SurfObject|TexObject)Create.*|cuStreamEndCapture|cuDevicePrimaryCtxRetain",
            "FREES", "clRelease.*|clSVMFree|cu.*(Free|Destroy|Unload|Release).*",
            "ALWAYS_RUNS", "clEnqueueUnmapMemObject",
            "POLLS", "clGetEventInfo|cu(Event|Stream)Query",
            "NEVER_FAILS", "clGetExtension.*|clSVMFree|cuCtx(Push|Pop).*");

    /** What Gatun could call, and OpenCL 1.2 or CUDA 12.0 lacks. */
    private static final String NEWER = "cl.*(SVM|WithProperties|WithIL|Pipe|SubGroup|CloneKernel|Timer).*"
            + "|cuFunc(GetParamInfo|GetName|Load)|cuModule(EnumerateFunctions|GetFunctionCount)|cuCtxCreate_v4"
            + "|cu(MemPrefetchAsync|MemAdvise|EventElapsedTime|StreamGetCtx)_v2|cuStreamGetCaptureInfo_v3";

    private Shim() {}

    /** The environment for a child that reaches the device through the shim. */
    static Map<String, String> before(Device device, Path folder, boolean old) throws Exception {
        assumeTrue(OS.LINUX.isCurrentOs() && Child.isInstalled("cc"), "needs Linux and a C compiler");
        boolean cuda = device.backend() == Backend.CUDA;
        NativeLibrary library = cuda ? NativeLibrary.CUDA : NativeLibrary.OPENCL;
        Files.write(
                folder.resolve("functions.inc"),
                Stream.of((cuda ? CU.class : CL.class).getMethods())
                        .filter(method -> method.getName().matches("c[lu][A-Z].*")
                                && library.address(method.getName()).address() != 0)
                        .filter(method -> !(old && method.getName().matches(NEWER)))
                        .map(Shim::line)
                        .distinct()
                        .toList());
        try (InputStream source = Shim.class.getResourceAsStream("shim.c")) {
            Files.copy(source, folder.resolve("shim.c"));
        }
        Path shim = folder.resolve("libshim.so");
        Child.command(
                        "cc",
                        "-shared",
                        "-fPIC",
                        "-Wall",
                        "-Werror",
                        "-DOLD=" + (old ? 1 : 0),
                        "-DDRIVER=\"" + library.path().orElseThrow() + "\"",
                        "-o",
                        shim.toString(),
                        folder.resolve("shim.c").toString(),
                        "-ldl")
                .succeeded();
        return Map.of(
                library.overrideVariable(), shim.toString(), "SHIM", shim.toString(), "GATUN_DEVICE", device.id());
    }

    /** Makes the nth call from now return a status. With 0, none fails. */
    static void fail(long nth, int status) {
        call("shim_fail", nth, status);
    }

    static boolean hasFailed() {
        return call("shim_countdown", 0, 0) <= 0;
    }

    static long liveHandles() {
        return call("shim_live", 0, 0);
    }

    private static String line(Method method) {
        String name = method.getName();
        boolean object = method.getReturnType() == MemorySegment.class;
        StringBuilder kind = new StringBuilder(
                !object ? "0" : name.equals("clSVMAlloc") ? "RETURNS_OBJECT" : "RETURNS_OBJECT | HAS_STATUS");
        KINDS.forEach((flag, names) -> kind.append(name.matches(names) ? " | " + flag : ""));
        int last = Math.max(0, method.getParameterCount() - 1);
        return "FUNCTION(%s, %s, %d, %d)"
                .formatted(name, kind, last, !name.startsWith("clEnqueue") ? 0 : object ? last - 1 : last);
    }

    private static long call(String function, long first, long second) {
        MemorySegment address = SymbolLookup.libraryLookup(System.getenv("SHIM"), Arena.global())
                .find(function)
                .orElseThrow();
        try {
            return (long) Linker.nativeLinker()
                    .downcallHandle(address, FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG))
                    .invokeExact(first, second);
        } catch (Throwable e) {
            throw new LinkageError(function, e);
        }
    }
}
