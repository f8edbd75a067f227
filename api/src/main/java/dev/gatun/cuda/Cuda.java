package dev.gatun.cuda;

import static dev.gatun.bindings.cuda.CU.CU_ACCESS_PROPERTY_PERSISTING;
import static dev.gatun.bindings.cuda.CU.CU_ACCESS_PROPERTY_STREAMING;
import static dev.gatun.bindings.cuda.CU.CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS;
import static dev.gatun.bindings.cuda.CU.CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW;
import static dev.gatun.bindings.cuda.CU.CU_MEM_ADVISE_SET_PREFERRED_LOCATION;
import static dev.gatun.bindings.cuda.CU.CU_MEM_ADVISE_SET_READ_MOSTLY;
import static dev.gatun.bindings.cuda.CU.CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION;
import static dev.gatun.bindings.cuda.CU.CU_MEM_ADVISE_UNSET_READ_MOSTLY;
import static dev.gatun.bindings.cuda.CU.CU_MEM_LOCATION_TYPE_DEVICE;
import static dev.gatun.bindings.cuda.CU.CU_MEM_LOCATION_TYPE_HOST;
import static dev.gatun.bindings.cuda.CU.cuIpcCloseMemHandle;
import static dev.gatun.bindings.cuda.CU.cuIpcGetMemHandle;
import static dev.gatun.bindings.cuda.CU.cuIpcOpenMemHandle_v2;
import static dev.gatun.bindings.cuda.CU.cuMemAdvise_v2;
import static dev.gatun.bindings.cuda.CU.cuMemPrefetchAsync_v2;
import static dev.gatun.bindings.cuda.CU.cuStreamSetAttribute;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.access.Internals;
import dev.gatun.adaptor.cuda.CuContext;
import dev.gatun.adaptor.cuda.CuDriver;
import dev.gatun.bindings.cuda.CUaccessPolicyWindow_st;
import dev.gatun.bindings.cuda.CUipcMemHandle_st;
import dev.gatun.bindings.cuda.CUlaunchAttributeValue_union;
import dev.gatun.bindings.cuda.CUmemLocation_st;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Placement;
import dev.gatun.memory.Element;
import dev.gatun.order.Claims;
import dev.gatun.order.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** What only CUDA has. Each method throws {@link UnsupportedOperationException} on another device. */
public final class Cuda {
    /** How a {@linkplain Context#allocateShared shared buffer} will be used. */
    public enum Advice {
        /** Each side that reads it keeps a copy, until the next write. */
        READ_MOSTLY,
        /** Its pages stay on the device where they can. */
        PREFER_DEVICE,
        /** Its pages stay on the host, and kernels reach them over the link. */
        PREFER_HOST,
        /** Takes back the others. */
        NONE
    }

    private Cuda() {}

    /** Queues moving a shared buffer's pages to the device, which is faster than a kernel faulting them in. */
    public static void prefetch(CommandQueue queue, DeviceBuffer<?> shared) {
        prefetch(queue, shared, true);
    }

    public static void prefetchToHost(CommandQueue queue, DeviceBuffer<?> shared) {
        prefetch(queue, shared, false);
    }

    /** The advice holds for whole pages, until the buffer is closed. */
    public static void advise(DeviceBuffer<?> shared, Advice advice) {
        List<Integer> codes = switch (advice) {
            case READ_MOSTLY -> List.of(CU_MEM_ADVISE_SET_READ_MOSTLY());
            case PREFER_DEVICE, PREFER_HOST -> List.of(CU_MEM_ADVISE_SET_PREFERRED_LOCATION());
            case NONE -> List.of(CU_MEM_ADVISE_UNSET_READ_MOSTLY(), CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION());
        };
        onPages(
                shared.context().queue(),
                shared,
                "advise",
                advice != Advice.PREFER_HOST,
                (driver, region, location, stream) -> {
                    region.block.spoiled = true;
                    codes.forEach(code -> driver.call(
                            "cuMemAdvise", () -> cuMemAdvise_v2(address(region), region.bytes, code, location)));
                });
    }

    /**
     * Has the queue's later kernels keep a buffer in the L2 cache, within {@link CuLimit#PERSISTING_L2_CACHE_SIZE}. A
     * queue has one such buffer.
     *
     * @param share the part of the buffer to keep, from 0, which ends it, to 1
     */
    public static void keepInCache(CommandQueue queue, DeviceBuffer<?> buffer, float share) {
        Context context = require(queue.context(), "A cache policy");
        Region region = inside().regionOf(context, buffer);
        int most = context.device().get(CuDeviceInfo.MAX_ACCESS_POLICY_WINDOW_SIZE);
        if (most == 0) {
            throw lack("A cache policy", "compute capability 8.0", context);
        } else if (!(share >= 0 && share <= 1) || region.bytes > most) {
            throw new IllegalArgumentException("Expected a share from 0 to 1 of up to " + most + " bytes, got " + share
                    + " of " + region.bytes + ".");
        }
        onStream(queue, region, "set a cache policy", (driver, stream) -> {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment window = CUlaunchAttributeValue_union.allocate(arena);
                CUaccessPolicyWindow_st.base_ptr(window, MemorySegment.ofAddress(address(region)));
                CUaccessPolicyWindow_st.num_bytes(window, share == 0 ? 0 : region.bytes);
                CUaccessPolicyWindow_st.hitRatio(window, share);
                CUaccessPolicyWindow_st.hitProp(window, CU_ACCESS_PROPERTY_PERSISTING());
                CUaccessPolicyWindow_st.missProp(window, CU_ACCESS_PROPERTY_STREAMING());
                driver.call(
                        "cuStreamSetAttribute",
                        () -> cuStreamSetAttribute(stream, CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW(), window));
            }
        });
    }

    /**
     * Waits for earlier work on a buffer, and gives {@code use} a buffer of {@code peer} over the same memory, which its
     * kernels reach in place. Afterwards it waits for their work. Meanwhile any other use of the buffer throws.
     *
     * @throws UnsupportedOperationException if the peer's device has no access to the buffer's
     */
    public static <A> void mapToPeer(DeviceBuffer<A> buffer, Context peer, Consumer<DeviceBuffer<A>> use) {
        Context owner = require(buffer.context(), "Peer access");
        if (!withDriver(require(peer, "Peer access"), "map", theirs -> withDriver(owner, "map", theirs::enablePeer))) {
            throw lack("Mapping " + buffer, "peer access to " + owner.device().id(), peer);
        }
        placed(buffer, EnumSet.allOf(Placement.class), "Peer access needs a buffer that Gatun allocated");
        inside().hold(buffer, region -> {
            inside().callBack(peer, () -> {
                try (DeviceBuffer<A> view = borrow(
                        peer,
                        inside().elementOf(buffer),
                        buffer.length(),
                        driver -> new NativeMemory.Handle(address(region), () -> {}))) {
                    Region viewed = inside().regionOf(peer, view);
                    try {
                        use.accept(view);
                    } finally {
                        inside().retire(peer, viewed);
                    }
                }
            });
        });
    }

    /**
     * Waits for earlier work on a buffer, and gives a handle that {@linkplain #open opens} it in another process on this
     * machine. Gatun cannot order the two processes' work. Close the buffer after the other process has closed its own.
     */
    public static IpcHandle export(DeviceBuffer<?> buffer) {
        Context context = require(buffer.context(), "An IPC handle");
        Region region =
                placed(buffer, EnumSet.of(Placement.DEVICE), "An IPC handle needs a buffer from allocate or upload");
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment handle = CUipcMemHandle_st.allocate(arena);
            onStream(context.queue(), region, "export", (driver, stream) -> {
                region.block.spoiled = true;
                region.block.watch = null;
                driver.call("cuIpcGetMemHandle", () -> cuIpcGetMemHandle(handle, region.block.handle));
            });
            context.queue().finish();
            return new IpcHandle(
                    HexFormat.of().formatHex(handle.toArray(JAVA_BYTE)),
                    region.offset,
                    region.bytes,
                    inside().elementOf(buffer).arrayType().getName());
        }
    }

    /** The buffer that another process {@linkplain #export exported}. */
    public static <A> DeviceBuffer<A> open(Context context, Class<A> arrayType, IpcHandle handle) {
        Element element = inside().element(require(context, "An IPC handle"), arrayType);
        if (!arrayType.getName().equals(handle.arrayType())
                || handle.bytes() % element.bytes() != 0
                || handle.offset() % element.type().alignment() != 0) {
            throw new IllegalArgumentException(
                    "The handle is for a " + handle.arrayType() + ", not this " + arrayType.getName() + ".");
        }
        return borrow(context, element, handle.bytes() / element.bytes(), driver -> imported(driver, handle));
    }

    private static NativeMemory imported(CuContext driver, IpcHandle handle) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment raw = arena.allocateFrom(JAVA_BYTE, HexFormat.of().parseHex(handle.memory()));
            long base = driver.get(
                    "cuIpcOpenMemHandle", out -> cuIpcOpenMemHandle_v2(out, raw, CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS()));
            Runnable close = () -> driver.release("cuIpcCloseMemHandle", () -> cuIpcCloseMemHandle(base));
            try {
                return new NativeMemory.Handle(
                        driver.borrow(base, handle.offset() + handle.bytes()).handle() + handle.offset(), close);
            } catch (RuntimeException e) {
                close.run();
                throw e;
            }
        }
    }

    private static void prefetch(CommandQueue queue, DeviceBuffer<?> shared, boolean toDevice) {
        onPages(
                queue,
                shared,
                "prefetch",
                toDevice,
                (driver, region, location, stream) -> driver.call(
                        "cuMemPrefetchAsync",
                        () -> cuMemPrefetchAsync_v2(address(region), region.bytes, location, 0, stream)));
    }

    private interface PageCall {
        void make(CuContext driver, Region region, MemorySegment location, MemorySegment stream);
    }

    private static void onPages(
            CommandQueue queue, DeviceBuffer<?> shared, String action, boolean onDevice, PageCall call) {
        Context context = require(queue.context(), "Moving pages");
        if (CuDriver.version() < 12_020) {
            throw lack("Moving pages", "a CUDA 12.2 driver", context);
        }
        inside().regionOf(context, shared);
        Region region = placed(shared, EnumSet.of(Placement.SHARED), "Moving pages needs a buffer from allocateShared");
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment location = CUmemLocation_st.allocate(arena);
            CUmemLocation_st.type(location, onDevice ? CU_MEM_LOCATION_TYPE_DEVICE() : CU_MEM_LOCATION_TYPE_HOST());
            CUmemLocation_st.id(location, (int) context.device().rawHandle());
            if (region.bytes > 0) {
                onStream(queue, region, action, (driver, stream) -> call.make(driver, region, location, stream));
            }
        }
    }

    /** Makes calls in the queue's turn, while the region is sure to stay. */
    private static void onStream(
            CommandQueue queue, Region region, String action, BiConsumer<CuContext, MemorySegment> calls) {
        withDriver(
                queue.context(),
                action,
                driver -> inside().laneOf(queue)
                        .with(
                                action,
                                new Claims().add(region, false),
                                stream -> calls.accept(driver, MemorySegment.ofAddress(stream.handle()))));
    }

    private static Region placed(DeviceBuffer<?> buffer, Set<Placement> allowed, String need) {
        Region region = inside().regionOf(buffer.context(), buffer);
        if (!allowed.contains(region.block.placement)) {
            throw new IllegalArgumentException(need + ", which " + buffer + " is not.");
        }
        return region;
    }

    @SuppressWarnings("unchecked") // the element is of that array type
    private static <A> DeviceBuffer<A> borrow(
            Context context, Element element, long length, Function<CuContext, NativeMemory> memory) {
        return (DeviceBuffer<A>) inside().borrow(context, element, length, driver -> memory.apply((CuContext) driver));
    }

    private static <T> T withDriver(Context context, String action, Function<CuContext, T> use) {
        return inside().withDriver(context, action, driver -> use.apply((CuContext) driver));
    }

    static long address(Region region) {
        return region.block.handle + region.offset;
    }

    static Context require(Context context, String feature) {
        if (context.device().backend() != Backend.CUDA) {
            throw lack(feature, "CUDA", context);
        }
        return context;
    }

    static UnsupportedOperationException lack(String feature, String need, Context context) {
        return new UnsupportedOperationException(
                feature + " needs " + need + ", which " + context.device().id() + " lacks.");
    }

    static Internals<Device, Context, CommandQueue, DeviceBuffer<?>> inside() {
        return Internals.get();
    }
}
