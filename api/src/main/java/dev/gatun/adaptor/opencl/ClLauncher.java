package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static dev.gatun.bindings.opencl.CL.CL_KERNEL_NUM_ARGS;
import static dev.gatun.bindings.opencl.CL.clEnqueueNDRangeKernel;
import static dev.gatun.bindings.opencl.CL.clReleaseKernel;
import static dev.gatun.bindings.opencl.CL.clReleaseMemObject;
import static dev.gatun.bindings.opencl.CL.clSetKernelArg;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.gatun.bindings.NativeLibrary;
import dev.gatun.driver.Arguments;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Raw;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Slot.Passing;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sets only the arguments that differ from the last launch's. */
final class ClLauncher implements NativeKernel.Launcher {
    private static final int GLOBAL = 0;
    private static final int GROUP = 24;
    private static final int OFFSET = 48;
    private static final int VALUE = 80;
    private static final int BUFFER = -1;

    /** Setting a scalar only copies it, so the thread can skip its change of state, which costs more than the call. */
    private static final MethodHandle SET_SCALAR = NativeLibrary.OPENCL.downcall(
            "clSetKernelArg",
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_LONG, JAVA_LONG),
            Linker.Option.critical(false));

    private final ClContext context;
    private final MemorySegment kernel;
    private final Slot[] slots;

    /** The grid, the group, the offset and one argument. Calls get it by address, to spare the checks of its scope. */
    private final MemorySegment scratch;

    private final long base;

    /** For each parameter, the scalar bits, local size or memory serial that the driver holds, where {@link #known}. */
    private final long[] held;

    private final boolean[] known;

    /** For each parameter, its bytes if it is a scalar, {@link #BUFFER}, or 0. {@link #SET_SCALAR} must not lead to a callback. */
    private final int[] kinds;

    private final List<SubBuffer> subBuffers = new ArrayList<>();

    private record SubBuffer(long buffer, long offset, long bytes, long handle) {}

    ClLauncher(ClContext context, MemorySegment kernel, Slot[] slots) {
        this.context = context;
        this.kernel = kernel;
        this.slots = slots;
        int largest = Arrays.stream(slots)
                .mapToInt(slot -> slot.type().size() == 0
                        ? Arguments.LARGEST_UNSIZED
                        : slot.type().size())
                .max()
                .orElse(0);
        this.scratch = Arena.ofAuto().allocate(VALUE + Math.max(16, largest), 16);
        this.base = scratch.address();
        this.held = new long[slots.length];
        this.known = new boolean[slots.length];
        this.kinds = Arrays.stream(slots)
                .mapToInt(slot -> context.notices == null
                                && slot.passing() == Passing.VALUE
                                && slot.type().width() == 1
                        ? slot.type().scalar().bytes
                        : slot.isBuffer() ? BUFFER : 0)
                .toArray();
        if (slots.length == 0
                && ClQuery.KERNEL.number(context.status, kernel, CL_KERNEL_NUM_ARGS()) == 1) { // the placeholder
            context.status.check(clSetKernelArg(kernel, 0, Integer.BYTES, scratch), "clSetKernelArg");
        }
    }

    @Override
    public void launch(NativeQueue queue, Arguments arguments) {
        try {
            for (int i = 0; i < kinds.length; i++) {
                int kind = arguments.plain ? kinds[i] : 0;
                long word = arguments.words[i];
                if (kind > 0) {
                    setScalar(i, word, kind);
                } else if (kind == BUFFER && word == 0 && arguments.handles[i] != 0 && !arguments.partial[i]) {
                    setWhole(i, arguments.handles[i], arguments.serials[i]);
                } else {
                    setArgument(i, arguments);
                }
            }
            enqueue((ClQueue) queue, arguments);
        } finally {
            if (!subBuffers.isEmpty()) {
                releaseSubBuffers();
            }
        }
    }

    private void enqueue(ClQueue queue, Arguments arguments) {
        boolean shifted = arguments.special.hasOffset();
        for (int d = 0; d < arguments.dimensions; d++) {
            put(GLOBAL + Long.BYTES * d, arguments.global[d]);
            put(GROUP + Long.BYTES * d, arguments.group[d]);
            if (shifted) {
                put(OFFSET + Long.BYTES * d, arguments.special.offset().get(d));
            }
        }
        MemorySegment offset = MemorySegment.ofAddress(shifted ? base + OFFSET : 0);
        MemorySegment global = MemorySegment.ofAddress(base + GLOBAL);
        MemorySegment group = MemorySegment.ofAddress(arguments.group[0] == 0 ? 0 : base + GROUP);
        context.status.check(
                clEnqueueNDRangeKernel(
                        queue.next(slots, arguments),
                        kernel,
                        arguments.dimensions,
                        offset,
                        global,
                        group,
                        0,
                        NULL,
                        NULL),
                "clEnqueueNDRangeKernel");
    }

    /** The queued launch holds them. Kept any longer, they would keep a closed buffer's memory. */
    private void releaseSubBuffers() {
        while (!subBuffers.isEmpty()) {
            MemorySegment unused = MemorySegment.ofAddress(subBuffers.removeLast().handle);
            context.release("clReleaseMemObject", () -> clReleaseMemObject(unused));
        }
    }

    private void setWhole(int i, long buffer, long serial) {
        if (!known[i] || held[i] != serial) {
            known[i] = false;
            put(VALUE, buffer);
            context.status.check(
                    clSetKernelArg(kernel, i, Long.BYTES, MemorySegment.ofAddress(base + VALUE)), "clSetKernelArg");
            held[i] = serial;
            known[i] = true;
        }
    }

    private void setScalar(int i, long word, int bytes) {
        if (!known[i] || held[i] != word) {
            known[i] = false;
            put(VALUE, word);
            int code;
            try {
                code = (int) SET_SCALAR.invokeExact(kernel.address(), i, (long) bytes, base + VALUE);
            } catch (Throwable e) {
                throw new LinkageError("clSetKernelArg", e);
            }
            context.status.check(code, "clSetKernelArg");
            held[i] = word;
            known[i] = true;
        }
    }

    private void setArgument(int i, Arguments arguments) {
        Slot slot = slots[i];
        long word = arguments.words[i];
        long buffer = arguments.handles[i];
        long span = arguments.spans[i];
        long identity = buffer == 0 ? word : arguments.serials[i];
        long size = slot.isBuffer() || buffer != 0
                ? Long.BYTES
                : slot.type().size() == 0 ? span : slot.type().size();
        long value = base + VALUE;
        boolean repeatable = false;
        if (span == Arguments.IN_BLOB) {
            MemorySegment blob = requireNonNull(arguments.blobs[i]);
            size = blob.byteSize();
            MemorySegment.copy(blob, 0, scratch, VALUE, size);
        } else if (buffer != 0 && (word != 0 || (arguments.partial[i] && needsOwnObject(i, arguments)))) {
            put(VALUE, subBuffer(buffer, word, span));
        } else if (known[i] && held[i] == identity) {
            return;
        } else if (slot.passing() == Passing.LOCAL) {
            size = Math.max(1, word);
            value = 0;
            repeatable = true;
        } else {
            put(VALUE, buffer == 0 ? word : buffer);
            repeatable = true;
        }
        known[i] = false;
        context.status.check(clSetKernelArg(kernel, i, size, MemorySegment.ofAddress(value)), "clSetKernelArg");
        held[i] = identity;
        known[i] = repeatable;
    }

    /**
     * A slice at the start can go as its whole buffer, except to a constant parameter, which has a size limit, or beside
     * another slice of that buffer, since OpenCL lets no kernel use a buffer together with its sub-buffer.
     */
    private boolean needsOwnObject(int index, Arguments arguments) {
        for (int i = 0; i < slots.length; i++) {
            if (arguments.handles[i] == arguments.handles[index] && arguments.words[i] != 0) {
                return true;
            }
        }
        return slots[index].passing() == Passing.CONSTANT;
    }

    /** OpenCL leaves writes through overlapping sub-buffers undefined, so equal slices share one. */
    private long subBuffer(long buffer, long offset, long bytes) {
        for (SubBuffer made : subBuffers) {
            if (made.buffer == buffer && made.offset == offset && made.bytes == bytes) {
                return made.handle;
            }
        }
        long handle = ClMemory.part(context, MemorySegment.ofAddress(buffer), offset, bytes)
                .address();
        subBuffers.add(new SubBuffer(buffer, offset, bytes, handle));
        return handle;
    }

    private void put(int offset, long value) {
        Raw.MEMORY.set(JAVA_LONG_UNALIGNED, base + offset, value);
    }

    @Override
    public void close() {
        context.release("clReleaseKernel", () -> clReleaseKernel(kernel));
    }
}
