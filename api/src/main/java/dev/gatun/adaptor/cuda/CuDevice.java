package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;

import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeDevice;
import dev.gatun.driver.Traits;
import dev.gatun.info.Codec;
import dev.gatun.status.StatusMapping;
import dev.gatun.status.StatusTable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

final class CuDevice implements NativeDevice {
    /** Shared by all contexts on the device, since they are one primary context and die together. */
    final StatusMapping status;

    final AtomicLong managedBytes = new AtomicLong();

    /** Whether a kernel may call printf. Only a wait shows that output, so each poll must then end in one. */
    volatile boolean prints;

    final int device;
    final int architecture;
    private final Traits traits;

    CuDevice(int ordinal) {
        String id = "cuda:" + ordinal;
        this.status = new StatusMapping(StatusTable.CUDA, id);
        this.device = (int) Out.get(status, "cuDeviceGet", out -> cuDeviceGet(out, ordinal));
        this.architecture = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR())
                + attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR());
        long memory = Out.get(status, "cuDeviceTotalMem", out -> cuDeviceTotalMem_v2(out, device));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(256);
            status.check(cuDeviceGetName(name, 255, device), "cuDeviceGetName");
            MemorySegment uuid = arena.allocate(16);
            status.check(cuDeviceGetUuid_v2(uuid, device), "cuDeviceGetUuid");

            this.traits = new Traits(
                    id,
                    name.getString(0),
                    architecture / 10 + "." + architecture % 10,
                    List.of(),
                    true,
                    false,
                    Optional.of(Codec.uuid(uuid.asByteBuffer())),
                    attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT()),
                    memory,
                    memory,
                    Math.max(
                            attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK()),
                            attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN())),
                    attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK()),
                    new Extent(
                            attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X()),
                            attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y()),
                            attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z())),
                    new Extent(
                            attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X()),
                            attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y()),
                            attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z())),
                    1,
                    true,
                    false,
                    false);
        }
    }

    int attribute(int attribute) {
        return (int) Out.get(status, "cuDeviceGetAttribute", out -> cuDeviceGetAttribute(out, attribute, device));
    }

    @Override
    public long handle() {
        return device;
    }

    @Override
    public Traits traits() {
        return traits;
    }

    @Override
    public NativeContext open() {
        status.checkAlive();
        return new CuContext(this);
    }
}
