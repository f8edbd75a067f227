package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.ImageFormat;
import dev.gatun.Sampler;
import dev.gatun.bindings.cuda.CUDA_ARRAY3D_DESCRIPTOR_st;
import dev.gatun.bindings.cuda.CUDA_RESOURCE_DESC_st;
import dev.gatun.bindings.cuda.CUDA_TEXTURE_DESC_st;
import dev.gatun.driver.NativeImage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/** A CUDA array, with the surface and texture objects that have been asked of it. */
final class CuArray implements NativeImage {
    final MemorySegment array;
    private final Shape shape;
    private final CuContext context;
    private final Map<Sampling, Long> textures = new HashMap<>();
    private long surface;

    CuArray(CuContext context, Shape shape) {
        this.context = context;
        this.shape = shape;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment description = CUDA_ARRAY3D_DESCRIPTOR_st.allocate(arena);
            CUDA_ARRAY3D_DESCRIPTOR_st.Width(description, shape.size().x());
            CUDA_ARRAY3D_DESCRIPTOR_st.Height(
                    description, shape.dimensions() > 1 ? shape.size().y() : 0);
            CUDA_ARRAY3D_DESCRIPTOR_st.Depth(
                    description, shape.dimensions() > 2 ? shape.size().z() : 0);
            CUDA_ARRAY3D_DESCRIPTOR_st.Format(description, format(shape.channel()));
            CUDA_ARRAY3D_DESCRIPTOR_st.NumChannels(description, shape.channels());
            CUDA_ARRAY3D_DESCRIPTOR_st.Flags(description, CUDA_ARRAY3D_SURFACE_LDST());
            this.array = context.create("cuArray3DCreate", out -> cuArray3DCreate_v2(out, description));
        }
    }

    @Override
    public Shape shape() {
        return shape;
    }

    @Override
    public long handle() {
        return array.address();
    }

    @Override
    public synchronized long direct() {
        if (surface == 0) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment resource = resource(arena);
                surface = context.get("cuSurfObjectCreate", out -> cuSurfObjectCreate(out, resource));
            }
        }
        return surface;
    }

    @Override
    public synchronized long sampled(Sampling sampling) {
        boolean integers = shape.channel().contains("INT");
        if (integers && sampling.linear()) {
            throw new IllegalArgumentException(
                    "Integer channels cannot be filtered. Use a NEAREST sampler, or UNORM channels.");
        }
        return textures.computeIfAbsent(sampling, key -> {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment resource = resource(arena);
                MemorySegment texture = CUDA_TEXTURE_DESC_st.allocate(arena);
                for (int d = 0; d < 3; d++) {
                    CUDA_TEXTURE_DESC_st.addressMode(texture).setAtIndex(JAVA_INT, d, addressing(sampling.edge()));
                }
                CUDA_TEXTURE_DESC_st.filterMode(
                        texture, sampling.linear() ? CU_TR_FILTER_MODE_LINEAR() : CU_TR_FILTER_MODE_POINT());
                CUDA_TEXTURE_DESC_st.flags(
                        texture,
                        (integers ? CU_TRSF_READ_AS_INTEGER() : 0)
                                | (sampling.normalized() ? CU_TRSF_NORMALIZED_COORDINATES() : 0));
                return context.get("cuTexObjectCreate", out -> cuTexObjectCreate(out, resource, texture, NULL));
            }
        });
    }

    private static int format(String channel) {
        return switch (ImageFormat.Channel.valueOf(channel)) {
            case UNORM8, UINT8 -> CU_AD_FORMAT_UNSIGNED_INT8();
            case UNORM16, UINT16 -> CU_AD_FORMAT_UNSIGNED_INT16();
            case UINT32 -> CU_AD_FORMAT_UNSIGNED_INT32();
            case INT32 -> CU_AD_FORMAT_SIGNED_INT32();
            case HALF -> CU_AD_FORMAT_HALF();
            case FLOAT -> CU_AD_FORMAT_FLOAT();
        };
    }

    private static int addressing(String edge) {
        return switch (Sampler.Edge.valueOf(edge)) {
            case CLAMP -> CU_TR_ADDRESS_MODE_CLAMP();
            case ZERO -> CU_TR_ADDRESS_MODE_BORDER();
            case REPEAT -> CU_TR_ADDRESS_MODE_WRAP();
            case MIRROR -> CU_TR_ADDRESS_MODE_MIRROR();
        };
    }

    private MemorySegment resource(Arena arena) {
        MemorySegment resource = CUDA_RESOURCE_DESC_st.allocate(arena);
        CUDA_RESOURCE_DESC_st.resType(resource, CU_RESOURCE_TYPE_ARRAY());
        CUDA_RESOURCE_DESC_st.res(resource).set(ADDRESS, 0, array);
        return resource;
    }

    @Override
    public synchronized void close() {
        textures.values().forEach(texture -> context.release("cuTexObjectDestroy", () -> cuTexObjectDestroy(texture)));
        if (surface != 0) {
            context.release("cuSurfObjectDestroy", () -> cuSurfObjectDestroy(surface));
        }
        context.release("cuArrayDestroy", () -> cuArrayDestroy(array));
    }
}
