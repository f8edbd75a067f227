package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.driver.NativeImage;
import dev.gatun.order.Lifetime;
import dev.gatun.order.Region;

/** How a kernel reads an {@link Image}: an argument for OpenCL's {@code sampler_t}, or half of a CUDA texture. */
public final class Sampler extends Queryable<Sampler> implements AutoCloseable {
    /** What lies outside the image. {@code REPEAT} and {@code MIRROR} need coordinates from 0 to 1. */
    public enum Edge {
        CLAMP,
        ZERO,
        REPEAT,
        MIRROR
    }

    public enum Filter {
        NEAREST,
        LINEAR
    }

    public enum Coordinates {
        PIXELS,
        /** From 0 to 1 across the image. */
        NORMALIZED
    }

    final Context context;
    final NativeImage.Sampling sampling;
    final Region region;
    private final Lifetime lifetime;

    Sampler(Context context, Edge edge, Filter filter, Coordinates coordinates) {
        if ((edge == Edge.REPEAT || edge == Edge.MIRROR) && coordinates != Coordinates.NORMALIZED) {
            throw new IllegalArgumentException(edge + " needs NORMALIZED coordinates.");
        }
        requireNonNull(filter, "filter");
        requireNonNull(coordinates, "coordinates");
        this.context = context;
        this.sampling =
                new NativeImage.Sampling(edge.name(), filter == Filter.LINEAR, coordinates == Coordinates.NORMALIZED);
        this.region = context.allocator.regionOf(context.driver.newSampler(sampling), 1);
        this.lifetime = context.allocator.own(toString(), region, () -> {});
    }

    public Context context() {
        return context;
    }

    /** The {@code cl_sampler}, or 0 on CUDA. Valid until this is closed. */
    public long rawHandle() {
        Allocator.pin(region);
        return lifetime.get(region.block.memory::handle);
    }

    @Override
    public void close() {
        context.recorder.refuseIfLent("close");
        lifetime.close();
    }

    @Override
    public String toString() {
        return "Sampler[" + sampling.edge() + (sampling.linear() ? ", LINEAR" : ", NEAREST")
                + (sampling.normalized() ? ", NORMALIZED" : ", PIXELS") + " on "
                + context.device().id() + "]";
    }

    @Override
    Lifetime guard() {
        return lifetime;
    }
}
