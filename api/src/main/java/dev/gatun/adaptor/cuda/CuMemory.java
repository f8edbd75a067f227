package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.CUDA_ERROR_OUT_OF_MEMORY;
import static dev.gatun.bindings.cuda.CU.CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS;
import static dev.gatun.bindings.cuda.CU.CU_MEMHOSTALLOC_DEVICEMAP;
import static dev.gatun.bindings.cuda.CU.CU_MEM_ATTACH_GLOBAL;
import static dev.gatun.bindings.cuda.CU.cuMemAllocManaged;
import static dev.gatun.bindings.cuda.CU.cuMemAlloc_v2;
import static dev.gatun.bindings.cuda.CU.cuMemFreeHost;
import static dev.gatun.bindings.cuda.CU.cuMemFree_v2;
import static dev.gatun.bindings.cuda.CU.cuMemHostAlloc;

import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Placement;
import dev.gatun.driver.Traits;
import java.lang.foreign.MemorySegment;

/**
 * With unified addressing, every kind of memory is just an address.
 *
 * @param hostSide whether it is the host's side of copies, which kernels never get
 */
record CuMemory(CuContext context, long handle, long bytes, Placement placement, boolean hostSide)
        implements NativeMemory {
    static CuMemory allocate(CuContext context, long bytes, Placement placement, boolean hostSide) {
        long handle = switch (placement) {
            case DEVICE -> context.get("cuMemAlloc", out -> cuMemAlloc_v2(out, bytes));
            case MAPPED ->
                context.get("cuMemHostAlloc", out -> cuMemHostAlloc(out, bytes, CU_MEMHOSTALLOC_DEVICEMAP()));
            case SHARED -> managed(context, bytes);
        };
        return new CuMemory(context, handle, bytes, placement, hostSide);
    }

    /** Without concurrent access, the host's touch of any managed page while any kernel runs ends the process. */
    private static long managed(CuContext context, long bytes) {
        Traits traits = context.device.traits();
        if (context.device.attribute(CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS()) == 0) {
            throw traits.lack("Shared memory, unlike mapped memory,", "CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS");
        }
        try {
            // The driver would promise any amount, and the system kill the process on its use.
            if (context.device.managedBytes.addAndGet(bytes) > traits.globalMemory()) {
                throw context.status.failure(
                        CUDA_ERROR_OUT_OF_MEMORY(),
                        "cuMemAllocManaged",
                        "all shared buffers together must fit the device");
            }
            return context.get("cuMemAllocManaged", out -> cuMemAllocManaged(out, bytes, CU_MEM_ATTACH_GLOBAL()));
        } catch (RuntimeException e) {
            context.device.managedBytes.addAndGet(-bytes);
            throw e;
        }
    }

    @Override
    public long hostAddress() {
        return hostSide ? handle : 0;
    }

    @Override
    public long directAddress() {
        return placement == Placement.DEVICE ? 0 : handle;
    }

    @Override
    public void close() {
        if (placement == Placement.SHARED) {
            context.device.managedBytes.addAndGet(-bytes);
        }
        if (placement == Placement.MAPPED) {
            context.release("cuMemFreeHost", () -> cuMemFreeHost(MemorySegment.ofAddress(handle)));
        } else {
            context.release("cuMemFree", () -> cuMemFree_v2(handle));
        }
    }
}
