package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.ImageFormat;
import dev.gatun.Sampler;
import dev.gatun.bindings.opencl._cl_image_desc;
import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Placement;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The backing is the memory under it, where the host may use that in place. */
record ClImage(
        ClContext context,
        MemorySegment image,
        Shape shape,
        @Nullable ClMemory backing) implements NativeImage {
    static ClImage create(ClContext context, Shape shape) {
        ClMemory backing = context.device.keepsImagesInPlace() && ClMemory.sharesNext(context)
                ? ClMemory.allocate(context, shape.bytes(), Placement.SHARED)
                : null;
        try {
            return new ClImage(
                    context, create(context, shape, backing == null ? 0 : backing.directAddress()), shape, backing);
        } catch (RuntimeException e) {
            if (backing != null) {
                backing.close();
            }
            throw e;
        }
    }

    private static MemorySegment create(ClContext context, Shape shape, long host) {
        int type = shape.dimensions() == 1
                ? CL_MEM_OBJECT_IMAGE1D()
                : shape.dimensions() == 2 ? CL_MEM_OBJECT_IMAGE2D() : CL_MEM_OBJECT_IMAGE3D();
        return context.create("clCreateImage", (arena, error) -> {
            MemorySegment description = _cl_image_desc.allocate(arena);
            _cl_image_desc.image_type(description, type);
            _cl_image_desc.image_width(description, shape.size().x());
            _cl_image_desc.image_height(
                    description, shape.dimensions() > 1 ? shape.size().y() : 0);
            _cl_image_desc.image_depth(
                    description, shape.dimensions() > 2 ? shape.size().z() : 0);
            MemorySegment format = arena.allocateFrom(JAVA_LONG, format(shape.channels(), shape.channel()));
            long flags = CL_MEM_READ_WRITE() | (host == 0 ? 0 : CL_MEM_USE_HOST_PTR());
            return clCreateImage(context.context, flags, format, description, MemorySegment.ofAddress(host), error);
        });
    }

    static boolean supports(ClContext context, int channels, String channel) {
        if (!context.device.hasImages()) {
            return false;
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment formats = arena.allocate(JAVA_LONG, 1024);
            context.status.check(
                    clGetSupportedImageFormats(
                            context.context,
                            CL_MEM_READ_WRITE(),
                            CL_MEM_OBJECT_IMAGE2D(),
                            1024,
                            formats,
                            arena.allocate(JAVA_INT)),
                    "clGetSupportedImageFormats");
            return Arrays.stream(formats.toArray(JAVA_LONG)).anyMatch(known -> known == format(channels, channel));
        }
    }

    static NativeMemory sampler(ClContext context, Sampling sampling) {
        int addressing = switch (Sampler.Edge.valueOf(sampling.edge())) {
            case CLAMP -> CL_ADDRESS_CLAMP_TO_EDGE();
            case ZERO -> CL_ADDRESS_CLAMP();
            case REPEAT -> CL_ADDRESS_REPEAT();
            case MIRROR -> CL_ADDRESS_MIRRORED_REPEAT();
        };
        MemorySegment sampler = context.create(
                "clCreateSampler",
                (arena, error) -> clCreateSampler(
                        context.context,
                        sampling.normalized() ? 1 : 0,
                        addressing,
                        sampling.linear() ? CL_FILTER_LINEAR() : CL_FILTER_NEAREST(),
                        error));
        return new NativeMemory.Handle(
                sampler.address(), () -> context.release("clReleaseSampler", () -> clReleaseSampler(sampler)));
    }

    /** The two halves of a {@code cl_image_format}. */
    private static long format(int channels, String channel) {
        long type = switch (ImageFormat.Channel.valueOf(channel)) {
            case UNORM8 -> CL_UNORM_INT8();
            case UNORM16 -> CL_UNORM_INT16();
            case UINT8 -> CL_UNSIGNED_INT8();
            case UINT16 -> CL_UNSIGNED_INT16();
            case UINT32 -> CL_UNSIGNED_INT32();
            case INT32 -> CL_SIGNED_INT32();
            case HALF -> CL_HALF_FLOAT();
            case FLOAT -> CL_FLOAT();
        };
        return type << Integer.SIZE | (channels == 1 ? CL_R() : channels == 2 ? CL_RG() : CL_RGBA());
    }

    @Override
    public long handle() {
        return image.address();
    }

    @Override
    public long directAddress() {
        return backing == null ? 0 : backing.directAddress();
    }

    @Override
    public long direct() {
        return handle();
    }

    @Override
    public long sampled(Sampling sampling) {
        throw new UnsupportedOperationException("An OpenCL kernel takes the image and the sampler as two arguments.");
    }

    @Override
    public void close() {
        try {
            context.release("clReleaseMemObject", () -> clReleaseMemObject(image));
        } finally {
            if (backing != null) {
                backing.close();
            }
        }
    }
}
