package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.driver.Compiled;
import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeFence;
import dev.gatun.driver.NativeGraph;
import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Unit;
import dev.gatun.order.Lifetime;
import dev.gatun.status.StatusMapping;
import dev.gatun.status.StatusTable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

public final class ClContext implements NativeContext {
    final ClDevice device;
    final StatusMapping status;
    final MemorySegment context;
    final boolean sharesFinely;
    final boolean takesTurns;
    final boolean avoidsSubBuffers;
    final AtomicLong allocated = new AtomicLong();
    final AtomicInteger sharedBlocks = new AtomicInteger();
    private final List<Runnable> deferred = new ArrayList<>();
    private volatile int gates;

    /** Pinning may wait for the device, and placing new buffers must not, so each has its own. */
    final ClIdleQueue pinning = new ClIdleQueue(this);

    final ClIdleQueue placing = new ClIdleQueue(this);

    /** Null unless the user listens to the driver's notices. */
    final @Nullable ClNotices notices;

    ClContext(ClDevice device, @Nullable ClNotices notices) {
        this.notices = notices;
        this.device = device;
        this.sharesFinely = device.sharesFinely();
        this.takesTurns = device.abortsOnOverlappingLaunches();
        this.avoidsSubBuffers = device.abortsOnSubBuffers();
        this.status = new StatusMapping(StatusTable.OPENCL, device.traits().id());
        this.context = create(
                "clCreateContext",
                (arena, error) -> clCreateContext(
                        arena.allocateFrom(JAVA_LONG, CL_CONTEXT_PLATFORM(), device.platform.address(), 0),
                        1,
                        arena.allocateFrom(ADDRESS, device.device),
                        notices == null ? NULL : ClNotices.STUB,
                        notices == null ? NULL : notices.key,
                        error));
    }

    /** Runs a call that returns an object, and reports its status through a pointer. */
    MemorySegment create(String call, BiFunction<Arena, MemorySegment, MemorySegment> creation) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment error = arena.allocate(JAVA_INT);
            MemorySegment made = creation.apply(arena, error);
            status.check(error.get(JAVA_INT, 0), call);
            return made;
        }
    }

    @Override
    public long handle() {
        return context.address();
    }

    @Override
    public NativeQueue newQueue(int priority) {
        if (priority != 0 && !device.traits().extensions().contains("cl_khr_priority_hints")) {
            throw device.traits().lack("A queue priority", "cl_khr_priority_hints");
        }
        return new ClQueue(this, 0, priority);
    }

    public NativeQueue newOutOfOrderQueue() {
        if ((device.number(CL_DEVICE_QUEUE_PROPERTIES()) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE()) == 0) {
            throw device.traits().lack("An out-of-order queue", "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE");
        }
        // Launches that must take turns gain nothing from it, and would each pay for a barrier.
        return new ClQueue(
                this, takesTurns || device.deadlocksOutOfOrder() ? 0 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE(), 0);
    }

    @Override
    public NativeQueue borrowQueue(long handle) {
        MemorySegment queue = MemorySegment.ofAddress(handle);
        if (handle == 0 || ClQuery.QUEUE.number(status, queue, CL_QUEUE_CONTEXT()) != handle()) {
            throw new IllegalArgumentException("The cl_command_queue must be of this context.");
        }
        return new ClQueue(this, queue);
    }

    @Override
    public boolean reaches(NativeContext other) {
        return false;
    }

    @Override
    public NativeFence newFence(boolean timed) {
        return new ClFence(status, timed);
    }

    @Override
    public CountDownLatch awaitAside(NativeFence fence) {
        return device.traits().cpu() ? ((ClFence) fence).awaitAside() : NativeContext.super.awaitAside(fence);
    }

    @Override
    public NativeMemory allocateHost(long bytes) {
        return ClMemory.pinned(this, bytes);
    }

    @Override
    public NativeImage newImage(NativeImage.Shape shape) {
        return ClImage.create(this, shape);
    }

    @Override
    public boolean hasImages(int channels, String channel) {
        return ClImage.supports(this, channels, channel);
    }

    @Override
    public int[] largestImage(int dimensions) {
        IntStream keys = dimensions == 3
                ? IntStream.of(
                        CL_DEVICE_IMAGE3D_MAX_WIDTH(), CL_DEVICE_IMAGE3D_MAX_HEIGHT(), CL_DEVICE_IMAGE3D_MAX_DEPTH())
                : IntStream.of(CL_DEVICE_IMAGE2D_MAX_WIDTH(), CL_DEVICE_IMAGE2D_MAX_HEIGHT())
                        .limit(dimensions);
        return keys.map(key -> Math.clamp(device.number(key), 0, Integer.MAX_VALUE))
                .toArray();
    }

    @Override
    public NativeMemory newSampler(NativeImage.Sampling sampling) {
        return ClImage.sampler(this, sampling);
    }

    @Override
    public NativeMemory borrow(long handle, long bytes) {
        MemorySegment buffer = MemorySegment.ofAddress(handle);
        long room = ClQuery.MEMORY.number(status, buffer, CL_MEM_SIZE());
        if (bytes > room || ClQuery.MEMORY.number(status, buffer, CL_MEM_CONTEXT()) != handle()) {
            throw new IllegalArgumentException(
                    "The cl_mem must be of this context and have " + bytes + " bytes; it has " + room + ".");
        }
        return new NativeMemory.Handle(handle, () -> {});
    }

    /** OpenCL lets nothing but events be released while a user event is pending, so that waits until none is. */
    void release(String call, IntSupplier release) {
        Runnable step = () -> status.checkRelease(release.getAsInt(), call);
        synchronized (deferred) {
            if (gates > 0) {
                deferred.add(step);
                return;
            }
        }
        step.run();
    }

    /** Counts user events that become pending or complete. */
    void countGates(int change) {
        List<Runnable> due = new ArrayList<>();
        synchronized (deferred) {
            gates = gates + change;
            if (gates == 0) {
                due.addAll(deferred);
                deferred.clear();
            }
        }
        Lifetime.runAll(due);
    }

    @Override
    public boolean isHeldBack() {
        return gates > 0;
    }

    /** OpenCL has no such query, so this cannot see other contexts and processes. */
    @Override
    public long freeMemory() {
        return device.traits().globalMemory() - allocated.get();
    }

    /** The drivers have caches of their own. Asking PoCL for a binary costs a first build ten times what a hit saves. */
    @Override
    public Optional<String> compilerIdentity() {
        return Optional.empty();
    }

    @Override
    public NativeProgram build(List<Unit> units) {
        return ClProgram.build(this, units);
    }

    @Override
    public NativeProgram load(List<Unit> units, Compiled compiled) {
        return load(compiled.binary());
    }

    @Override
    public NativeProgram load(byte[] binary) {
        return ClProgram.load(this, ClBinary.checked(binary));
    }

    @Override
    public byte[] vetted(byte[] binary) {
        if (device.takesSpirv() && ClBinary.isSpirv(binary)) {
            ClTrial.pass(device.traits().id(), ClBinary.checked(binary).code());
        }
        return binary;
    }

    @Override
    public NativeProgram loadRaw(byte[] binary) {
        return ClProgram.load(this, new ClBinary.Content(binary, Optional.empty()));
    }

    /** Command buffers are still provisional, and their calls differ from one driver release to the next. */
    @Override
    public Optional<NativeGraph> capture(List<Consumer<NativeQueue>> steps) {
        return Optional.empty();
    }

    @Override
    public boolean isDead() {
        return status.isDead();
    }

    @Override
    public void checkAlive() {
        status.checkAlive();
    }

    @Override
    public void close() {
        try {
            Lifetime.runAll(List.of(pinning::close, placing::close));
        } finally {
            int code = clReleaseContext(context);
            if (notices != null) {
                notices.close();
            }
            status.checkRelease(code, "clReleaseContext");
        }
    }
}
