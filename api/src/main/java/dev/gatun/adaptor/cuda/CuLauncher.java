package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.gatun.bindings.NativeLibrary;
import dev.gatun.bindings.cuda.CUDA_KERNEL_NODE_PARAMS_v2_st;
import dev.gatun.bindings.cuda.CUlaunchAttribute_st;
import dev.gatun.bindings.cuda.CUlaunchConfig_st;
import dev.gatun.driver.Arguments;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Raw;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Special;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** A block with a place for each argument, and the array of pointers into it that the driver reads. */
final class CuLauncher implements NativeKernel.Launcher {
    private static final long GRID = CUlaunchConfig_st.gridDimX$offset();
    private static final long BLOCK = CUlaunchConfig_st.blockDimX$offset();
    private static final long SHARED = CUlaunchConfig_st.sharedMemBytes$offset();
    private static final long STREAM = CUlaunchConfig_st.hStream$offset();

    private static final MethodHandle LAUNCH =
            NativeLibrary.CUDA.downcall("cuLaunchKernelEx", Raw.withBareAddresses(cuLaunchKernelEx$descriptor()));

    private final CuFunction kernel;
    private final Slot[] slots;
    private final int[] offsets;

    /** The pointers, the values, and the launch configuration. */
    private final MemorySegment block;

    /** Calls get these as bare addresses, to spare the checks of a scope. */
    private final long pointers;

    private final long configuration;
    private final long function;

    CuLauncher(CuFunction kernel, Slot[] slots) {
        this.kernel = kernel;
        this.slots = slots;
        this.offsets = new int[slots.length];
        int size = Long.BYTES * slots.length;
        for (int i = 0; i < slots.length; i++) {
            offsets[i] = size;
            int bytes =
                    slots[i].passing() == Slot.Passing.VALUE ? slots[i].type().size() : 0;
            size += Math.max(Long.BYTES, (bytes + 7) & -8);
        }
        this.block = Arena.ofAuto().allocate(size + CUlaunchConfig_st.sizeof(), 64);
        this.pointers = block.address();
        this.configuration = pointers + size;
        this.function = kernel.function.address();

        for (int i = 0; i < slots.length; i++) {
            block.setAtIndex(JAVA_LONG, i, block.address() + offsets[i]);
        }
    }

    @Override
    public void launch(NativeQueue queue, Arguments arguments) {
        pack(arguments);
        int[] groups = arguments.groups;
        long[] group = arguments.group;
        put(GRID, groups[0], groups[1], groups[2]);
        put(BLOCK, (int) group[0], (int) group[1], (int) group[2]);
        Raw.MEMORY.set(JAVA_INT_UNALIGNED, configuration + SHARED, (int) arguments.localBytes);
        Raw.MEMORY.set(JAVA_LONG_UNALIGNED, configuration + STREAM, ((CuStream) queue).stream.address());
        if (arguments.special.cooperative() || arguments.special.hasCluster()) {
            enqueue(arguments.special);
        } else {
            enqueue();
        }
    }

    private void put(long field, int x, int y, int z) {
        Raw.MEMORY.set(JAVA_LONG_UNALIGNED, configuration + field, Integer.toUnsignedLong(x) | (long) y << 32);
        Raw.MEMORY.set(JAVA_INT_UNALIGNED, configuration + field + Long.BYTES, z);
    }

    /** The function and the stream both name the context. A driver that also wants it current queues nothing at first. */
    private void enqueue() {
        if (call() != 0) {
            kernel.context.call("cuLaunchKernelEx", this::call);
        }
    }

    private int call() {
        try {
            return (int) LAUNCH.invokeExact(configuration, function, pointers, 0L);
        } catch (Throwable e) {
            throw new LinkageError("cuLaunchKernelEx", e);
        }
    }

    private void enqueue(Special special) {
        MemorySegment launch = block.asSlice(configuration - pointers);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment attributes = CUlaunchAttribute_st.allocateArray(2, arena);
            CUlaunchAttribute_st.id(attributes, CU_LAUNCH_ATTRIBUTE_COOPERATIVE());
            CUlaunchAttribute_st.value(attributes).set(JAVA_INT, 0, special.cooperative() ? 1 : 0);
            MemorySegment cluster = CUlaunchAttribute_st.asSlice(attributes, 1);
            CUlaunchAttribute_st.id(cluster, CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION());
            for (int d = 0; d < 3; d++) {
                CUlaunchAttribute_st.value(cluster)
                        .setAtIndex(JAVA_INT, d, (int) special.cluster().get(d));
            }
            CUlaunchConfig_st.attrs(launch, attributes);
            CUlaunchConfig_st.numAttrs(launch, special.hasCluster() ? 2 : 1);
            enqueue();
        } finally {
            CUlaunchConfig_st.numAttrs(launch, 0);
            CUlaunchConfig_st.attrs(launch, NULL);
        }
    }

    /** Writes the launch as a graph node's parameters. */
    void describe(Arguments arguments, MemorySegment node) {
        pack(arguments);
        CUDA_KERNEL_NODE_PARAMS_v2_st.func(node, kernel.function);
        CUDA_KERNEL_NODE_PARAMS_v2_st.gridDimX(node, arguments.groups[0]);
        CUDA_KERNEL_NODE_PARAMS_v2_st.gridDimY(node, arguments.groups[1]);
        CUDA_KERNEL_NODE_PARAMS_v2_st.gridDimZ(node, arguments.groups[2]);
        CUDA_KERNEL_NODE_PARAMS_v2_st.blockDimX(node, (int) arguments.group[0]);
        CUDA_KERNEL_NODE_PARAMS_v2_st.blockDimY(node, (int) arguments.group[1]);
        CUDA_KERNEL_NODE_PARAMS_v2_st.blockDimZ(node, (int) arguments.group[2]);
        CUDA_KERNEL_NODE_PARAMS_v2_st.sharedMemBytes(node, (int) arguments.localBytes);
        CUDA_KERNEL_NODE_PARAMS_v2_st.kernelParams(node, block);
    }

    private void pack(Arguments arguments) {
        if (arguments.plain) { // Then each value is one word.
            MemorySegment.copy(
                    arguments.words,
                    0,
                    Raw.MEMORY,
                    JAVA_LONG_UNALIGNED,
                    pointers + (long) Long.BYTES * slots.length,
                    slots.length);
            return;
        }
        long shared = 0;
        for (int i = 0; i < slots.length; i++) {
            long place = pointers + offsets[i];
            if (arguments.sizes[i] == Arguments.IN_BLOB) {
                MemorySegment.copy(
                        requireNonNull(arguments.blobs[i]),
                        0,
                        block,
                        offsets[i],
                        slots[i].type().size());
            } else if (slots[i].passing() == Slot.Passing.LOCAL) {
                Raw.MEMORY.set(JAVA_LONG_UNALIGNED, place, shared);
                shared += Arguments.padded(arguments.words[i]);
            } else {
                Raw.MEMORY.set(JAVA_LONG_UNALIGNED, place, arguments.words[i]);
            }
        }
        kernel.allowShared(arguments.localBytes);
    }

    @Override
    public void close() {}
}
