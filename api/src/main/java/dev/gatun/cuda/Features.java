package dev.gatun.cuda;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.access.Internals;
import dev.gatun.adaptor.cuda.CuContext;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Placement;
import dev.gatun.memory.Element;
import dev.gatun.order.Claims;
import dev.gatun.order.Region;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** What the features of this package share: checks of the device, and the way to the driver. */
final class Features {
    private Features() {}

    /** Makes calls in the queue's turn, while the region is sure to stay. */
    static void onStream(
            CommandQueue queue,
            Region region,
            String action,
            boolean write,
            BiConsumer<CuContext, MemorySegment> calls) {
        withDriver(
                queue.context(),
                action,
                driver -> inside().laneOf(queue)
                        .with(
                                action,
                                new Claims().add(region, write),
                                stream -> calls.accept(driver, MemorySegment.ofAddress(stream.handle()))));
    }

    static Region placed(DeviceBuffer<?> buffer, Set<Placement> allowed, String need) {
        Region region = inside().regionOf(buffer.context(), buffer);
        if (!allowed.contains(region.block.placement)) {
            throw new IllegalArgumentException(need + ", which " + buffer + " is not.");
        }
        return region;
    }

    @SuppressWarnings("unchecked") // the element is of that array type
    static <A> DeviceBuffer<A> borrow(
            Context context, Element element, long length, Function<CuContext, NativeMemory> memory) {
        return (DeviceBuffer<A>) inside().borrow(context, element, length, driver -> memory.apply((CuContext) driver));
    }

    static <T> T withDriver(Context context, String action, Function<CuContext, T> use) {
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
        return inside().driverOf(context.device()).traits().lack(feature, need);
    }

    static Internals<Device, Context, CommandQueue, DeviceBuffer<?>> inside() {
        return Internals.get();
    }
}
