package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.gatun.driver.Arguments;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Slot.Passing;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sets only the arguments that differ from the last launch's. */
final class ClLauncher implements NativeKernel.Launcher {
    private final ClContext context;
    private final MemorySegment kernel;
    private final Slot[] slots;
    private final MemorySegment value;
    private final MemorySegment global;
    private final MemorySegment group;

    /** For each parameter, the scalar bits, local size or memory serial that the driver holds, where {@link #known}. */
    private final long[] held;

    private final boolean[] known;
    private final List<MemorySegment> subBuffers = new ArrayList<>();

    ClLauncher(ClContext context, MemorySegment kernel, Slot[] slots) {
        this.context = context;
        this.kernel = kernel;
        this.slots = slots;
        Arena arena = Arena.ofAuto();
        this.value = arena.allocate(
                Arrays.stream(slots).mapToInt(slot -> slot.type().size()).max().orElse(0) + 16, 16);
        this.global = arena.allocate(JAVA_LONG, 3);
        this.group = arena.allocate(JAVA_LONG, 3);
        this.held = new long[slots.length];
        this.known = new boolean[slots.length];
    }

    @Override
    public void launch(NativeQueue queue, Arguments arguments) {
        try {
            for (int i = 0; i < slots.length; i++) {
                setArgument(i, arguments);
            }
            for (int d = 0; d < arguments.dimensions; d++) {
                global.setAtIndex(JAVA_LONG, d, arguments.global[d]);
                group.setAtIndex(JAVA_LONG, d, arguments.group[d]);
            }
            MemorySegment local = arguments.group[0] == 0 ? NULL : group;
            context.status.check(
                    clEnqueueNDRangeKernel(
                            ((ClQueue) queue).queue, kernel, arguments.dimensions, NULL, global, local, 0, NULL, NULL),
                    "clEnqueueNDRangeKernel");
        } finally {
            // The queued launch holds them. Kept any longer, they would keep a closed buffer's memory.
            while (!subBuffers.isEmpty()) {
                context.status.checkRelease(clReleaseMemObject(subBuffers.removeLast()), "clReleaseMemObject");
            }
        }
    }

    private void setArgument(int i, Arguments arguments) {
        Slot slot = slots[i];
        long word = arguments.words[i];
        ClMemory memory = (ClMemory) arguments.memory[i];
        long span = arguments.spans[i];
        if (span == Arguments.IN_BLOB) {
            MemorySegment.copy(
                    requireNonNull(arguments.blobs[i]),
                    0,
                    value,
                    JAVA_BYTE,
                    0,
                    slot.type().size());
            set(i, slot.type().size(), value);
        } else if (memory != null
                && (word != 0 || (slot.passing() == Passing.CONSTANT && 0 < span && span < memory.bytes))) {
            value.set(ADDRESS, 0, subBuffer(memory, word, span));
            set(i, Long.BYTES, value);
        } else {
            long identity = memory == null ? word : memory.serial;
            if (!known[i] || held[i] != identity) {
                value.set(JAVA_LONG, 0, memory == null ? word : memory.buffer.address());
                if (slot.passing() == Passing.LOCAL) {
                    set(i, Math.max(1, word), NULL);
                } else {
                    set(
                            i,
                            slot.isBuffer()
                                    ? Long.BYTES
                                    : slot.type().size() == 0
                                            ? span
                                            : slot.type().size(),
                            value);
                }
                held[i] = identity;
                known[i] = true;
            }
        }
    }

    private void set(int index, long size, MemorySegment from) {
        known[index] = false;
        context.status.check(clSetKernelArg(kernel, index, size, from), "clSetKernelArg");
    }

    private MemorySegment subBuffer(ClMemory memory, long offset, long bytes) {
        value.set(JAVA_LONG, 0, offset);
        value.set(JAVA_LONG, Long.BYTES, bytes);
        subBuffers.add(context.create(
                "clCreateSubBuffer",
                (arena, error) -> clCreateSubBuffer(memory.buffer, 0, CL_BUFFER_CREATE_TYPE_REGION(), value, error)));
        return subBuffers.getLast();
    }

    @Override
    public void close() {
        context.status.checkRelease(clReleaseKernel(kernel), "clReleaseKernel");
    }
}
