package dev.gatun.benchmarks;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.Program;
import dev.gatun.Source;
import dev.gatun.Version;
import dev.gatun.bindings.cuda.CU;
import dev.gatun.bindings.nvrtc.NVRTC;
import dev.gatun.bindings.opencl.CL;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A build that no cache has seen: through Gatun, signatures included, or as the bare driver calls. */
final class Building {
    private Building() {}

    static Work uncached(Subject<?> subject, Device device) {
        boolean cuda = device.backend() == Backend.CUDA;
        Supplier<String> fresh = () -> IntStream.range(0, 3)
                .mapToObj(i -> (cuda
                                ? "extern \"C\" __global__ void k%d(int n, float a, float* x) { x[threadIdx.x] += a * n * %d; }\n"
                                : "__kernel void k%d(int n, float a, __global float* x) { x[get_global_id(0)] += a * n * %d; }\n")
                        .formatted(i, ThreadLocalRandom.current().nextInt(1 << 24)))
                .collect(Collectors.joining());
        if (subject instanceof Floor floor) {
            return new Work(() -> bare(floor.context(), fresh.get()), () -> {});
        }
        return new Work(
                () -> {
                    try (Program program = ((GatunSubject) subject)
                            .context.compile(cuda ? Source.cuda(fresh.get()) : Source.opencl(fresh.get()))) {
                        Work.check(program.kernel("k2").parameters().size() == 3, "the signature is off");
                    }
                },
                () -> {});
    }

    private static void bare(Context context, String text) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment out = arena.allocate(ADDRESS);
            MemorySegment name = arena.allocateFrom("k2");
            if (context.device().backend() == Backend.OPENCL) {
                MemorySegment program = CL.clCreateProgramWithSource(
                        MemorySegment.ofAddress(context.rawHandle()),
                        1,
                        arena.allocateFrom(ADDRESS, arena.allocateFrom(text)),
                        NULL,
                        NULL);
                Subject.check(CL.clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
                Subject.check(CL.clReleaseKernel(CL.clCreateKernel(program, name, NULL)));
                Subject.check(CL.clReleaseProgram(program));
                return;
            }
            Version capability = context.device().version();
            MemorySegment program = arena.allocate(ADDRESS);
            Subject.check(NVRTC.nvrtcCreateProgram(program, arena.allocateFrom(text), NULL, 0, NULL, NULL));
            MemorySegment options = arena.allocateFrom(
                    ADDRESS, arena.allocateFrom("-arch=sm_" + capability.major() + capability.minor()));
            Subject.check(NVRTC.nvrtcCompileProgram(program.get(ADDRESS, 0), 1, options));
            Subject.check(NVRTC.nvrtcGetCUBINSize(program.get(ADDRESS, 0), out));
            MemorySegment cubin = arena.allocate(out.get(JAVA_LONG, 0));
            Subject.check(NVRTC.nvrtcGetCUBIN(program.get(ADDRESS, 0), cubin));
            Subject.check(NVRTC.nvrtcDestroyProgram(program));
            Subject.check(CU.cuModuleLoadData(out, cubin));
            Subject.check(CU.cuModuleGetFunction(arena.allocate(ADDRESS), out.get(ADDRESS, 0), name));
            Subject.check(CU.cuModuleUnload(out.get(ADDRESS, 0)));
        }
    }
}
