package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.gatun.bindings.NativeLibrary;
import dev.gatun.driver.Arguments;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeQueue;
import dev.gatun.driver.Raw;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Slot.Passing;
import dev.gatun.order.Block;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets only the arguments that differ from the last launch's. */
final class ClLauncher implements NativeKernel.Launcher {
    private static final int GLOBAL = 0;
    private static final int GROUP = 24;
    private static final int OFFSET = 48;
    private static final int VALUE = 80;

    /** Setting a word only copies it, so the thread can skip its change of state, which costs more than the call. */
    private static final MethodHandle SET_WORD = NativeLibrary.OPENCL.downcall(
            "clSetKernelArg", Raw.withBareAddresses(clSetKernelArg$descriptor()), Linker.Option.critical(false));

    private static final MethodHandle ENQUEUE = NativeLibrary.OPENCL.downcall(
            "clEnqueueNDRangeKernel", Raw.withBareAddresses(clEnqueueNDRangeKernel$descriptor()));

    private final ClContext context;
    private final long kernel;
    private final Slot[] slots;

    /** The grid, the group, the offset and one argument. Calls get it by address, to spare the checks of its scope. */
    private final MemorySegment scratch;

    private final long base;

    /** For each parameter, the word that the driver holds, unless {@link #stale}. */
    private final long[] held;

    /** Bit {@code i % 64} is set if parameter i must be set again, whatever its word. */
    private long stale = -1;

    /** A handle in {@link #held} may stand for other memory once {@link Block#made} has moved on from this. */
    private long made;

    /** Each parameter's bytes, if all are words and {@link #SET_WORD} can lead to no callback. */
    private final int @Nullable [] sizes;

    private final List<SubBuffer> subBuffers = new ArrayList<>();

    private record SubBuffer(long buffer, long offset, long bytes, long handle) {}

    ClLauncher(ClContext context, MemorySegment kernel, Slot[] slots) {
        this.context = context;
        this.kernel = kernel.address();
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

        int[] bytes = Arrays.stream(slots).mapToInt(ClLauncher::wordBytes).toArray();
        this.sizes = context.notices == null && Arrays.stream(bytes).allMatch(size -> size > 0) ? bytes : null;
        if (slots.length == 0
                && ClQuery.KERNEL.number(context.status, kernel, CL_KERNEL_NUM_ARGS()) == 1) { // the placeholder
            context.status.check(clSetKernelArg(kernel, 0, Integer.BYTES, scratch), "clSetKernelArg");
        }
    }

    /** 0 unless it is a scalar or a memory object. */
    private static int wordBytes(Slot slot) {
        return slot.isBuffer() || slot.passing() == Passing.OBJECT
                ? Long.BYTES
                : slot.passing() == Passing.VALUE && slot.type().width() == 1
                        ? slot.type().scalar().bytes
                        : 0;
    }

    @Override
    public void launch(NativeQueue queue, Arguments arguments) {
        long now = Block.made();
        long doubtful = now == made ? stale : -1;
        made = now;
        stale = -1; // in case a call fails
        if (sizes != null && arguments.plain && !arguments.sliced) {
            setWords(arguments.words, sizes, doubtful != 0);
            stale = 0;
            enqueue((ClQueue) queue, arguments);
            return;
        }
        try {
            long unrepeatable = 0;
            for (int i = 0; i < slots.length; i++) {
                unrepeatable |= setArgument(i, arguments, (doubtful >>> i & 1) != 0) ? 0 : 1L << i;
            }
            stale = unrepeatable;
            enqueue((ClQueue) queue, arguments);
        } finally {
            releaseSubBuffers();
        }
    }

    private void enqueue(ClQueue queue, Arguments arguments) {
        boolean shifted = arguments.special.hasOffset();
        put(GLOBAL, arguments.global);
        put(GROUP, arguments.group);
        for (int d = 0; shifted && d < 3; d++) {
            put(OFFSET + Long.BYTES * d, arguments.special.offset().get(d));
        }
        long target = queue.next(slots, arguments).address();
        long offset = shifted ? base + OFFSET : 0;
        long group = arguments.group[0] == 0 ? 0 : base + GROUP;
        int code;
        try {
            code = (int)
                    ENQUEUE.invokeExact(target, kernel, arguments.dimensions, offset, base + GLOBAL, group, 0, 0L, 0L);
        } catch (Throwable e) {
            throw new LinkageError("clEnqueueNDRangeKernel", e);
        }
        context.status.check(code, "clEnqueueNDRangeKernel");
    }

    /** The queued launch holds them. Kept any longer, they would keep a closed buffer's memory. */
    private void releaseSubBuffers() {
        while (!subBuffers.isEmpty()) {
            MemorySegment unused = MemorySegment.ofAddress(subBuffers.removeLast().handle);
            context.release("clReleaseMemObject", () -> clReleaseMemObject(unused));
        }
    }

    /** The common case. Java keeps nothing in registers across a call, so the loop holds little. */
    private void setWords(long[] words, int[] sizes, boolean all) {
        for (int i = 0; i < sizes.length; i++) {
            long word = words[i];
            if (held[i] != word || all) {
                held[i] = word;
                put(VALUE, word);
                int code;
                try {
                    code = (int) SET_WORD.invokeExact(kernel, i, (long) sizes[i], base + VALUE);
                } catch (Throwable e) {
                    throw new LinkageError("clSetKernelArg", e);
                }
                if (code != 0) {
                    context.status.check(code, "clSetKernelArg");
                }
            }
        }
    }

    /** Returns whether the parameter's word tells what the driver now holds. */
    private boolean setArgument(int i, Arguments arguments, boolean anyway) {
        Slot slot = slots[i];
        long word = arguments.words[i];
        long size = arguments.sizes[i] > 0
                ? arguments.sizes[i]
                : slot.passing() == Passing.VALUE && slot.type().size() > 0
                        ? slot.type().size()
                        : Long.BYTES;
        long value = base + VALUE;
        boolean repeatable = false;
        if (arguments.sizes[i] == Arguments.IN_BLOB) {
            MemorySegment blob = requireNonNull(arguments.blobs[i]);
            size = blob.byteSize();
            MemorySegment.copy(blob, 0, scratch, VALUE, size);
        } else if (arguments.spans[i] > 0 && (arguments.starts[i] != 0 || needsOwnObject(i, arguments))) {
            put(VALUE, subBuffer(arguments.handle(i), arguments.starts[i], arguments.spans[i]));
        } else if (held[i] == word && !anyway) {
            return true;
        } else if (slot.passing() == Passing.LOCAL) {
            size = Math.max(1, word);
            value = 0;
            repeatable = true;
        } else {
            put(VALUE, word);
            repeatable = arguments.sizes[i] == 0;
        }
        held[i] = word;
        context.status.check(
                clSetKernelArg(MemorySegment.ofAddress(kernel), i, size, MemorySegment.ofAddress(value)),
                "clSetKernelArg");
        return repeatable;
    }

    /**
     * A slice at the start can go as its whole buffer, except to a constant parameter, which has a size limit, or beside
     * another slice of that buffer, since OpenCL lets no kernel use a buffer together with its sub-buffer.
     */
    private boolean needsOwnObject(int index, Arguments arguments) {
        for (int i = 0; i < slots.length; i++) {
            if (arguments.starts[i] != 0 && arguments.handle(i) == arguments.handle(index)) {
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

    private void put(int offset, long[] xyz) {
        put(offset + 2 * Long.BYTES, xyz[2]);
        put(offset + Long.BYTES, xyz[1]);
        put(offset, xyz[0]);
    }

    private void put(int offset, long value) {
        Raw.MEMORY.set(JAVA_LONG_UNALIGNED, base + offset, value);
    }

    @Override
    public void close() {
        context.release("clReleaseKernel", () -> clReleaseKernel(MemorySegment.ofAddress(kernel)));
    }
}
