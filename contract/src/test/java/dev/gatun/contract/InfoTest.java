package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Event;
import dev.gatun.Info;
import dev.gatun.Kernel;
import dev.gatun.Program;
import dev.gatun.Queryable;
import dev.gatun.Version;
import dev.gatun.cuda.Cu;
import dev.gatun.cuda.CuDeviceInfo;
import dev.gatun.cuda.CuKernelInfo;
import dev.gatun.cuda.CuPointerInfo;
import dev.gatun.opencl.Cl;
import dev.gatun.opencl.ClArgInfo;
import dev.gatun.opencl.ClContextInfo;
import dev.gatun.opencl.ClDeviceInfo;
import dev.gatun.opencl.ClEventInfo;
import dev.gatun.opencl.ClKernelInfo;
import dev.gatun.opencl.ClMemInfo;
import dev.gatun.opencl.ClPlatformInfo;
import dev.gatun.opencl.ClProgramInfo;
import dev.gatun.opencl.ClQueueInfo;
import dev.gatun.opencl.NameVersion;
import dev.gatun.testing.DeviceTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class InfoTest {
    /** Asks every key that applies, and returns how many the driver answered. */
    static <O extends Queryable<O>> long askAll(O owner, List<Info<O, ?>> keys) {
        return keys.stream()
                .filter(key -> owner.find(key).isPresent() && key.text(owner) != null)
                .count();
    }

    @DeviceTest(backend = Backend.OPENCL)
    void everyOpenClObjectAnswersItsKeys(Context context) {
        Device device = context.device();
        Kernel saxpy = kernel(context, "saxpy");
        DeviceBuffer<int[]> buffer = context.allocate(int[].class, 1024);
        Event timed = context.queue().time(() -> buffer.fill(1));
        timed.await();
        assertThat(askAll(device.platform(), ClPlatformInfo.all())).isGreaterThan(4);
        assertThat(askAll(device, ClDeviceInfo.all())).isGreaterThan(70);
        assertThat(askAll(context, ClContextInfo.all())).isEqualTo(4);
        assertThat(askAll(context.queue(), ClQueueInfo.all())).isGreaterThan(3);
        assertThat(askAll(buffer, ClMemInfo.all())).isGreaterThan(8);
        assertThat(askAll(saxpy.program(), ClProgramInfo.all())).isGreaterThan(12);
        assertThat(askAll(saxpy, ClKernelInfo.all())).isGreaterThan(10);
        assertThat(askAll(saxpy.parameters().get(2), ClArgInfo.all())).isEqualTo(5);
        assertThat(askAll(timed, ClEventInfo.all())).isGreaterThan(8);

        assertThat(device.get(ClDeviceInfo.MAX_COMPUTE_UNITS)).isEqualTo(device.computeUnits());
        assertThat(device.get(ClDeviceInfo.TYPE)).contains(device.isGpu() ? Cl.DeviceType.GPU : Cl.DeviceType.CPU);
        assertThat(device.get(ClDeviceInfo.PLATFORM)).isSameAs(device.platform());
        assertThat(device.get(ClDeviceInfo.EXTENSIONS)).isSameAs(device.get(ClDeviceInfo.EXTENSIONS));
        assertThat(context.get(ClContextInfo.DEVICES)).containsExactly(device);
        assertThat(buffer.get(ClMemInfo.SIZE)).isEqualTo(4096);
        assertThat(saxpy.program().get(ClProgramInfo.KERNEL_NAMES)).contains("saxpy", "add");
        assertThat(saxpy.parameters().get(2).get(ClArgInfo.TYPE_QUALIFIER)).containsExactly(Cl.TypeQualifier.CONST);
        assertThat(timed.get(ClEventInfo.COMMAND_EXECUTION_STATUS)).isEqualTo(Cl.ExecutionStatus.COMPLETE);
        assertThat(context.queue().mark().find(ClEventInfo.PROFILING_COMMAND_END))
                .isEmpty();
        buffer.close();
        assertThatIllegalStateException().isThrownBy(() -> buffer.get(ClMemInfo.SIZE));
    }

    @DeviceTest(backend = Backend.OPENCL, version = "3.0")
    void versionsAreValues(Device device) {
        assertThat(device.get(ClDeviceInfo.NUMERIC_VERSION)).isGreaterThanOrEqualTo(Version.of(3, 0));
        assertThat(device.get(ClDeviceInfo.OPENCL_C_ALL_VERSIONS))
                .contains(new NameVersion("OpenCL C", Version.of(1, 2)));
    }

    @DeviceTest
    void aKeyThatDoesNotApplySaysWhatItNeeds(Device device) {
        assertThat(device.find(ClDeviceInfo.ME_VERSION_INTEL)).isEmpty();
        assertThatThrownBy(() -> device.get(ClDeviceInfo.ME_VERSION_INTEL))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContainingAll("cl_intel_advanced_motion_estimation", device.id());
        assertThat(device.find(CuDeviceInfo.WARP_SIZE).isPresent()).isEqualTo(device.backend() == Backend.CUDA);
    }

    @DeviceTest(backend = Backend.CUDA)
    void everyCudaObjectAnswersItsKeys(Context context) {
        Kernel saxpy = kernel(context, "saxpy");
        DeviceBuffer<int[]> buffer = context.allocate(int[].class, 1024);
        assertThat(askAll(context.device(), CuDeviceInfo.all())).isGreaterThan(130);
        assertThat(askAll(saxpy, CuKernelInfo.all()))
                .isEqualTo(CuKernelInfo.all().size());
        assertThat(askAll(
                        buffer,
                        CuPointerInfo.all().stream()
                                .filter(key -> key != CuPointerInfo.P2P_TOKENS)
                                .toList()))
                .isGreaterThan(15);
        assertThat(saxpy.get(CuKernelInfo.BINARY_VERSION))
                .isEqualTo(context.device().get(CuDeviceInfo.COMPUTE_CAPABILITY));
        assertThat(buffer.get(CuPointerInfo.MEMORY_TYPE)).isEqualTo(Cu.MemoryType.DEVICE);
        assertThat(context.allocateHost(int[].class, 1).get(CuPointerInfo.MEMORY_TYPE))
                .isEqualTo(Cu.MemoryType.HOST);
    }

    @DeviceTest(backend = Backend.CUDA)
    void cudaValuesAgreeWithACProgram(Device device, @TempDir Path folder) throws Exception {
        assumeTrue(Child.isInstalled("nvcc"), "needs nvcc");
        List<Info<Device, ?>> keys = CuDeviceInfo.all().stream()
                .filter(key -> key.code() > 0 && key.appliesTo(device))
                .toList();
        StringBuilder c = new StringBuilder(
                "#include <cuda.h>\n#include <stdio.h>\nint main() { int v; size_t total; cuInit(0);\n");
        keys.forEach(key -> c.append("cuDeviceGetAttribute(&v, %s, %d); printf(\"%%u\\n\", v);\n"
                .formatted(key.name(), device.rawHandle())));
        Path source = Files.writeString(
                folder.resolve("query.c"),
                c + "cuDeviceTotalMem(&total, " + device.rawHandle() + "); printf(\"%zu\\n\", total); }");
        Child.command(
                        "nvcc",
                        source.toString(),
                        "-lcuda",
                        "-o",
                        folder.resolve("query").toString())
                .succeeded();
        assertThat(Child.command(folder.resolve("query").toString())
                        .succeeded()
                        .lines()
                        .map(Long::parseLong))
                .containsExactlyElementsOf(Stream.concat(keys.stream(), Stream.of(CuDeviceInfo.TOTAL_MEMORY))
                        .map(key -> device.get(key.asNumber()))
                        .toList());
    }

    @DeviceTest
    void everyObjectDescribesItself(Context context) {
        String id = context.device().id();
        Program program = context.compile(BASICS);
        assertThat(context.upload(new float[3])).hasToString("DeviceBuffer[float[3] on " + id + "]");
        assertThat(List.of(
                        context,
                        context.device(),
                        context.queue(),
                        context.queue().mark(),
                        program))
                .allMatch(thing -> thing.toString().contains(id));
        assertThat(program.toString()).contains("saxpy");
    }
}
