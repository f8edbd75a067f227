package dev.gatun.opencl;

import static dev.gatun.info.Codec.*;
import static dev.gatun.opencl.ClCodecs.*;

import dev.gatun.Flags;
import dev.gatun.Info;
import dev.gatun.Parameter;
import dev.gatun.adaptor.opencl.ClQuery;
import dev.gatun.info.Table;
import java.util.List;

/** The queries of {@code clGetKernelArgInfo}, which leave typedefs as written. */
public final class ClArgInfo {
    private static final Table<Parameter> KEYS = ClTables.table(
            ClTables.query(ClQuery.ARGUMENT, parameter -> parameter.kernel().rawHandle(), Parameter::index));

    // spotless:off
    public static final Info<Parameter, String> NAME = KEYS.fixed("CL_KERNEL_ARG_NAME", 0x119A, TEXT);
    public static final Info<Parameter, String> TYPE_NAME = KEYS.fixed("CL_KERNEL_ARG_TYPE_NAME", 0x1198, TEXT);
    public static final Info<Parameter, Cl.AddressSpace> ADDRESS_QUALIFIER = KEYS.fixed("CL_KERNEL_ARG_ADDRESS_QUALIFIER", 0x1196, Cl.ADDRESS_SPACE.single());
    public static final Info<Parameter, Cl.Access> ACCESS_QUALIFIER = KEYS.fixed("CL_KERNEL_ARG_ACCESS_QUALIFIER", 0x1197, Cl.ACCESS.single());
    public static final Info<Parameter, Flags<Cl.TypeQualifier>> TYPE_QUALIFIER = KEYS.fixed("CL_KERNEL_ARG_TYPE_QUALIFIER", 0x1199, Cl.TYPE_QUALIFIER.flags());
    // spotless:on

    private ClArgInfo() {}

    public static List<Info<Parameter, ?>> all() {
        return KEYS.all();
    }
}
