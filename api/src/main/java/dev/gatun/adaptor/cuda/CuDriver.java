package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;

import dev.gatun.StatusException;
import dev.gatun.bindings.NativeLibrary;
import dev.gatun.bindings.cuda.CU;
import dev.gatun.driver.Driver;
import dev.gatun.driver.NativeDevice;
import dev.gatun.status.StatusMapping;
import dev.gatun.status.StatusTable;
import java.util.ArrayList;
import java.util.List;

public final class CuDriver implements Driver {
    private static final int OLDEST = 12_000;
    private static final StatusMapping STATUS = new StatusMapping(StatusTable.CUDA, "");

    /** For the service loader. */
    public CuDriver() {}

    @Override
    public String name() {
        return "cuda";
    }

    @Override
    public Discovery discover() {
        List<NativeDevice> devices = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        try {
            NativeLibrary.CUDA.require();
            if (version() < OLDEST) {
                throw new UnsupportedOperationException("NVIDIA's driver offers CUDA " + version() / 1000 + "."
                        + version() % 1000 / 10 + ", and Gatun needs 12.0. Install driver 525 or later.");
            }
            STATUS.check(cuInit(0), "cuInit");
            for (int i = 0, count = (int) Out.get(STATUS, "cuDeviceGetCount", CU::cuDeviceGetCount); i < count; i++) {
                try {
                    devices.add(new CuDevice(i));
                } catch (StatusException e) {
                    problems.add(String.valueOf(e.getMessage()));
                }
            }
        } catch (StatusException | UnsupportedOperationException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
        return new Discovery(
                devices.isEmpty() ? List.of() : List.of(new NativePlatform(0, "NVIDIA CUDA", devices)), problems);
    }

    /** 1000 times the major version, plus 10 times the minor. */
    public static int version() {
        return (int) Out.get(STATUS, "cuDriverGetVersion", CU::cuDriverGetVersion);
    }
}
