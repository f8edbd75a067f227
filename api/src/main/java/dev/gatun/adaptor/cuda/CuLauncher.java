package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.gatun.bindings.cuda.CUDA_KERNEL_NODE_PARAMS_v2_st;
import dev.gatun.driver.Arguments;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Slot;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A block with a place for each argument, and the array of pointers into it that the driver reads. */
final class CuLauncher implements NativeKernel.Launcher {
    private final CuFunction kernel;
    private final Slot[] slots;
    private final int[] offsets;

    /** The pointers, then the values. */
    private final MemorySegment block;

    CuLauncher(CuFunction kernel, Slot[] slots) {
        this.kernel = kernel;
        this.slots = slots;
        this.offsets = new int[slots.length];
        int size = Long.BYTES * slots.length;
        for (int i = 0; i < slots.length; i++) {
            offsets[i] = size;
            size += slots[i].passing() == Slot.Passing.VALUE ? (slots[i].type().size() + 7) & -8 : Long.BYTES;
        }
        this.block = Arena.ofAuto().allocate(size + Long.BYTES, Long.BYTES);
        for (int i = 0; i < slots.length; i++) {
            block.setAtIndex(JAVA_LONG, i, block.address() + offsets[i]);
        }
    }

    @Override
    public void launch(NativeQueue queue, Arguments arguments) {
        pack(arguments);
        long[] group = arguments.group;
        int code;
        kernel.context.push();
        try {
            code = cuLaunchKernel(
                    kernel.function,
                    groups(arguments, 0),
                    groups(arguments, 1),
                    groups(arguments, 2),
                    (int) group[0],
                    (int) group[1],
                    (int) group[2],
                    (int) arguments.localBytes,
                    ((CuStream) queue).stream,
                    block,
                    NULL);
        } finally {
            kernel.context.pop();
        }
        kernel.context.status.check(code, "cuLaunchKernel");
    }

    /** Writes the launch as a graph node's parameters. */
    void describe(Arguments arguments, MemorySegment node) {
        pack(arguments);
        CUDA_KERNEL_NODE_PARAMS_v2_st.func(node, kernel.function);
        CUDA_KERNEL_NODE_PARAMS_v2_st.gridDimX(node, groups(arguments, 0));
        CUDA_KERNEL_NODE_PARAMS_v2_st.gridDimY(node, groups(arguments, 1));
        CUDA_KERNEL_NODE_PARAMS_v2_st.gridDimZ(node, groups(arguments, 2));
        CUDA_KERNEL_NODE_PARAMS_v2_st.blockDimX(node, (int) arguments.group[0]);
        CUDA_KERNEL_NODE_PARAMS_v2_st.blockDimY(node, (int) arguments.group[1]);
        CUDA_KERNEL_NODE_PARAMS_v2_st.blockDimZ(node, (int) arguments.group[2]);
        CUDA_KERNEL_NODE_PARAMS_v2_st.sharedMemBytes(node, (int) arguments.localBytes);
        CUDA_KERNEL_NODE_PARAMS_v2_st.kernelParams(node, block);
    }

    private void pack(Arguments arguments) {
        long shared = 0;
        for (int i = 0; i < slots.length; i++) {
            NativeMemory memory = arguments.memory[i];
            if (arguments.spans[i] == Arguments.IN_BLOB) {
                MemorySegment.copy(
                        requireNonNull(arguments.blobs[i]),
                        0,
                        block,
                        JAVA_BYTE,
                        offsets[i],
                        slots[i].type().size());
            } else if (slots[i].passing() == Slot.Passing.LOCAL) {
                block.set(JAVA_LONG, offsets[i], shared);
                shared += Arguments.padded(arguments.words[i]);
            } else {
                block.set(JAVA_LONG, offsets[i], arguments.words[i] + (memory == null ? 0 : memory.handle()));
            }
        }
        kernel.allowShared(arguments.localBytes);
    }

    private static int groups(Arguments arguments, int dimension) {
        return (int) (arguments.global[dimension] / arguments.group[dimension]);
    }

    @Override
    public void close() {}
}
