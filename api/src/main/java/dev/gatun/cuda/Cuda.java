package dev.gatun.cuda;

import static dev.gatun.bindings.cuda.CU.CU_ACCESS_PROPERTY_PERSISTING;
import static dev.gatun.bindings.cuda.CU.CU_ACCESS_PROPERTY_STREAMING;
import static dev.gatun.bindings.cuda.CU.CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW;
import static dev.gatun.bindings.cuda.CU.CU_MEM_ADVISE_SET_PREFERRED_LOCATION;
import static dev.gatun.bindings.cuda.CU.CU_MEM_ADVISE_SET_READ_MOSTLY;
import static dev.gatun.bindings.cuda.CU.CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION;
import static dev.gatun.bindings.cuda.CU.CU_MEM_ADVISE_UNSET_READ_MOSTLY;
import static dev.gatun.bindings.cuda.CU.CU_MEM_LOCATION_TYPE_DEVICE;
import static dev.gatun.bindings.cuda.CU.CU_MEM_LOCATION_TYPE_HOST;
import static dev.gatun.bindings.cuda.CU.cuMemAdvise_v2;
import static dev.gatun.bindings.cuda.CU.cuMemPrefetchAsync_v2;
import static dev.gatun.bindings.cuda.CU.cuStreamSetAttribute;
import static dev.gatun.cuda.Features.address;
import static dev.gatun.cuda.Features.borrow;
import static dev.gatun.cuda.Features.inside;
import static dev.gatun.cuda.Features.lack;
import static dev.gatun.cuda.Features.onStream;
import static dev.gatun.cuda.Features.placed;
import static dev.gatun.cuda.Features.require;
import static dev.gatun.cuda.Features.withDriver;

import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.adaptor.cuda.CuContext;
import dev.gatun.adaptor.cuda.CuDriver;
import dev.gatun.bindings.cuda.CUaccessPolicyWindow_st;
import dev.gatun.bindings.cuda.CUlaunchAttributeValue_union;
import dev.gatun.bindings.cuda.CUmemLocation_st;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Placement;
import dev.gatun.order.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;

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
     * Has the queue's later kernels keep a buffer in the L2 cache, within {@link CuLimit#PERSISTING_L2_CACHE_SIZE}. A queue has one such buffer, and graphs go without.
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
        onStream(queue, region, "set a cache policy", false, (driver, stream) -> {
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
                onStream(queue, region, action, false, (driver, stream) -> call.make(driver, region, location, stream));
            }
        }
    }
}
