package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;

import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Special;
import dev.gatun.info.Codec;
import dev.gatun.signal.KernelDivision;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

final class ClKernel implements NativeKernel {
    private final ClProgram program;
    private final String name;
    private final List<Slot> slots;

    /** Only for queries. Each launcher has a kernel object of its own, as that is where OpenCL keeps arguments. */
    private final MemorySegment kernel;

    ClKernel(ClProgram program, String name, List<Slot> slots) {
        this.program = program;
        this.name = name;
        this.slots = slots;
        this.kernel = program.createKernel(name);
    }

    @Override
    public long handle() {
        return kernel.address();
    }

    @Override
    public Limits limits() {
        ByteBuffer required = query(CL_KERNEL_COMPILE_WORK_GROUP_SIZE());
        return new Limits(
                (int) Codec.number(query(CL_KERNEL_WORK_GROUP_SIZE())),
                new Extent(required.getLong(), required.getLong(), required.getLong()),
                Codec.number(query(CL_KERNEL_LOCAL_MEM_SIZE())));
    }

    private ByteBuffer query(int key) {
        return ClQuery.WORK_GROUP.bytes(program.context.status, kernel, program.context.device.handle(), key);
    }

    @Override
    public Launcher newLauncher() {
        if (program.context.device.trapsOnDivisionByZero()) {
            KernelDivision.tolerate();
        }
        Launcher launcher = new ClLauncher(program.context, program.createKernel(name), slots.toArray(Slot[]::new));
        return program.context.takesTurns ? ClTurn.taking(name, launcher) : launcher;
    }

    void close() {
        program.context.release("clReleaseKernel", () -> clReleaseKernel(kernel));
    }

    @Override
    public Usage usage() {
        boolean spills = program.context.device.traits().extensions().contains("cl_intel_required_subgroup_size")
                && program.context.device.traits().gpu();
        return new Usage(
                -1,
                spills ? Codec.number(query(CL_KERNEL_SPILL_MEM_SIZE_INTEL())) : -1,
                Codec.number(query(CL_KERNEL_PRIVATE_MEM_SIZE())));
    }

    @Override
    public Optional<String> lacks(Special special) {
        Extent offset = special.offset();
        if (program.context.device.truncatesOffsets() && (offset.x() | offset.y() | offset.z()) > Integer.MAX_VALUE) {
            return Optional.of("a global offset above 2^31 - 1 needs a driver with 64-bit offsets");
        }
        return special.cooperative() || special.hasCluster()
                ? Optional.of("cooperative and cluster launches need CUDA")
                : Optional.empty();
    }

    @Override
    public int occupancy(int groupSize, long localBytes) {
        throw new UnsupportedOperationException("Occupancy needs a CUDA device, not "
                + program.context.device.traits().id() + ".");
    }

    @Override
    public int suggestedGroupSize() {
        long multiple = Codec.number(query(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE()));
        Limits limits = limits();
        long most = Math.min(256, limits.maxGroupSize());
        return (int)
                (limits.requiredGroup().x() != 0
                        ? limits.requiredGroup().volume()
                        : most < multiple ? most : most / multiple * multiple);
    }
}
