package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static dev.gatun.bindings.opencl.CL.CL_ADDRESS_CLAMP;
import static dev.gatun.bindings.opencl.CL.CL_ADDRESS_CLAMP_TO_EDGE;
import static dev.gatun.bindings.opencl.CL.CL_ADDRESS_MIRRORED_REPEAT;
import static dev.gatun.bindings.opencl.CL.CL_ADDRESS_REPEAT;
import static dev.gatun.bindings.opencl.CL.CL_FALSE;
import static dev.gatun.bindings.opencl.CL.CL_FILTER_LINEAR;
import static dev.gatun.bindings.opencl.CL.CL_FILTER_NEAREST;
import static dev.gatun.bindings.opencl.CL.CL_FLOAT;
import static dev.gatun.bindings.opencl.CL.CL_HALF_FLOAT;
import static dev.gatun.bindings.opencl.CL.CL_IMAGE_ROW_PITCH;
import static dev.gatun.bindings.opencl.CL.CL_MAP_FAILURE;
import static dev.gatun.bindings.opencl.CL.CL_MEM_OBJECT_IMAGE1D;
import static dev.gatun.bindings.opencl.CL.CL_MEM_OBJECT_IMAGE2D;
import static dev.gatun.bindings.opencl.CL.CL_MEM_OBJECT_IMAGE3D;
import static dev.gatun.bindings.opencl.CL.CL_MEM_READ_WRITE;
import static dev.gatun.bindings.opencl.CL.CL_R;
import static dev.gatun.bindings.opencl.CL.CL_RG;
import static dev.gatun.bindings.opencl.CL.CL_RGBA;
import static dev.gatun.bindings.opencl.CL.CL_SIGNED_INT32;
import static dev.gatun.bindings.opencl.CL.CL_UNORM_INT16;
import static dev.gatun.bindings.opencl.CL.CL_UNORM_INT8;
import static dev.gatun.bindings.opencl.CL.CL_UNSIGNED_INT16;
import static dev.gatun.bindings.opencl.CL.CL_UNSIGNED_INT32;
import static dev.gatun.bindings.opencl.CL.CL_UNSIGNED_INT8;
import static dev.gatun.bindings.opencl.CL.clCreateImage;
import static dev.gatun.bindings.opencl.CL.clCreateSampler;
import static dev.gatun.bindings.opencl.CL.clEnqueueMapImage;
import static dev.gatun.bindings.opencl.CL.clGetSupportedImageFormats;
import static dev.gatun.bindings.opencl.CL.clReleaseMemObject;
import static dev.gatun.bindings.opencl.CL.clReleaseSampler;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.ImageFormat;
import dev.gatun.Sampler;
import dev.gatun.bindings.opencl._cl_image_desc;
import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

record ClImage(ClContext context, MemorySegment image, Shape shape) implements NativeImage {
    static ClImage create(ClContext context, Shape shape) {
        int type = shape.dimensions() == 1
                ? CL_MEM_OBJECT_IMAGE1D()
                : shape.dimensions() == 2 ? CL_MEM_OBJECT_IMAGE2D() : CL_MEM_OBJECT_IMAGE3D();
        return new ClImage(
                context,
                context.create("clCreateImage", (arena, error) -> {
                    MemorySegment description = _cl_image_desc.allocate(arena);
                    _cl_image_desc.image_type(description, type);
                    _cl_image_desc.image_width(description, shape.size().x());
                    _cl_image_desc.image_height(
                            description, shape.dimensions() > 1 ? shape.size().y() : 0);
                    _cl_image_desc.image_depth(
                            description, shape.dimensions() > 2 ? shape.size().z() : 0);
                    MemorySegment format = arena.allocateFrom(JAVA_LONG, format(shape.channels(), shape.channel()));
                    return clCreateImage(context.context, CL_MEM_READ_WRITE(), format, description, NULL, error);
                }),
                shape);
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
    public long direct() {
        return handle();
    }

    @Override
    public long sampled(Sampling sampling) {
        throw new UnsupportedOperationException("An OpenCL kernel takes the image and the sampler as two arguments.");
    }

    @Override
    public void close() {
        context.release("clReleaseMemObject", () -> clReleaseMemObject(image));
    }

    @Override
    public boolean mapsDensely() {
        return shape.dimensions() < 3
                && context.device.traits().cpu()
                && ClQuery.IMAGE.number(context.status, image, CL_IMAGE_ROW_PITCH()) == shape.rowBytes();
    }

    /** The whole image, which {@link #mapsDensely}. */
    long map(MemorySegment queue, long flags, MemorySegment event) {
        return context.create("clEnqueueMapImage", (arena, error) -> {
                    MemorySegment pitch = arena.allocateFrom(JAVA_LONG, shape.rowBytes());
                    MemorySegment mapped = clEnqueueMapImage(
                            queue,
                            image,
                            CL_FALSE(),
                            flags,
                            arena.allocate(JAVA_LONG, 3),
                            region(arena),
                            pitch,
                            arena.allocate(JAVA_LONG),
                            0,
                            NULL,
                            event,
                            error);
                    if (pitch.get(JAVA_LONG, 0)
                            != shape.rowBytes()) { // The driver goes back on its word, and rows would shear.
                        context.status.checkCommand(CL_MAP_FAILURE(), "clEnqueueMapImage");
                    }
                    return mapped;
                })
                .address();
    }

    MemorySegment region(Arena arena) {
        return arena.allocateFrom(
                JAVA_LONG, shape.size().x(), shape.size().y(), shape.size().z());
    }
}
