package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.StatusException;
import dev.gatun.driver.Compiled;
import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeGraph;
import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Placement;
import dev.gatun.driver.Unit;
import dev.gatun.signal.DriverThreads;
import dev.gatun.status.StatusMapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** A share in the device's primary context, which is current only for the length of each call. */
public final class CuContext implements NativeContext {
    final CuDevice device;
    final StatusMapping status;
    private final MemorySegment context;

    CuContext(CuDevice device) {
        this.device = device;
        this.status = device.status;
        this.context = MemorySegment.ofAddress(
                Out.get(status, "cuDevicePrimaryCtxRetain", out -> cuDevicePrimaryCtxRetain(out, device.device)));
    }

    int code(IntSupplier function) {
        return Current.call(context, function);
    }

    public void call(String call, IntSupplier function) {
        status.check(code(function), call);
    }

    public void release(String call, IntSupplier function) {
        status.checkRelease(code(function), call);
    }

    public long get(String call, ToIntFunction<MemorySegment> function) {
        return Out.get(status, call, out -> code(() -> function.applyAsInt(out)));
    }

    boolean isDone(String call, IntSupplier query) {
        int code = code(query);
        status.check(code == CUDA_ERROR_NOT_READY() ? 0 : code, call);
        return code == 0;
    }

    MemorySegment create(String call, ToIntFunction<MemorySegment> function) {
        return MemorySegment.ofAddress(get(call, function));
    }

    @Override
    public long handle() {
        return context.address();
    }

    @Override
    public NativeQueue newQueue(int priority) {
        return CuStream.create(this, priority);
    }

    @Override
    public NativeQueue borrowQueue(long handle) {
        return CuStream.borrow(this, handle);
    }

    /** Without peer access, the driver takes such a copy through the host. */
    @Override
    public boolean reaches(NativeContext other) {
        if (other instanceof CuContext peer) {
            enablePeer(peer);
            return true;
        }
        return false;
    }

    /** Lets this device's kernels use the other's memory, if they can. That lasts as long as both primary contexts. */
    public boolean enablePeer(CuContext peer) {
        if (peer.device == device) {
            return true;
        }
        if (get("cuDeviceCanAccessPeer", out -> cuDeviceCanAccessPeer(out, device.device, peer.device.device)) == 0) {
            return false;
        }
        int code = code(() -> cuCtxEnablePeerAccess(peer.context, 0));
        if (code == CUDA_ERROR_TOO_MANY_PEERS()) {
            return false;
        }
        status.check(code == CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED() ? 0 : code, "cuCtxEnablePeerAccess");
        return true;
    }

    @Override
    public NativeFence newFence(boolean timed) {
        return new CuEvent(
                this, create("cuEventCreate", out -> cuEventCreate(out, timed ? 0 : CU_EVENT_DISABLE_TIMING())));
    }

    @Override
    public NativeMemory allocateHost(long bytes) {
        return CuMemory.allocate(this, bytes, Placement.MAPPED, true);
    }

    @Override
    public NativeImage newImage(NativeImage.Shape shape) {
        return new CuArray(this, shape);
    }

    @Override
    public boolean hasImages(int channels, String channel) {
        return true;
    }

    /** Each image is a surface too, and those have the tighter limits. */
    @Override
    public int[] largestImage(int dimensions) {
        IntStream keys = switch (dimensions) {
            case 1 -> IntStream.of(CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH());
            case 2 ->
                IntStream.of(
                        CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH(), CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT());
            default ->
                IntStream.of(
                        CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH(),
                        CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT(),
                        CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH());
        };
        return keys.map(device::attribute).toArray();
    }

    /** CUDA has no sampler object: each texture holds its own settings. */
    @Override
    public NativeMemory newSampler(NativeImage.Sampling sampling) {
        return new NativeMemory.Handle(0, () -> {});
    }

    @Override
    public NativeMemory borrow(long handle, long bytes) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment size = arena.allocate(JAVA_LONG);
            long base = get("cuMemGetAddressRange", out -> cuMemGetAddressRange_v2(out, size, handle));
            long room = base + size.get(JAVA_LONG, 0) - handle;
            if (bytes > room) {
                throw new IllegalArgumentException(
                        "The memory has " + room + " bytes from that address, not " + bytes + ".");
            }
            return new NativeMemory.Handle(handle, () -> {});
        }
    }

    @Override
    public long freeMemory() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment total = arena.allocate(JAVA_LONG);
            return get("cuMemGetInfo", out -> cuMemGetInfo_v2(out, total));
        }
    }

    @Override
    public Optional<String> compilerIdentity() {
        return Optional.of("sm_" + device.architecture + " " + CuDriver.version() + " " + CuCompiler.identity());
    }

    @Override
    public NativeProgram build(List<Unit> units) {
        CuCompiler.Code code = CuCompiler.of(device).compile(units, true);
        byte[] binary = code.cubin().length > 0 ? code.cubin() : code.ptx().getBytes(UTF_8);
        return load(units, new Compiled(binary, code.log(), code.signatures(), Ptx.hasGlobals(code.ptx())));
    }

    @Override
    public NativeProgram load(List<Unit> units, Compiled compiled) {
        return new CuModule(this, units, compiled);
    }

    @Override
    public NativeProgram load(byte[] binary) {
        return CuModule.ofBinary(this, binary);
    }

    @Override
    public Optional<NativeGraph> capture(List<Consumer<NativeQueue>> steps) {
        // A capture belongs to its thread, and a virtual thread could change carriers in the middle.
        try {
            return Optional.of(DriverThreads.call(() -> new CuGraph(this, steps)));
        } catch (StatusException e) {
            if (e.status().code() == CUDA_ERROR_STREAM_CAPTURE_INVALIDATED()) {
                return Optional.empty(); // Another library synchronized the whole context meanwhile.
            }
            throw e;
        }
    }

    @Override
    public boolean isDead() {
        return status.isDead();
    }

    @Override
    public void checkAlive() {
        status.checkAlive();
    }

    @Override
    public void close() {
        status.checkRelease(cuDevicePrimaryCtxRelease_v2(device.device), "cuDevicePrimaryCtxRelease");
    }
}
