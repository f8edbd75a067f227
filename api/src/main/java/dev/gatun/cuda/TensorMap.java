package dev.gatun.cuda;

import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_DATA_TYPE_FLOAT16;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_DATA_TYPE_FLOAT64;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_DATA_TYPE_INT32;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_DATA_TYPE_INT64;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_DATA_TYPE_UINT16;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_DATA_TYPE_UINT8;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_INTERLEAVE_NONE;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_L2_PROMOTION_NONE;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_SWIZZLE_128B;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_SWIZZLE_32B;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_SWIZZLE_64B;
import static dev.gatun.bindings.cuda.CU.CU_TENSOR_MAP_SWIZZLE_NONE;
import static dev.gatun.bindings.cuda.CU.cuTensorMapEncodeTiled;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.bindings.cuda.CUtensorMap_st;
import dev.gatun.driver.CType;
import dev.gatun.driver.Scalar;
import dev.gatun.launch.Descriptor;
import dev.gatun.order.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;

/**
 * Describes a buffer to the tensor memory accelerator of compute capability 9.0. It is the argument for a {@code const
 * __grid_constant__ CUtensorMap} parameter, and orders the launch as if that wrote the buffer. It needs no closing.
 */
@SuppressWarnings("exports") // users never name the superclass
public final class TensorMap extends Descriptor {
    /** How rows of a tile are shuffled in shared memory, to spare bank conflicts. */
    public enum Swizzle {
        NONE(Integer.MAX_VALUE, CU_TENSOR_MAP_SWIZZLE_NONE()),
        BYTES_32(32, CU_TENSOR_MAP_SWIZZLE_32B()),
        BYTES_64(64, CU_TENSOR_MAP_SWIZZLE_64B()),
        BYTES_128(128, CU_TENSOR_MAP_SWIZZLE_128B());

        private final int widestRow;
        private final int code;

        Swizzle(int widestRow, int code) {
            this.widestRow = widestRow;
            this.code = code;
        }
    }

    private static final int ALIGNMENT = 16;
    private static final Map<Scalar, Integer> TYPES = Map.of(
            Scalar.CHAR, CU_TENSOR_MAP_DATA_TYPE_UINT8(),
            Scalar.SHORT, CU_TENSOR_MAP_DATA_TYPE_UINT16(),
            Scalar.USHORT, CU_TENSOR_MAP_DATA_TYPE_UINT16(),
            Scalar.INT, CU_TENSOR_MAP_DATA_TYPE_INT32(),
            Scalar.LONG, CU_TENSOR_MAP_DATA_TYPE_INT64(),
            Scalar.HALF, CU_TENSOR_MAP_DATA_TYPE_FLOAT16(),
            Scalar.FLOAT, CU_TENSOR_MAP_DATA_TYPE_FLOAT32(),
            Scalar.DOUBLE, CU_TENSOR_MAP_DATA_TYPE_FLOAT64());

    private final String description;

    private TensorMap(Context context, Region region, MemorySegment bytes, String description) {
        super(context, region, bytes);
        this.description = description;
    }

    public static TensorMap tiled(DeviceBuffer<?> buffer, long[] shape, int[] tile) {
        return tiled(buffer, shape, tile, Swizzle.NONE);
    }

    /**
     * A dense tensor that kernels move a tile at a time. What a tile holds beyond the tensor reads as zeros.
     *
     * @param shape one to five sizes, the fastest dimension first. A row's bytes are a multiple of 16
     * @param tile as many sizes, up to 256, under the same rule
     */
    public static TensorMap tiled(DeviceBuffer<?> buffer, long[] shape, int[] tile, Swizzle swizzle) {
        Context context = Features.require(buffer.context(), "A tensor map");
        if (!context.device().version().isAtLeast(9, 0)) {
            throw Features.lack("A tensor map", "compute capability 9.0", context);
        }
        Region region = Features.inside().regionOf(context, buffer);
        CType element = Features.inside().elementOf(buffer).type();
        long[] sizes = shape.clone();
        int[] box = tile.clone();
        String description = "TensorMap[" + Arrays.toString(sizes) + " in tiles of " + Arrays.toString(box) + " over "
                + buffer + "]";
        String fault = fault(region, element, sizes, box, swizzle);
        if (!fault.isEmpty()) {
            throw new IllegalArgumentException(description + " needs " + fault + ".");
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment map = arena.allocate(CUtensorMap_st.sizeof(), 128);
            long[] strides = sizes.clone();
            strides[0] *= element.size();
            Arrays.parallelPrefix(strides, (below, size) -> below * size);
            CuTables.ask(
                    context,
                    "cuTensorMapEncodeTiled",
                    unused -> cuTensorMapEncodeTiled(
                            map,
                            requireNonNull(TYPES.get(element.scalar())),
                            sizes.length,
                            MemorySegment.ofAddress(Features.address(region)),
                            arena.allocateFrom(JAVA_LONG, sizes),
                            arena.allocateFrom(JAVA_LONG, strides),
                            arena.allocateFrom(JAVA_INT, box),
                            arena.allocateFrom(JAVA_INT, 1, 1, 1, 1, 1),
                            CU_TENSOR_MAP_INTERLEAVE_NONE(),
                            swizzle.code,
                            CU_TENSOR_MAP_L2_PROMOTION_NONE(),
                            CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE()));
            return new TensorMap(context, region, MemorySegment.ofArray(map.toArray(JAVA_BYTE)), description);
        }
    }

    /** What is lacking, or nothing. */
    private static String fault(Region region, CType element, long[] shape, int[] tile, Swizzle swizzle) {
        if (element.width() != 1 || !TYPES.containsKey(element.scalar())) {
            return "elements that are numbers";
        } else if (shape.length < 1 || shape.length > 5 || tile.length != shape.length) {
            return "1 to 5 sizes, and as many for the tile";
        } else if (Arrays.stream(shape).anyMatch(size -> size < 1 || size > 1L << 32)
                || Arrays.stream(tile).anyMatch(size -> size < 1 || size > 256)) {
            return "sizes from 1 to 2^32, and tile sizes from 1 to 256";
        } else if (Arrays.stream(shape).asDoubleStream().reduce(element.size(), (a, b) -> a * b) > region.bytes) {
            return "a longer buffer";
        } else if (Features.address(region) % ALIGNMENT != 0
                || tile[0] * element.size() % ALIGNMENT != 0
                || (shape.length > 1 && shape[0] * element.size() % ALIGNMENT != 0)) {
            return "a start, rows and tile rows that are multiples of 16 bytes";
        }
        return tile[0] * element.size() > swizzle.widestRow ? "tile rows of up to " + swizzle.widestRow + " bytes" : "";
    }

    @Override
    public String toString() {
        return description;
    }
}
