package dev.gatun.benchmarks;

import dev.gatun.Device;
import dev.gatun.opencl.ClDeviceInfo;
import java.util.function.IntSupplier;
import org.jocl.CL;
import org.jocl.Pointer;

/** Asking a device for a value that cannot change. */
final class Queries {
    static final int BATCH = 1000;

    private Queries() {}

    static Work computeUnits(Subject<?> subject, Device device) {
        IntSupplier query = () -> device.get(ClDeviceInfo.MAX_COMPUTE_UNITS);
        IntSupplier chosen = !(subject instanceof JoclSubject jocl)
                ? query
                : () -> {
                    int[] value = new int[1];
                    CL.clGetDeviceInfo(
                            jocl.device, CL.CL_DEVICE_MAX_COMPUTE_UNITS, Integer.BYTES, Pointer.to(value), null);
                    return value[0];
                };
        long[] sum = new long[1];
        return new Work(
                () -> {
                    sum[0] = 0;
                    for (int i = 0; i < BATCH; i++) {
                        sum[0] += chosen.getAsInt();
                    }
                },
                () -> Work.check(sum[0] == (long) BATCH * device.computeUnits(), "the answers add up to " + sum[0]));
    }
}
