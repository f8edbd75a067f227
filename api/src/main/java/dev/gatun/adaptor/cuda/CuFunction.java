package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Special;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

final class CuFunction implements NativeKernel {
    final CuContext context;
    final MemorySegment function;
    private final Signature signature;
    private final String log;
    private final Limits limits;
    private volatile long sharedAllowed;

    CuFunction(CuContext context, MemorySegment function, Signature signature, String log) {
        this.log = log;
        this.context = context;
        this.function = function;
        this.signature = signature;
        this.limits = new Limits(
                attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK()),
                Extent.NONE,
                attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES()));
        this.sharedAllowed = attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES());
    }

    private int attribute(int attribute) {
        return (int) context.get("cuFuncGetAttribute", out -> cuFuncGetAttribute(out, attribute, function));
    }

    /** More than 48 KiB of shared memory must be asked for. */
    void allowShared(long bytes) {
        if (bytes > sharedAllowed) {
            int most = (int) (context.device.traits().localMemory() - limits.localMemory());
            context.call(
                    "cuFuncSetAttribute",
                    () -> cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES(), most));
            sharedAllowed = most;
        }
    }

    @Override
    public long handle() {
        return function.address();
    }

    @Override
    public Limits limits() {
        return limits;
    }

    @Override
    public Launcher newLauncher() {
        return new CuLauncher(this, signature.slots().toArray(Slot[]::new));
    }

    @Override
    public Usage usage() {
        return new Usage(
                attribute(CU_FUNC_ATTRIBUTE_NUM_REGS()),
                Ptx.spills(log, signature.symbol()),
                attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES()));
    }

    @Override
    public Optional<String> lacks(Special special) {
        if (special.hasOffset()) {
            return Optional.of("a global offset needs OpenCL");
        }
        return special.hasCluster() && context.device.architecture < 90
                ? Optional.of("clusters need compute capability 9.0")
                : Optional.empty();
    }

    @Override
    public int occupancy(int groupSize, long localBytes) {
        allowShared(localBytes);
        return (int) context.get(
                "cuOccupancyMaxActiveBlocksPerMultiprocessor",
                out -> cuOccupancyMaxActiveBlocksPerMultiprocessor(out, function, groupSize, localBytes));
    }

    @Override
    public int suggestedGroupSize() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment groups = arena.allocate(JAVA_INT);
            return (int) context.get(
                    "cuOccupancyMaxPotentialBlockSize",
                    out -> cuOccupancyMaxPotentialBlockSize(groups, out, function, MemorySegment.NULL, 0, 0));
        }
    }
}
