package dev.gatun.access;

import static java.util.Objects.requireNonNull;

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
import org.jspecify.annotations.Nullable;

/**
 * What {@code dev.gatun.cuda} and {@code dev.gatun.opencl} need of the object model, and users must not see. The
 * model's types are parameters, since it depends on this package.
 */
public abstract class Internals<D, C, Q, B> {
    private static volatile @Nullable Internals<?, ?, ?, ?> provided;

    public static void provide(Internals<?, ?, ?, ?> internals) {
        provided = internals;
    }

    /** There is one as soon as there is a device. */
    @SuppressWarnings("unchecked")
    public static <D, C, Q, B> Internals<D, C, Q, B> get() {
        return (Internals<D, C, Q, B>) requireNonNull(provided);
    }

    public abstract NativeDevice driverOf(D device);

    public abstract D subDevice(D parent, NativeDevice part);

    public abstract C open(D device, NativeContext driver);

    /** Keeps the context open meanwhile. Throws while the thread is recording a graph. */
    public abstract <T> T withDriver(C context, String action, Function<NativeContext, T> use);

    /** The same for calls that queue nothing, and so may be made while recording. */
    public abstract void whileOpen(C context, Consumer<NativeContext> use);

    /** Keeps what an info key is asked of, and its memory, from being freed meanwhile. */
    public abstract <T> T query(Object owner, Supplier<T> ask);

    /** Inside {@link #query}: the raw handle of a buffer, image, sampler or queue, with none of the effects of lending it. */
    public abstract long handleOf(Object owner);

    /** What the driver said of an event, by query code. */
    public abstract Map<Integer, Long> factsOf(Object event);

    public abstract Q newQueue(C context, Function<NativeContext, NativeQueue> make);

    /** Waits for all queued work, so that no later wait for it ends up behind a user event. */
    public abstract void awaitUnlessHeldBack(C context);

    public abstract Lane laneOf(Q queue);

    /** Throws unless the buffer is open, and the context's. */
    public abstract Region regionOf(C context, B buffer);

    public abstract Element elementOf(B buffer);

    public abstract Element element(C context, Class<?> arrayType);

    /** Waits for the buffer's work, and refuses all other use of it meanwhile. */
    public abstract void hold(B buffer, Consumer<Region> use);

    /** Runs code of the user's, and keeps the context from being freed meanwhile. */
    public abstract void callBack(C context, Runnable code);

    /** Inside {@link #callBack}: closes a buffer and waits for its work, even if the context has begun to close. */
    public abstract void retire(C context, Region region);

    /** A buffer over memory that it does not own. */
    public abstract B borrow(C context, Element element, long length, Function<NativeContext, NativeMemory> memory);
}
