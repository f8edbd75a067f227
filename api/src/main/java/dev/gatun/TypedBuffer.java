package dev.gatun;

import dev.gatun.driver.Extent;
import dev.gatun.memory.BoxCopy;
import dev.gatun.memory.Copy;
import dev.gatun.memory.Element;
import dev.gatun.memory.Span;
import dev.gatun.order.Command;
import dev.gatun.order.Region;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * Elements in device or pinned host memory. Work on them happens in the order it was called. A Java array or segment is
 * free to reuse as soon as the call that took it returns.
 *
 * @param <A> the Java array type, such as {@code float[]}
 */
public abstract sealed class TypedBuffer<A> extends Queryable<TypedBuffer<?>> implements AutoCloseable
        permits DeviceBuffer, HostBuffer {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    final Context context;
    final Element element;

    final Region region;

    TypedBuffer(Context context, Element element, Region region) {
        this.context = context;
        this.element = element;

        this.region = region;
    }

    /** In elements. */
    public final long length() {
        return region.bytes / element.bytes();
    }

    public final long byteSize() {
        return region.bytes;
    }

    public final Context context() {
        return context;
    }

    /** A view of some elements. It shares their memory, and is closed with this buffer. */
    public abstract TypedBuffer<A> slice(long offset, long length);

    /** Waits for earlier work on the buffer, and copies it into a new array. */
    public final A toArray() {
        A array = newArray();
        read(array);
        return array;
    }

    /** Waits for earlier work on the buffer, and copies it into an array of the same length. */
    public final void read(A target) {
        load(context.queue(), whole(target));
    }

    /** Copies the whole buffer into part of an array. */
    public final void read(A target, int targetOffset) {
        load(context.queue(), part(target, targetOffset));
    }

    /** Copies the buffer's bytes into a segment of the same size. */
    public final void read(MemorySegment target) {
        if (target.isReadOnly()) {
            throw new IllegalArgumentException("Cannot read " + this + " into a read-only segment.");
        }
        load(context.queue(), bytes(target));
    }

    /** Overwrites the buffer with an array of the same length. */
    public final void write(A source) {
        store(context.queue(), whole(source));
    }

    /** Overwrites the whole buffer with part of an array. */
    public final void write(A source, int sourceOffset) {
        store(context.queue(), part(source, sourceOffset));
    }

    /** Overwrites the buffer with a segment of the same size, in native byte order. */
    public final void write(MemorySegment source) {
        store(context.queue(), bytes(source));
    }

    /**
     * Queues a copy into a buffer of the same length, which may overlap this one. One of the two is on the device. A copy
     * between device buffers of two CUDA contexts is queued too. Any other between contexts goes through the host, and
     * waits.
     */
    public final void copyTo(TypedBuffer<A> target) {
        if (target.context == context) {
            copyTo(context.queue(), target);
        } else {
            checkSameType(target);
            checkSameLength(target);
            CrossCopy.run(this, target);
        }
    }

    public final void copyTo(CommandQueue queue, TypedBuffer<A> target) {
        copy(queue, target, (from, to) -> {
            from.checkSameLength(to);
            return Copy.of(from.region, to.region, context.allocator);
        });
    }

    /** Queues a copy of a box of elements to a box of the same size in {@code target}. */
    public final void copyTo(Box from, TypedBuffer<A> target, Box to) {
        copyTo(context.queue(), from, target, to);
    }

    public final void copyTo(CommandQueue queue, Box from, TypedBuffer<A> target, Box to) {
        Extent size = from.bytes(to, element);
        copy(
                queue,
                target,
                (source, sink) -> BoxCopy.of(from.within(source), to.within(sink), size, context.allocator));
    }

    /** Queues a copy. The future completes when it is done, on a virtual thread. */
    public final CompletableFuture<TypedBuffer<A>> copyToAsync(CommandQueue queue, TypedBuffer<A> target) {
        context.recorder.refuse("wait");
        copyTo(queue, target);
        return queue.mark().then(() -> target);
    }

    /**
     * The {@code CUdeviceptr} of the first element; or the {@code cl_mem} that holds the elements, from {@link
     * #rawOffset} on. Gatun cannot order or check what is done with it. Valid until this is closed.
     */
    public long rawHandle() {
        checkOpen();
        Allocator.pin(region);
        return handle();
    }

    /** Where the elements start in {@link #rawHandle}, in bytes. Always 0 on CUDA. */
    public long rawOffset() {
        return context.isCuda() ? 0 : region.offset;
    }

    /** Queued work on the buffer still runs. Closing a view leaves the buffer it was made from open. */
    @Override
    public abstract void close();

    @Override
    public final String toString() {
        return getClass().getSimpleName() + "[" + element.label() + "[" + length() + "] on "
                + context.device().id() + (region.isClosed() || context.lifetime.isClosed() ? ", closed]" : "]");
    }

    final long handle() {
        return region.block.handle + (context.isCuda() ? region.offset : 0);
    }

    abstract void store(CommandQueue queue, Span source);

    abstract void load(CommandQueue queue, Span target);

    @Override
    final void checkOpen() {
        if (!isOpen()) {
            throw new IllegalStateException("Cannot use " + this + ": "
                    + (context.lifetime.isClosed() ? "its context is closed." : "it is " + region.obstacle() + "."));
        }
    }

    final Region sliceOf(long offset, long length) {
        checkOpen();
        if (offset < 0 || length < 0 || length > length() - offset) {
            throw new IndexOutOfBoundsException(
                    "A slice of " + length + " elements from " + offset + " does not fit " + this + ".");
        }
        return region.slice(offset * element.bytes(), length * element.bytes());
    }

    final A newArray() {
        checkOpen();
        return newArray(element, length(), this);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the element is of that array type
    static <A> A newArray(Element element, long length, Object holder) {
        if (length > LONGEST_ARRAY) {
            throw new UnsupportedOperationException(
                    holder + " is longer than a Java array. Read slices of a buffer, or into a MemorySegment.");
        }
        return (A) Array.newInstance(element.arrayType().getComponentType(), (int) length);
    }

    final Span whole(A array) {
        if (Array.getLength(typed(array)) != length()) {
            throw new IllegalArgumentException(this + " needs an array of length " + length() + ", got "
                    + Array.getLength(array) + ". Use slice, or give an offset.");
        }
        return element.span(array, 0);
    }

    final A typed(A array) {
        if (array.getClass() != element.arrayType()) {
            throw new IllegalArgumentException(
                    this + " needs a " + element.arrayType().getSimpleName() + ", got "
                            + array.getClass().getSimpleName() + ".");
        }
        return array;
    }

    static long lengthOf(long bytes, Element element, Object holder) {
        if (bytes % element.bytes() != 0) {
            throw new IllegalArgumentException(holder + " has " + bytes + " bytes, which is no multiple of the "
                    + element.bytes() + " of a " + element.label() + ".");
        }
        return bytes / element.bytes();
    }

    private void checkSameLength(TypedBuffer<?> target) {
        if (length() != target.length()) {
            throw new IllegalArgumentException(
                    "Cannot copy " + this + " to " + target + ": the lengths differ. Use slice.");
        }
    }

    private boolean isOpen() {
        return region.isOpen() && !context.lifetime.isClosed();
    }

    private Span part(A array, int offset) {
        int available = Array.getLength(typed(array));
        if (offset < 0 || length() > available - (long) offset) {
            throw new IndexOutOfBoundsException(
                    this + " does not fit at index " + offset + " of an array of length " + available + ".");
        }
        return element.span(array, offset);
    }

    private Span bytes(MemorySegment segment) {
        if (segment.byteSize() != region.bytes) {
            throw new IllegalArgumentException(
                    this + " needs a segment of " + region.bytes + " bytes, got " + segment.byteSize() + ".");
        }
        return Span.of(segment);
    }

    private void copy(
            CommandQueue queue, TypedBuffer<A> target, BiFunction<TypedBuffer<?>, TypedBuffer<?>, Command> command) {
        context.owns(queue.context, queue);
        queue.submit(List.of(this, target), operands -> {
            TypedBuffer<?> from = (TypedBuffer<?>) operands.getFirst();
            TypedBuffer<?> to = (TypedBuffer<?>) operands.getLast();
            from.checkOperand(this);
            to.checkOperand(this);
            if (from instanceof HostBuffer && to instanceof HostBuffer) {
                throw new UnsupportedOperationException(
                        "A queue cannot copy between two HostBuffers. Use target.write(source.segment()).");
            }
            return command.apply(from, to);
        });
    }

    /** Throws unless this can stand where {@code like} does. */
    final void checkOperand(TypedBuffer<?> like) {
        like.context.owns(context, this);
        checkOpen();
        checkSameType(like);
    }

    private void checkSameType(TypedBuffer<?> like) {
        if (element.arrayType() != like.element.arrayType()) {
            throw new IllegalArgumentException(this + " and " + like + " differ in element type.");
        }
    }
}
