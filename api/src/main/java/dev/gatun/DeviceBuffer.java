package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.memory.Element;
import dev.gatun.memory.Fill;
import dev.gatun.memory.Mapping;
import dev.gatun.memory.Primitive;
import dev.gatun.memory.Span;
import dev.gatun.order.Claims;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
import dev.gatun.struct.Composite;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Elements in device memory, for kernels to work on. Moving a large Java array keeps its queue busy until the array has
 * been read or filled.
 *
 * @param <A> the Java array type, such as {@code float[]}
 */
public final class DeviceBuffer<A> extends TypedBuffer<A> {
    DeviceBuffer(Context context, Element element, Region region) {
        super(context, element, region);
    }

    /**
     * {@inheritDoc} As a kernel argument, a slice that starts where the device cannot point is copied aside before the
     * launch and, unless the parameter is {@code const}, back after it.
     */
    @Override
    public DeviceBuffer<A> slice(long offset, long length) {
        return new DeviceBuffer<>(context, element, sliceOf(offset, length));
    }

    /** A view of the same bytes as elements of another type. */
    public <B> DeviceBuffer<B> reinterpret(Class<B> arrayType) {
        Element other = context.element(arrayType);
        lengthOf(region.bytes, other, this);
        return new DeviceBuffer<>(context, other, sliceOf(0, length()));
    }

    /** A view of the same bytes that serves a pointer of any type. */
    public DeviceBuffer<byte[]> untyped() {
        return new DeviceBuffer<>(context, Primitive.UNTYPED, sliceOf(0, length()));
    }

    /** As {@link #read(Object)}, through another queue. */
    public void read(CommandQueue queue, A target) {
        load(queue, whole(target));
    }

    /** As {@link #write(Object)}, through another queue. */
    public void write(CommandQueue queue, A source) {
        store(queue, whole(source));
    }

    /** Copies a box of this buffer into a box of the same size in an array. */
    public void read(Box from, A target, Box to) {
        from.bytes(to, element);
        Span rows = to.within(typed(target), element);
        try (DeviceBuffer<A> dense = context.allocate(element, from.length())) {
            copyTo(from, dense, from.dense());
            dense.load(context.queue(), rows);
        }
    }

    /** Copies a box of an array into a box of the same size in this buffer. */
    public void write(Box to, A source, Box from) {
        from.bytes(to, element);
        Span rows = from.within(typed(source), element);
        try (DeviceBuffer<A> dense = context.allocate(element, to.length())) {
            dense.storeDirectly(context.queue(), rows);
            dense.copyTo(to.dense(), this, to);
        }
    }

    /**
     * The buffer as it is after the work called so far, without waiting. It is first copied aside on the device, so
     * later work can go on. The future completes on a virtual thread, and fails if the context is closed first.
     */
    public CompletableFuture<A> toArrayAsync() {
        A array = newArray();
        DeviceBuffer<A> snapshot = context.allocate(element, length());
        try {
            copyTo(snapshot);
            return context.queue().mark().then(() -> {
                try (snapshot) {
                    snapshot.read(context.background(), array);
                    return array;
                }
            });
        } catch (RuntimeException e) {
            snapshot.close();
            throw e;
        }
    }

    /**
     * Waits for earlier work on the buffer, and gives {@code access} its bytes in place, to read and write. The segment
     * serves this thread until {@code access} returns. Meanwhile any other use of the buffer or its slices throws.
     *
     * @throws UnsupportedOperationException on CUDA, unless it is from {@link Context#allocateShared} or {@link
     *     Context#allocateMapped}
     */
    public void map(Consumer<MemorySegment> access) {
        checkOpen();
        context.allocator.hold(
                region, held -> Mapping.run(context.driver, context.scheduler, context.queue().lane, held, access));
    }

    /** Queues setting every element to a value. An integer converts to a type that holds it, and a float widens. */
    public void fill(Object value) {
        fill(context.queue(), value);
    }

    public void fill(CommandQueue queue, Object value) {
        context.owns(queue.context, queue);
        byte[] bytes = element.encode(requireNonNull(value, "value"));
        queue.submit(List.of(this), operands -> {
            TypedBuffer<?> target = (TypedBuffer<?>) operands.getFirst();
            target.checkOperand(this);
            if (target instanceof HostBuffer) {
                throw new IllegalArgumentException("A queue cannot fill " + target + ".");
            }
            return new Fill(target.region, bytes);
        });
    }

    @Override
    public void close() {
        context.recorder.refuseIfLent("close");
        if (region.isView()) {
            region.close();
        } else {
            context.allocator.release(region);
        }
    }

    @Override
    void store(CommandQueue queue, Span source) {
        if (element instanceof Composite
                && !(source instanceof Span.Bytes)) { // A null element found halfway must leave the buffer as it was.
            try (DeviceBuffer<A> draft = context.allocate(element, length())) {
                draft.storeDirectly(queue, source);
                draft.copyTo(queue, this);
            }
        } else {
            storeDirectly(queue, source);
        }
    }

    void storeDirectly(CommandQueue queue, Span source) {
        checkOpen();
        context.transfer(queue, region, source, true);
    }

    @Override
    void load(CommandQueue queue, Span target) {
        checkOpen();
        context.transfer(queue, region, target, false);
    }

    /** Only a queue's turn keeps pooled memory from being freed. */
    @Override
    <R> R whileOpen(Supplier<R> read) {
        context.recorder.refuseIfLent("query");
        List<R> answer = new ArrayList<>(1);
        return super.whileOpen(() -> {
            context.queue().lane.with("query", new Claims().add(region, false), queue -> answer.add(read.get()));
            return answer.getFirst();
        });
    }

    @Override
    Lifetime guard() {
        return context.lifetime;
    }
}
