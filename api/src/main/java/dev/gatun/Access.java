package dev.gatun;

import dev.gatun.access.Internals;
import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeDevice;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeQueue;
import dev.gatun.memory.Element;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Opens the object model to the backends' own packages. */
final class Access extends Internals<Device, Context, CommandQueue, DeviceBuffer<?>> {
    @Override
    public NativeDevice driverOf(Device device) {
        return device.device;
    }

    @Override
    public Device subDevice(Device parent, NativeDevice part) {
        return new Device(parent.platform(), part, parent);
    }

    @Override
    public Context open(Device device, NativeContext driver) {
        return Context.open(device, driver);
    }

    @Override
    public <T> T withDriver(Context context, String action, Function<NativeContext, T> use) {
        context.recorder.refuse(action);
        return context.lifetime.get(() -> use.apply(context.driver));
    }

    @Override
    public CommandQueue newQueue(Context context, Function<NativeContext, NativeQueue> make) {
        return context.newQueue(() -> make.apply(context.driver));
    }

    @Override
    public Lane laneOf(CommandQueue queue) {
        return queue.lane;
    }

    @Override
    public Region regionOf(Context context, DeviceBuffer<?> buffer) {
        context.owns(buffer.context, buffer);
        buffer.checkOpen();
        return buffer.region;
    }

    @Override
    public Element elementOf(DeviceBuffer<?> buffer) {
        return buffer.element;
    }

    @Override
    public Element element(Context context, Class<?> arrayType) {
        return context.element(arrayType);
    }

    @Override
    public void hold(DeviceBuffer<?> buffer, Consumer<Region> use) {
        buffer.checkOpen();
        buffer.context.allocator.hold(buffer.region, held -> {
            buffer.context.scheduler.await(held, true);
            use.accept(held);
        });
    }

    @Override
    public DeviceBuffer<?> borrow(
            Context context, Element element, long length, Function<NativeContext, NativeMemory> memory) {
        return context.borrow(element, length, bytes -> memory.apply(context.driver));
    }

    @Override
    public void callBack(Context context, Runnable code) {
        context.lifetime.run(() -> context.callBack(code));
    }

    @Override
    public void retire(Context context, Region region) {
        context.allocator.free(region);
        context.scheduler.drain(region.block);
    }

    @Override
    public void whileOpen(Context context, Consumer<NativeContext> use) {
        context.lifetime.run(() -> use.accept(context.driver));
    }

    @Override
    public void awaitUnlessHeldBack(Context context) {
        if (!context.driver.isHeldBack()) {
            context.scheduler.await();
        }
    }

    @Override
    public <T> T query(Object owner, Supplier<T> ask) {
        return ((Queryable<?>) owner).whileOpen(ask);
    }

    @Override
    public long handleOf(Object owner) {
        return switch (owner) {
            case TypedBuffer<?> buffer -> buffer.handle();
            case Image<?> image -> image.region.block.handle;
            case Sampler sampler -> sampler.region.block.handle;
            default -> ((CommandQueue) owner).lane.presentHandle();
        };
    }

    @Override
    public Map<Integer, Long> factsOf(Object event) {
        return ((Event) event).milestone.facts();
    }
}
