package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.Placement;
import dev.gatun.driver.Sizes;
import dev.gatun.driver.Traits;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

final class ClMemory implements NativeMemory {
    /** PoCL searches a list of all shared memory for each new buffer over some, so later buffers go without. */
    private static final int MOST_SHARED = 1024;

    final MemorySegment buffer;
    final long bytes;

    private final ClContext context;

    private long hostAddress;

    /** Shared virtual memory behind the buffer, or 0. */
    private final long shared;

    /** What else gives the buffer a host address, where {@link #part} needs one. */
    private final @Nullable ClMemory backing;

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
        long grain = context.sharesFinely ? CL_MEM_SVM_FINE_GRAIN_BUFFER() : 0;
        this.shared =
                share ? clSVMAlloc(context.context, flags | grain, bytes, 0).address() : 0;
        this.backing =
                context.avoidsSubBuffers && !share && flags == CL_MEM_READ_WRITE() ? pinned(context, bytes) : null;
        if (share && shared == 0) {
            context.status.check(CL_MEM_OBJECT_ALLOCATION_FAILURE(), "clSVMAlloc");
        } else if (share) {
            context.sharedBlocks.incrementAndGet();
        }
        try {
            this.buffer = create(context, flags, bytes, backing == null ? shared : backing.hostAddress);
        } catch (RuntimeException e) {
            freeHost();
            throw e;
        }
    }

    private static MemorySegment create(ClContext context, long flags, long bytes, long host) {
        return context.create(
                "clCreateBuffer",
                (arena, error) -> clCreateBuffer(
                        context.context,
                        host == 0 ? flags : flags | CL_MEM_USE_HOST_PTR(),
                        bytes,
                        MemorySegment.ofAddress(host),
                        error));
    }

    /** A new memory object over a range of a buffer. */
    static MemorySegment part(ClContext context, MemorySegment buffer, long offset, long bytes) {
        long host = context.avoidsSubBuffers ? ClQuery.MEMORY.number(context.status, buffer, CL_MEM_HOST_PTR()) : 0;
        return host != 0
                ? create(context, CL_MEM_READ_WRITE(), bytes, host + offset)
                : context.create(
                        "clCreateSubBuffer",
                        (arena, error) -> clCreateSubBuffer(
                                buffer,
                                0,
                                CL_BUFFER_CREATE_TYPE_REGION(),
                                arena.allocateFrom(JAVA_LONG, offset, bytes),
                                error));
    }

    static ClMemory allocate(ClContext context, long bytes, Placement placement) {
        if (placement == Placement.SHARED && !context.device.hasSharedMemory()) {
            throw context.device.traits().lack("Shared memory", "OpenCL 2.0 with CL_DEVICE_SVM_CAPABILITIES");
        }
        boolean share = sharesNext(context) || placement == Placement.SHARED;
        // All of a CPU's memory is the host's, and a plain buffer can have a backing.
        boolean onHost = placement == Placement.MAPPED
                && !share
                && !context.device.traits().cpu();
        ClMemory memory =
                new ClMemory(context, CL_MEM_READ_WRITE() | (onHost ? CL_MEM_ALLOC_HOST_PTR() : 0), bytes, share);
        boolean fits =
                context.allocated.addAndGet(bytes) <= context.device.traits().globalMemory();
        try {
            if (!fits) {
                context.status.check(CL_MEM_OBJECT_ALLOCATION_FAILURE(), "clCreateBuffer");
            } else if (context.device.reportsFullMemoryOnMigration()) {
                context.placing.run(memory::place);
            }
        } catch (RuntimeException e) {
            memory.close();
            throw e;
        }
        return memory;
    }

    /**
     * NVIDIA's driver crashes on a migration that it has to put off, as behind a user event or a map. A write would do as
     * well, but can wait for other queues' kernels.
     */
    private void place(MemorySegment queue) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment list = arena.allocateFrom(ADDRESS, buffer);
            context.status.check(
                    clEnqueueMigrateMemObjects(
                            queue, 1, list, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED(), 0, NULL, NULL),
                    "clEnqueueMigrateMemObjects");
        }
    }

    static boolean sharesNext(ClContext context) {
        return context.sharesFinely && context.sharedBlocks.get() < MOST_SHARED;
    }

    /** Drivers pin a buffer that they allocate on the host, and copy from its mapped address at full speed. */
    static ClMemory pinned(ClContext context, long bytes) {
        ClMemory memory = new ClMemory(context, CL_MEM_READ_WRITE() | CL_MEM_ALLOC_HOST_PTR(), bytes, false);
        try {
            context.pinning.run(memory::map);
        } catch (RuntimeException e) {
            memory.free();
            throw e;
        }
        return memory;
    }

    private void map(MemorySegment queue) {
        long flags = CL_MAP_READ() | CL_MAP_WRITE();
        hostAddress = context.create(
                        "clEnqueueMapBuffer",
                        (arena, error) ->
                                clEnqueueMapBuffer(queue, buffer, CL_TRUE(), flags, 0, bytes, 0, NULL, NULL, error))
                .address();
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
        return context.sharesFinely ? shared : 0;
    }

    @Override
    public void close() {
        if (hostAddress == 0) {
            context.allocated.addAndGet(-bytes);
        }
        free();
    }

    private void free() {
        try {
            if (hostAddress != 0) {
                context.pinning.run(queue -> context.status.checkRelease(
                        clEnqueueUnmapMemObject(queue, buffer, MemorySegment.ofAddress(hostAddress), 0, NULL, NULL),
                        "clEnqueueUnmapMemObject"));
            }
        } finally {
            release();
        }
    }

    private void release() {
        context.release("clReleaseMemObject", () -> {
            int code = clReleaseMemObject(buffer);
            freeHost();
            return code;
        });
    }

    private void freeHost() {
        if (backing != null) {
            backing.close();
        } else if (shared != 0) {
            context.sharedBlocks.decrementAndGet();
            clSVMFree(context.context, MemorySegment.ofAddress(shared));
        }
    }
}
