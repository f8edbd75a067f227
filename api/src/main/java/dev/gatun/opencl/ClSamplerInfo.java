package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.Context;
import dev.gatun.Info;
import dev.gatun.Sampler;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.info.Table;
import java.util.List;

/** The queries of {@code clGetSamplerInfo}. */
public final class ClSamplerInfo {
    private static final Table<Sampler> KEYS = ClTables.table(ClQuery.SAMPLER);

    // spotless:off
    public static final Info<Sampler, Integer> REFERENCE_COUNT = KEYS.live("CL_SAMPLER_REFERENCE_COUNT", 0x1150, INT);
    public static final Info<Sampler, Context> CONTEXT = KEYS.fixed("CL_SAMPLER_CONTEXT", 0x1151, A_CONTEXT);
    public static final Info<Sampler, Boolean> NORMALIZED_COORDS = KEYS.fixed("CL_SAMPLER_NORMALIZED_COORDS", 0x1152, BOOL);
    public static final Info<Sampler, Cl.Addressing> ADDRESSING_MODE = KEYS.fixed("CL_SAMPLER_ADDRESSING_MODE", 0x1153, Cl.ADDRESSING.single());
    public static final Info<Sampler, Cl.Filter> FILTER_MODE = KEYS.fixed("CL_SAMPLER_FILTER_MODE", 0x1154, Cl.FILTER.single());
    public static final Info<Sampler, Cl.Filter> MIP_FILTER_MODE = KEYS.fixed("CL_SAMPLER_MIP_FILTER_MODE", 0x1155, Cl.FILTER.single(), "cl_khr_mipmap_image");
    public static final Info<Sampler, Float> LOD_MIN = KEYS.fixed("CL_SAMPLER_LOD_MIN", 0x1156, REAL, "cl_khr_mipmap_image");
    public static final Info<Sampler, Float> LOD_MAX = KEYS.fixed("CL_SAMPLER_LOD_MAX", 0x1157, REAL, "cl_khr_mipmap_image");
    public static final Info<Sampler, List<Long>> PROPERTIES = KEYS.fixed("CL_SAMPLER_PROPERTIES", 0x1158, HEXES, "3.0");
    // spotless:on

    private ClSamplerInfo() {}

    public static List<Info<Sampler, ?>> all() {
        return KEYS.all();
    }
}
