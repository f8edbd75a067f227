package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.Version;
import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeContext;
import dev.gatun.driver.NativeDevice;
import dev.gatun.driver.Traits;
import dev.gatun.info.Codec;
import dev.gatun.signal.DriverThreads;
import dev.gatun.status.StatusMapping;
import dev.gatun.status.StatusTable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

public final class ClDevice implements NativeDevice {
    final MemorySegment platform;
    final MemorySegment device;
    private final String platformName;
    private final StatusMapping status;
    private final Traits traits;
    private int parts;

    ClDevice(String id, MemorySegment platform, String platformName, MemorySegment device) {
        this.platform = platform;
        this.platformName = platformName;
        this.device = device;
        this.status = new StatusMapping(StatusTable.OPENCL, id);
        long type = number(CL_DEVICE_TYPE());
        boolean cpu = (type & CL_DEVICE_TYPE_CPU()) != 0;
        List<String> extensions = List.of(text(CL_DEVICE_EXTENSIONS()).split(" +"));
        ByteBuffer sizes = bytes(CL_DEVICE_MAX_WORK_ITEM_SIZES());
        this.traits = new Traits(
                id,
                text(CL_DEVICE_NAME()),
                text(CL_DEVICE_VERSION()),
                extensions,
                !cpu && (type & CL_DEVICE_TYPE_GPU()) != 0, // Oclgrind claims every type.
                cpu,
                extensions.contains("cl_khr_device_uuid")
                        ? Optional.of(Codec.uuid(bytes(CL_DEVICE_UUID_KHR())))
                        : Optional.empty(),
                (int) number(CL_DEVICE_MAX_COMPUTE_UNITS()),
                number(CL_DEVICE_GLOBAL_MEM_SIZE()),
                number(CL_DEVICE_MAX_MEM_ALLOC_SIZE()),
                number(CL_DEVICE_LOCAL_MEM_SIZE()),
                (int) number(CL_DEVICE_MAX_WORK_GROUP_SIZE()),
                new Extent(
                        sizes.getLong(),
                        sizes.hasRemaining() ? sizes.getLong() : 1,
                        sizes.hasRemaining() ? sizes.getLong() : 1),
                new Extent(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE),
                Math.max(1, (int) number(CL_DEVICE_MEM_BASE_ADDR_ALIGN()) / Byte.SIZE),
                extensions.contains("cl_khr_fp64"),
                cpu || number(CL_DEVICE_HOST_UNIFIED_MEMORY()) != 0,
                true);
    }

    @Override
    public long handle() {
        return device.address();
    }

    @Override
    public Traits traits() {
        return traits;
    }

    @Override
    public NativeContext open() {
        return DriverThreads.start(() -> new ClContext(this, null));
    }

    /** A context whose error messages go to a listener. */
    public NativeContext open(Consumer<String> listener) {
        ClNotices notices = new ClNotices(listener);
        try {
            return DriverThreads.start(() -> new ClContext(this, notices));
        } catch (RuntimeException e) {
            notices.close();
            throw e;
        }
    }

    /** Sub-devices with so many compute units. They are never released, as a device lasts as long as the process. */
    public synchronized List<NativeDevice> partition(List<Integer> computeUnits) {
        try (Arena arena = Arena.ofConfined()) {
            LongStream counts = computeUnits.stream().mapToLong(units -> units);
            MemorySegment properties = arena.allocateFrom(
                    JAVA_LONG,
                    LongStream.concat(
                                    LongStream.of(CL_DEVICE_PARTITION_BY_COUNTS()),
                                    LongStream.concat(counts, LongStream.of(0, 0)))
                            .toArray());
            MemorySegment handles = arena.allocate(ADDRESS, computeUnits.size());
            status.check(
                    clCreateSubDevices(device, properties, computeUnits.size(), handles, MemorySegment.NULL),
                    "clCreateSubDevices");
            return IntStream.range(0, computeUnits.size())
                    .<NativeDevice>mapToObj(i -> new ClDevice(
                            traits.id() + "/" + parts++, platform, platformName, handles.getAtIndex(ADDRESS, i)))
                    .toList();
        }
    }

    /** Oclgrind runs a queue's work inside the call that flushes it. */
    boolean runsWorkInTheCaller() {
        return isOclgrind();
    }

    boolean takesDebugOption() {
        return traits.cpu() && !isOclgrind();
    }

    boolean isOclgrind() {
        return platformName.equals(ClDriver.OCLGRIND);
    }

    /** PoCL claims them for a sub-device too, and then aborts on a copy. */
    boolean hasImages() {
        return number(CL_DEVICE_IMAGE_SUPPORT()) != 0 && !(isPoclCpu() && number(CL_DEVICE_PARENT_DEVICE()) != 0);
    }

    /** Whether an image over host memory lies there, row after row, with no copy elsewhere. */
    boolean keepsImagesInPlace() {
        return isPoclCpu() || isIntelCpu();
    }

    /** A thread that waits there also runs queued tasks, and those of an out-of-order queue can come to wait for it. */
    boolean deadlocksOutOfOrder() {
        return isIntelCpu();
    }

    private boolean isIntelCpu() {
        return traits.cpu() && platformName.equals("Intel(R) OpenCL");
    }

    boolean hasSharedMemory() {
        return Version.parse(traits.version()).isAtLeast(2, 0) && number(CL_DEVICE_SVM_CAPABILITIES()) != 0;
    }

    /** Other CPU runtimes compile a guard into each division. */
    boolean trapsOnDivisionByZero() {
        return isPoclCpu();
    }

    /** PoCL before version 7; see {@link ClTurn}. */
    boolean abortsOnOverlappingLaunches() {
        return isPoclCpu() && !Version.parse(text(CL_DRIVER_VERSION())).isAtLeast(7, 0);
    }

    /**
     * PoCL from version 7 walks a buffer's list of sub-buffers with no lock, while its workers free them. It takes a buffer
     * over part of another's host memory instead.
     */
    boolean abortsOnSubBuffers() {
        return isPoclCpu() && !abortsOnOverlappingLaunches();
    }

    private boolean isPoclCpu() {
        return traits.cpu() && platformName.equals("Portable Computing Language");
    }

    /** With argument info on, it writes malformed PTX for such a kernel. */
    boolean failsOnKernelsWithoutParameters() {
        return isNvidia();
    }

    /** It keeps the offset of a grid, a fill, a box or an image's buffer in 32 bits; see {@link ClWindow}. */
    boolean truncatesOffsets() {
        return isNvidia();
    }

    private boolean isNvidia() {
        return platformName.equals("NVIDIA CUDA");
    }

    /** Whether the host may touch a buffer's memory without a round trip through the driver to map it. */
    boolean sharesFinely() {
        return traits.cpu()
                && hasSharedMemory()
                && (number(CL_DEVICE_SVM_CAPABILITIES()) & CL_DEVICE_SVM_FINE_GRAIN_BUFFER()) != 0;
    }

    boolean takesSpirv() {
        return Version.parse(traits.version()).isAtLeast(2, 1)
                && text(CL_DEVICE_IL_VERSION()).contains("SPIR-V");
    }

    /** Elsewhere, a buffer that finds no room fails some later call, or gets the process killed. */
    boolean reportsFullMemoryOnMigration() {
        return !traits.sharesHostMemory();
    }

    private ByteBuffer bytes(int key) {
        return ClQuery.DEVICE.bytes(status, device, 0, key);
    }

    long number(int key) {
        return ClQuery.DEVICE.number(status, device, key);
    }

    String text(int key) {
        return ClQuery.DEVICE.text(status, device, key);
    }
}
