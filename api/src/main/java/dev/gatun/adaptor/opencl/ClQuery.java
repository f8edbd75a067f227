package dev.gatun.adaptor.opencl;

import static dev.gatun.bindings.opencl.CL.*;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.info.Codec;
import dev.gatun.status.StatusMapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The {@code clGet...Info} calls, which all ask for a size and then for a value. */
public enum ClQuery {
    PLATFORM("clGetPlatformInfo"),
    DEVICE("clGetDeviceInfo"),
    CONTEXT("clGetContextInfo"),
    QUEUE("clGetCommandQueueInfo"),
    MEMORY("clGetMemObjectInfo"),
    IMAGE("clGetImageInfo"),
    SAMPLER("clGetSamplerInfo"),
    PROGRAM("clGetProgramInfo"),
    BUILD("clGetProgramBuildInfo"),
    KERNEL("clGetKernelInfo"),
    ARGUMENT("clGetKernelArgInfo"),
    WORK_GROUP("clGetKernelWorkGroupInfo"),
    PROFILING("clGetEventProfilingInfo");

    private final String call;

    ClQuery(String call) {
        this.call = call;
    }

    /** The detail is the device for a build or work-group query, or an argument's index. */
    public ByteBuffer bytes(StatusMapping status, MemorySegment object, long detail, int key) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment size = arena.allocate(JAVA_LONG);
            if (this == PROGRAM && key == CL_PROGRAM_KERNEL_NAMES() && hasNoKernels(status, object, size)) {
                return ByteBuffer.allocate(0);
            }
            status.check(ask(object, detail, key, 0, MemorySegment.NULL, size), call);
            MemorySegment value = arena.allocate(size.get(JAVA_LONG, 0), Long.BYTES);
            if (value.byteSize() > 0) {
                status.check(ask(object, detail, key, value.byteSize(), value, MemorySegment.NULL), call);
            }
            return ByteBuffer.wrap(value.toArray(JAVA_BYTE)).order(ByteOrder.nativeOrder());
        }
    }

    /** Asked for their names then, NVIDIA's driver crashes, and Intel's says that the program is not built. */
    private boolean hasNoKernels(StatusMapping status, MemorySegment program, MemorySegment count) {
        int code = ask(program, 0, CL_PROGRAM_NUM_KERNELS(), Long.BYTES, count, MemorySegment.NULL);
        status.check(code == CL_INVALID_PROGRAM_EXECUTABLE() ? 0 : code, call);
        return count.get(JAVA_LONG, 0) == 0;
    }

    long number(StatusMapping status, MemorySegment object, int key) {
        return Codec.number(bytes(status, object, 0, key));
    }

    String text(StatusMapping status, MemorySegment object, int key) {
        return Codec.string(bytes(status, object, 0, key)).strip();
    }

    private int ask(MemorySegment object, long detail, int key, long room, MemorySegment into, MemorySegment size) {
        return switch (this) {
            case PLATFORM -> clGetPlatformInfo(object, key, room, into, size);
            case DEVICE -> clGetDeviceInfo(object, key, room, into, size);
            case CONTEXT -> clGetContextInfo(object, key, room, into, size);
            case QUEUE -> clGetCommandQueueInfo(object, key, room, into, size);
            case MEMORY -> clGetMemObjectInfo(object, key, room, into, size);
            case IMAGE -> clGetImageInfo(object, key, room, into, size);
            case SAMPLER -> clGetSamplerInfo(object, key, room, into, size);
            case PROGRAM -> clGetProgramInfo(object, key, room, into, size);
            case BUILD -> clGetProgramBuildInfo(object, MemorySegment.ofAddress(detail), key, room, into, size);
            case KERNEL -> clGetKernelInfo(object, key, room, into, size);
            case ARGUMENT -> clGetKernelArgInfo(object, (int) detail, key, room, into, size);
            case WORK_GROUP -> clGetKernelWorkGroupInfo(object, MemorySegment.ofAddress(detail), key, room, into, size);
            case PROFILING -> clGetEventProfilingInfo(object, key, room, into, size);
        };
    }
}
