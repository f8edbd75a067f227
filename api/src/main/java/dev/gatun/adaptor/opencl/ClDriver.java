package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.StatusException;
import dev.gatun.bindings.NativeLibrary;
import dev.gatun.bindings.opencl.CL;
import dev.gatun.driver.Driver;
import dev.gatun.driver.NativeDevice;
import dev.gatun.signal.DriverThreads;
import dev.gatun.status.StatusMapping;
import dev.gatun.status.StatusTable;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public final class ClDriver implements Driver {
    static final String OCLGRIND = "Oclgrind";
    private static final StatusMapping STATUS = new StatusMapping(StatusTable.OPENCL, "");

    /** For the service loader. */
    public ClDriver() {}

    @Override
    public String name() {
        return "opencl";
    }

    @Override
    public Discovery discover() {
        List<NativePlatform> platforms = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        Thread.ofPlatform().daemon().name("gatun-linker").start(ClDriver::linkAhead);
        return DriverThreads.start(() -> {
            try {
                NativeLibrary.OPENCL.require();
                long[] handles = list("clGetPlatformIDs", CL_PLATFORM_NOT_FOUND_KHR(), CL::clGetPlatformIDs);
                for (int i = 0; i < handles.length; i++) {
                    platforms.add(platform(i, MemorySegment.ofAddress(handles[i]), problems));
                }
                if (handles.length == 0) {
                    problems.add("The OpenCL loader found no driver. " + NativeLibrary.OPENCL.advice());
                }
            } catch (StatusException | UnsupportedOperationException e) {
                problems.add(String.valueOf(e.getMessage()));
            }
            return new Discovery(platforms, problems);
        });
    }

    /**
     * The JDK takes milliseconds to link each shape of call, and keeps the result. Another core does that for the first
     * calls while the driver loads. A shape is the result and the parameters, each an int, a long or a pointer.
     */
    private static void linkAhead() {
        for (String shape :
                List.of("ipilpp", "iplipp", "ppipppp", "ppplp", "ppippp", "ipipppp", "ippilpp", "pppp", "ip")) {
            MemoryLayout[] layouts = new MemoryLayout[shape.length()];
            for (int i = 0; i < layouts.length; i++) {
                layouts[i] = shape.charAt(i) == 'i' ? CL.C_INT : shape.charAt(i) == 'l' ? JAVA_LONG : CL.C_POINTER;
            }
            MethodHandle _ = Linker.nativeLinker()
                    .downcallHandle(FunctionDescriptor.of(layouts[0], Arrays.copyOfRange(layouts, 1, layouts.length)));
        }
    }

    /** A platform that fails keeps its place, so that the others keep their ids. */
    private static NativePlatform platform(int index, MemorySegment platform, List<String> problems) {
        String name = "unnamed";
        List<NativeDevice> devices = new ArrayList<>();
        try {
            name = ClQuery.PLATFORM.text(STATUS, platform, CL_PLATFORM_NAME());
            if (name.equals(OCLGRIND)) { // It has no locks of its own.
                NativeLibrary.OPENCL.serializeCalls();
            }
            long[] handles = list(
                    "clGetDeviceIDs",
                    CL_DEVICE_NOT_FOUND(),
                    (room, into, count) ->
                            clGetDeviceIDs(platform, Integer.toUnsignedLong(CL_DEVICE_TYPE_ALL()), room, into, count));
            for (int i = 0; i < handles.length; i++) {
                try {
                    devices.add(new ClDevice(
                            "opencl:" + index + "." + i, platform, name, MemorySegment.ofAddress(handles[i])));
                } catch (StatusException e) {
                    problems.add(String.valueOf(e.getMessage()));
                }
            }
        } catch (StatusException e) {
            problems.add("OpenCL platform " + index + " (" + name + "): " + e.getMessage());
        }
        return new NativePlatform(platform.address(), name, devices);
    }

    private interface Lister {
        int list(int room, MemorySegment into, MemorySegment count);
    }

    private static long[] list(String call, int none, Lister lister) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment count = arena.allocate(JAVA_INT);
            int code = lister.list(0, MemorySegment.NULL, count);
            STATUS.check(code == none ? 0 : code, call);
            int found = code == none ? 0 : count.get(JAVA_INT, 0);
            MemorySegment handles = arena.allocate(JAVA_LONG, found);
            if (found > 0) {
                STATUS.check(lister.list(found, handles, MemorySegment.NULL), call);
            }
            return handles.toArray(JAVA_LONG);
        }
    }
}
