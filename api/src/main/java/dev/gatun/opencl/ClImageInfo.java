package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.Image;
import dev.gatun.ImageFormat;
import dev.gatun.Info;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.info.Table;
import java.util.List;

/** The queries of {@code clGetImageInfo}. */
public final class ClImageInfo {
    private static final Table<Image<?>> KEYS = ClTables.table(ClQuery.IMAGE);

    // spotless:off
    public static final Info<Image<?>, ImageFormat> FORMAT = KEYS.fixed("CL_IMAGE_FORMAT", 0x1110, A_FORMAT);
    public static final Info<Image<?>, Long> ELEMENT_SIZE = KEYS.fixed("CL_IMAGE_ELEMENT_SIZE", 0x1111, BYTES);
    public static final Info<Image<?>, Long> ROW_PITCH = KEYS.fixed("CL_IMAGE_ROW_PITCH", 0x1112, BYTES);
    public static final Info<Image<?>, Long> SLICE_PITCH = KEYS.fixed("CL_IMAGE_SLICE_PITCH", 0x1113, BYTES);
    public static final Info<Image<?>, Long> WIDTH = KEYS.fixed("CL_IMAGE_WIDTH", 0x1114, LONG);
    public static final Info<Image<?>, Long> HEIGHT = KEYS.fixed("CL_IMAGE_HEIGHT", 0x1115, LONG);
    public static final Info<Image<?>, Long> DEPTH = KEYS.fixed("CL_IMAGE_DEPTH", 0x1116, LONG);
    public static final Info<Image<?>, Long> ARRAY_SIZE = KEYS.fixed("CL_IMAGE_ARRAY_SIZE", 0x1117, LONG);
    public static final Info<Image<?>, Long> BUFFER = KEYS.fixed("CL_IMAGE_BUFFER", 0x1118, HEX);
    public static final Info<Image<?>, Integer> NUM_MIP_LEVELS = KEYS.fixed("CL_IMAGE_NUM_MIP_LEVELS", 0x1119, INT);
    public static final Info<Image<?>, Integer> NUM_SAMPLES = KEYS.fixed("CL_IMAGE_NUM_SAMPLES", 0x111A, INT);
    // spotless:on

    private ClImageInfo() {}

    public static List<Info<Image<?>, ?>> all() {
        return KEYS.all();
    }
}
