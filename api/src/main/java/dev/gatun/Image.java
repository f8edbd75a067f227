package dev.gatun;

import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeImage;
import dev.gatun.memory.Element;
import dev.gatun.memory.ImageCopy;
import dev.gatun.memory.Span;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Pixels in one to three dimensions, in the layout that the device's texture units like. As a kernel argument it serves
 * OpenCL's image types and CUDA's {@code cudaSurfaceObject_t}; {@link #sampledBy} serves a {@code cudaTextureObject_t}.
 * Work on it is ordered as on a buffer.
 *
 * @param <A> the Java array that holds its channels, row by row
 */
public final class Image<A> extends Queryable<Image<?>> implements AutoCloseable {
    final Context context;
    final Region region;
    final NativeImage image;
    final Lifetime lifetime;

    /** Of the parameters that it serves. */
    final String typeName;

    private final ImageFormat format;
    private final NativeImage.Shape shape;
    private final Element element;

    /** An image and the way to read it, for a CUDA texture parameter. */
    public record Texture(Image<?> image, Sampler sampler) {}

    private Image(Context context, ImageFormat format, NativeImage.Shape shape, Element element) {
        this.context = context;
        this.format = format;
        this.shape = shape;
        this.element = element;
        this.typeName = context.isCuda() ? "cudaSurfaceObject_t" : "image" + shape.dimensions() + "d_t";
        this.image = context.driver.newImage(shape);
        this.region = context.allocator.regionOf(image, shape.bytes());
        this.lifetime = context.allocator.own(toString(), region, () -> {});
    }

    static <A> Image<A> create(Context context, Class<A> arrayType, ImageFormat format, long[] size) {
        if (arrayType != format.channel().arrayType()) {
            throw new IllegalArgumentException(format.channel() + " is held in "
                    + format.channel().arrayType().getSimpleName() + ", not " + arrayType.getSimpleName() + ".");
        }
        if (size.length < 1 || size.length > 3 || Arrays.stream(size).anyMatch(each -> each < 1)) {
            throw new IllegalArgumentException(
                    "An image needs 1 to 3 sizes of 1 or more, got " + Arrays.toString(size) + ".");
        }
        if (!context.lifetime.get(() -> has(context, format))) {
            throw new UnsupportedOperationException(context.device().id() + " has no images of " + format + ". It has: "
                    + context.imageFormats() + ".");
        }
        int[] largest = context.lifetime.get(() -> context.driver.largestImage(size.length));
        if (IntStream.range(0, size.length).anyMatch(d -> size[d] > largest[d])) {
            throw new IllegalArgumentException("An image of " + Arrays.toString(size) + " is above the limit of "
                    + Arrays.toString(largest) + " on " + context.device().id() + ".");
        }
        Element element = context.element(arrayType);
        Extent extent = Extent.of(size, 1);
        NativeImage.Shape shape =
                new NativeImage.Shape(format.channels(), format.channel().name(), element.bytes(), size.length, extent);
        Image<A> image =
                context.allocator.obtain("IMAGE", shape.bytes(), () -> new Image<>(context, format, shape, element));
        try (DeviceBuffer<A> zeros = context.allocate(arrayType, image.length())) {
            image.copyFrom(zeros);
            return image;
        } catch (RuntimeException e) {
            image.close();
            throw e;
        }
    }

    static List<ImageFormat> formats(Context context) {
        return Stream.of(ImageFormat.Channel.values())
                .flatMap(channel -> Stream.of(1, 2, 4).map(channels -> new ImageFormat(channels, channel)))
                .filter(format -> has(context, format))
                .toList();
    }

    private static boolean has(Context context, ImageFormat format) {
        return context.driver.hasImages(format.channels(), format.channel().name());
    }

    public Context context() {
        return context;
    }

    public ImageFormat format() {
        return format;
    }

    public int dimensions() {
        return shape.dimensions();
    }

    public long width() {
        return shape.size().x();
    }

    public long height() {
        return shape.size().y();
    }

    public long depth() {
        return shape.size().z();
    }

    /** Pixels times channels. */
    public long length() {
        return region.bytes / element.bytes();
    }

    public void write(A channels) {
        Span span = whole(channels);
        if (isDirect()) {
            context.transfer(context.queue(), region, span, true);
            return;
        }
        try (DeviceBuffer<A> staged = context.upload(channels)) {
            copyFrom(staged);
        }
    }

    /** Waits for earlier work on the image, and copies it into an array of its length. */
    public void read(A channels) {
        Span span = whole(channels);
        if (isDirect()) {
            context.transfer(context.queue(), region, span, false);
            return;
        }
        try (DeviceBuffer<A> staged = context.allocate(element, length())) {
            copyTo(staged);
            staged.read(channels);
        }
    }

    public A toArray() {
        A channels = TypedBuffer.newArray(element, length(), this);
        read(channels);
        return channels;
    }

    /** Queues a copy from a buffer of the image's length. */
    public void copyFrom(DeviceBuffer<A> source) {
        copy(source, true);
    }

    public void copyTo(DeviceBuffer<A> target) {
        copy(target, false);
    }

    public Texture sampledBy(Sampler sampler) {
        context.owns(sampler.context, sampler);
        return new Texture(this, sampler);
    }

    /** The {@code cl_mem} or {@code CUarray}. Valid until this is closed. */
    public long rawHandle() {
        Allocator.pin(region);
        return lifetime.get(image::handle);
    }

    /** Waits for queued work on the image. */
    @Override
    public void close() {
        context.recorder.refuseIfLent("close");
        lifetime.close();
    }

    @Override
    public String toString() {
        String size = IntStream.range(0, dimensions())
                .mapToObj(d -> Long.toString(shape.size().get(d)))
                .collect(Collectors.joining(" x "));
        return "Image[" + size + " of " + format + " on " + context.device().id() + "]";
    }

    @Override
    Lifetime guard() {
        return lifetime;
    }

    private Span whole(A channels) {
        if (channels.getClass() != element.arrayType() || Array.getLength(channels) != length()) {
            throw new IllegalArgumentException(this + " needs an array of " + length() + " " + element.label()
                    + "s, got " + channels.getClass().getSimpleName()
                    + (channels.getClass().isArray() ? " of " + Array.getLength(channels) : "") + ".");
        }
        return element.span(channels, 0);
    }

    /** Other images pass through a buffer, which takes data in chunks. */
    private boolean isDirect() {
        return lifetime.get(() -> context.transfers.moves(image, region.bytes));
    }

    private void copy(DeviceBuffer<A> buffer, boolean toImage) {
        context.queue().submit(List.of(buffer), operands -> {
            TypedBuffer<?> operand = (TypedBuffer<?>) operands.getFirst();
            lifetime.check();
            operand.checkOpen();
            context.owns(operand.context, operand);
            if (operand.element != element || operand.length() != length() || operand instanceof HostBuffer) {
                throw new IllegalArgumentException(this + " needs a DeviceBuffer of " + length() + " " + element.label()
                        + "s, got " + operand + ".");
            }
            return ImageCopy.of(operand.region, region, toImage, context.allocator);
        });
    }
}
