package dev.gatun.opencl;

import static dev.gatun.bindings.opencl.CL.clGetExtensionFunctionAddressForPlatform;
import static java.util.Objects.requireNonNull;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Platform;
import dev.gatun.access.Internals;
import dev.gatun.adaptor.opencl.ClContext;
import dev.gatun.adaptor.opencl.ClDevice;
import dev.gatun.adaptor.opencl.ClGate;
import dev.gatun.order.Claims;
import dev.gatun.order.Lane;
import dev.gatun.signal.DriverThreads;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** What only OpenCL has. Each method throws {@link UnsupportedOperationException} on another device. */
public final class OpenCl {
    private record Split(Device device, List<Integer> computeUnits) {}

    private static final Map<Split, List<Device>> PARTS = new ConcurrentHashMap<>();

    private OpenCl() {}

    /**
     * Sub-devices with so many compute units each. They last as long as the process, and the same request gives the
     * same ones.
     */
    public static List<Device> partition(Device device, int... computeUnits) {
        ClDevice driver = driverOf(device, "Partitioning");
        List<Integer> counts = Arrays.stream(computeUnits).boxed().toList();
        if (!device.get(ClDeviceInfo.PARTITION_PROPERTIES).contains(Cl.Partition.BY_COUNTS)) {
            throw driver.traits().lack("Partitioning", "CL_DEVICE_PARTITION_BY_COUNTS");
        }
        int most = device.get(ClDeviceInfo.PARTITION_MAX_SUB_DEVICES);
        if (counts.isEmpty()
                || counts.size() > most
                || Collections.min(counts) < 1
                || counts.stream().mapToLong(units -> units).sum() > device.computeUnits()) {
            throw new IllegalArgumentException(device.id() + " splits into 1 to " + most + " parts, of "
                    + device.computeUnits() + " compute units in all and at least one each; got " + counts + ".");
        }
        return PARTS.computeIfAbsent(
                new Split(device, counts),
                split -> DriverThreads.call(() -> driver.partition(counts)).stream()
                        .map(part -> inside().subDevice(device, part))
                        .toList());
    }

    /**
     * Opens a context whose driver also describes its errors in words. The listener gets them in order, on a thread of
     * its own, and what it throws goes to that thread's uncaught exception handler. Failed calls throw as usual.
     */
    public static Context open(Device device, Consumer<String> errorListener) {
        return inside().open(device, driverOf(device, "An error listener").open(requireNonNull(errorListener)));
    }

    /** A queue whose launches may overlap and overtake each other. Work on each buffer still happens in the order it was called. */
    public static CommandQueue outOfOrderQueue(Context context) {
        driverOf(context.device(), "An out-of-order queue");
        return inside().newQueue(context, driver -> ((ClContext) driver).newOutOfOrderQueue());
    }

    /**
     * Waits for the context's work, unless another such event is pending. Then holds back this queue's later work until
     * the event is completed, or the queue or its context is closed. A call that needs the queue to go on, such as a read,
     * waits as long; so the thread that is to complete the event should only launch and copy meanwhile.
     */
    public static UserEvent holdBack(CommandQueue queue) {
        driverOf(queue.context().device(), "A user event");
        Lane lane = inside().laneOf(queue);
        return inside().withDriver(
                        queue.context(),
                        "wait",
                        driver -> lane.lifetime.get(() -> {
                            inside().awaitUnlessHeldBack(queue.context());
                            ClGate gate = new ClGate((ClContext) driver);
                            UserEvent event = new UserEvent(gate, lane.lifetime.whenClosing(gate::open));
                            try {
                                lane.withOpenEnded(
                                        "wait",
                                        new Claims(),
                                        entered -> gate.holdBack(entered, lane.progress.wasIdle()));
                                return event;
                            } catch (RuntimeException e) {
                                event.complete();
                                throw e;
                            }
                        }));
    }

    /**
     * The address of an extension's function, for {@link java.lang.foreign.Linker}. Some drivers give one for an
     * extension that they lack, so check the device's extensions first.
     */
    public static Optional<MemorySegment> rawFunction(Platform platform, String name) {
        if (platform.backend() != Backend.OPENCL) {
            throw new UnsupportedOperationException("Extension functions need OpenCL, not " + platform.id() + ".");
        }
        try (Arena arena = Arena.ofConfined()) {
            long address = clGetExtensionFunctionAddressForPlatform(
                            MemorySegment.ofAddress(platform.rawHandle()), arena.allocateFrom(name))
                    .address();
            return address == 0 ? Optional.empty() : Optional.of(MemorySegment.ofAddress(address));
        }
    }

    private static ClDevice driverOf(Device device, String feature) {
        if (device.backend() != Backend.OPENCL) {
            throw inside().driverOf(device).traits().lack(feature, "OpenCL");
        }
        return (ClDevice) inside().driverOf(device);
    }

    private static Internals<Device, Context, CommandQueue, DeviceBuffer<?>> inside() {
        return Internals.get();
    }
}
