package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;

import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Sizes;
import dev.gatun.driver.Traits;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

final class ClMemory implements NativeMemory {
    final MemorySegment buffer;
    final long bytes;

    private final ClContext context;
    private @Nullable ClQueue mappedOn;
    private long hostAddress;

    /** Fine-grained shared memory behind the buffer, or 0. */
    private final long shared;

    private ClMemory(ClContext context, long flags, long bytes, boolean share) {
        this.context = context;
        this.bytes = bytes;
        Traits traits = context.device.traits();
        if (bytes > traits.maxAllocation() && traits.sharesHostMemory()) {
            throw context.status.failure(
                    CL_INVALID_BUFFER_SIZE(),
                    "clCreateBuffer",
                    Sizes.format(bytes) + " is above this device's " + Sizes.format(traits.maxAllocation()) + " limit");
        }
        MemorySegment behind =
                share ? clSVMAlloc(context.context, flags | CL_MEM_SVM_FINE_GRAIN_BUFFER(), bytes, 0) : NULL;
        this.shared = behind.address();
        try {
            this.buffer = context.create(
                    "clCreateBuffer",
                    (arena, error) -> clCreateBuffer(
                            context.context,
                            shared == 0 ? flags : flags | CL_MEM_USE_HOST_PTR(),
                            bytes,
                            behind,
                            error));
        } catch (RuntimeException e) {
            freeShared();
            throw e;
        }
    }

    static ClMemory onDevice(ClContext context, ClQueue queue, long bytes) {
        ClMemory memory = new ClMemory(context, CL_MEM_READ_WRITE(), bytes, context.sharesFinely);
        boolean fits =
                context.allocated.addAndGet(bytes) <= context.device.traits().globalMemory();
        try (Arena arena = Arena.ofConfined()) {
            if (!fits) {
                context.status.check(CL_MEM_OBJECT_ALLOCATION_FAILURE(), "clCreateBuffer");
            } else if (context.device.reportsFullMemoryOnMigration()) {
                MemorySegment list = arena.allocateFrom(ADDRESS, memory.buffer);
                context.status.check(
                        clEnqueueMigrateMemObjects(
                                queue.queue, 1, list, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED(), 0, NULL, NULL),
                        "clEnqueueMigrateMemObjects");
            }
        } catch (RuntimeException e) {
            memory.close();
            throw e;
        }
        return memory;
    }

    /** Drivers pin a buffer that they allocate on the host, and copy from its mapped address at full speed. */
    static ClMemory pinned(ClContext context, ClQueue service, long bytes) {
        ClMemory memory = new ClMemory(context, CL_MEM_READ_WRITE() | CL_MEM_ALLOC_HOST_PTR(), bytes, false);
        try {
            memory.hostAddress = context.create(
                            "clEnqueueMapBuffer",
                            (arena, error) -> clEnqueueMapBuffer(
                                    service.queue,
                                    memory.buffer,
                                    CL_TRUE(),
                                    CL_MAP_READ() | CL_MAP_WRITE(),
                                    0,
                                    bytes,
                                    0,
                                    NULL,
                                    NULL,
                                    error))
                    .address();
        } catch (RuntimeException e) {
            memory.release();
            throw e;
        }
        memory.mappedOn = service;
        return memory;
    }

    @Override
    public long handle() {
        return buffer.address();
    }

    @Override
    public long hostAddress() {
        return hostAddress;
    }

    @Override
    public long directAddress() {
        return shared;
    }

    @Override
    public void close() {
        if (mappedOn == null) {
            context.allocated.addAndGet(-bytes);
        } else {
            context.status.checkRelease(
                    clEnqueueUnmapMemObject(
                            mappedOn.queue, buffer, MemorySegment.ofAddress(hostAddress), 0, NULL, NULL),
                    "clEnqueueUnmapMemObject");
            context.status.checkRelease(clFinish(mappedOn.queue), "clFinish");
        }
        release();
    }

    private void release() {
        context.status.checkRelease(clReleaseMemObject(buffer), "clReleaseMemObject");
        freeShared();
    }

    private void freeShared() {
        if (shared != 0) {
            clSVMFree(context.context, MemorySegment.ofAddress(shared));
        }
    }
}
