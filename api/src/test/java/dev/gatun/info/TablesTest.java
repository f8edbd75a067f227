package dev.gatun.info;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Flags;
import dev.gatun.Info;
import dev.gatun.bindings.cuda.CU;
import dev.gatun.bindings.opencl.CL;
import dev.gatun.cuda.Cu;
import dev.gatun.cuda.CuDeviceInfo;
import dev.gatun.cuda.CuKernelInfo;
import dev.gatun.cuda.CuPointerInfo;
import dev.gatun.cuda.CuQueueInfo;
import dev.gatun.opencl.Cl;
import dev.gatun.opencl.ClArgInfo;
import dev.gatun.opencl.ClContextInfo;
import dev.gatun.opencl.ClDeviceInfo;
import dev.gatun.opencl.ClEventInfo;
import dev.gatun.opencl.ClImageInfo;
import dev.gatun.opencl.ClKernelInfo;
import dev.gatun.opencl.ClMemInfo;
import dev.gatun.opencl.ClPlatformInfo;
import dev.gatun.opencl.ClProgramInfo;
import dev.gatun.opencl.ClQueueInfo;
import dev.gatun.opencl.ClSamplerInfo;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the tables against the headers. */
class TablesTest {
    private static final List<Info<?, ?>> KEYS = Stream.of(
                    ClPlatformInfo.all(),
                    ClDeviceInfo.all(),
                    ClContextInfo.all(),
                    ClQueueInfo.all(),
                    ClMemInfo.all(),
                    ClProgramInfo.all(),
                    ClKernelInfo.all(),
                    ClArgInfo.all(),
                    ClEventInfo.all(),
                    ClImageInfo.all(),
                    ClSamplerInfo.all(),
                    CuDeviceInfo.all(),
                    CuKernelInfo.all(),
                    CuQueueInfo.all(),
                    CuPointerInfo.all())
            .<Info<?, ?>>flatMap(List::stream)
            .toList();

    /** NVIDIA documents these outside the Khronos headers, and Khronos has withdrawn the last. */
    private static final Pattern NOT_IN_HEADERS = Pattern.compile(
            "CL_DEVICE_(PCI_\\w+|ATTRIBUTE_ASYNC_ENGINE_COUNT)_NV|CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR");

    private static long value(String name) throws ReflectiveOperationException {
        Method constant = (name.startsWith("CL") ? CL.class : CU.class).getMethod(name);
        constant.setAccessible(true);
        return ((Number) constant.invoke(null)).longValue();
    }

    @Test
    void everyKeyHasTheHeadersCode() throws Exception {
        assertThat(KEYS).hasSizeGreaterThan(450);
        for (Info<?, ?> key : KEYS) {
            if (key.code() >= 0 && !NOT_IN_HEADERS.matcher(key.name()).matches()) {
                assertThat(key.code()).as(key.name()).isEqualTo(value(key.name()));
            }
        }
    }

    @Test
    void everyEnumHasTheHeadersCodes() throws Exception {
        for (Class<?> holder : List.of(Cl.class, Cu.class)) {
            for (Field field : holder.getDeclaredFields()) {
                field.setAccessible(true);
                assertCodes((Constants<?>) field.get(null));
            }
        }
    }

    private static <E extends Enum<E>> void assertCodes(Constants<E> constants) throws Exception {
        for (E constant : constants.type().getEnumConstants()) {
            if (!constant.name().equals("UNKNOWN")
                    && !NOT_IN_HEADERS.matcher(constants.cName(constant)).matches()) {
                assertThat(constants.code(constant)).as("%s", constant).isEqualTo(value(constants.cName(constant)));
            }
        }
    }

    /** The headers put each query under a comment with its type's name. An alias counts if its code has a key. */
    @Test
    void everyOpenClQueryHasAKey() throws Exception {
        String folders = System.getenv("GATUN_VENDOR_HEADERS");
        assumeTrue(folders != null, "needs the vendor headers, which scripts/test installs");
        Set<String> queries = new TreeSet<>();
        for (String header : List.of("cl.h", "cl_ext.h")) {
            String extension = "cl_khr";
            boolean inQueries = false;
            for (String line : Files.readAllLines(Path.of(folders.split(":", -1)[0], "CL", header), ISO_8859_1)) {
                extension = line.matches("#define cl_\\w+ 1") ? line.substring(8) : extension;
                if (line.matches("/\\*+|/\\* ?cl_.*")) {
                    inQueries = line.matches(
                            "/\\* cl_(platform|device|context|command_queue|mem|image|sampler|program|program_build"
                                    + "|kernel|kernel_arg|kernel_work_group|event|profiling)_info \\*/");
                } else if (inQueries
                        && extension.matches("cl_(khr|ext|nv|amd|intel).*")
                        && line.matches("#define CL_(?!(AVC_)?ME_)\\w+ +0x.*")) {
                    queries.add(line.split(" +", -1)[1]);
                }
            }
        }
        assertThat(queries).hasSizeGreaterThan(270);
        assertThat(lacking(queries, "CL")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"CU_DEVICE_ATTRIBUTE_", "CU_FUNC_ATTRIBUTE_", "CU_POINTER_ATTRIBUTE_"})
    void everyCudaAttributeHasAKey(String prefix) throws Exception {
        List<String> attributes = Stream.of(CU.class.getMethods())
                .map(Method::getName)
                .filter(name -> name.matches(prefix + "(?!MAX$|ACCESS_FLAG_).*"))
                .toList();
        assertThat(attributes).hasSizeGreaterThan(15);
        assertThat(lacking(attributes, prefix)).isEmpty();
    }

    private static List<String> lacking(Collection<String> names, String prefix) throws Exception {
        Set<Long> known = KEYS.stream()
                .filter(key -> key.name().startsWith(prefix))
                .map(key -> (long) key.code())
                .collect(Collectors.toSet());
        List<String> lacking = new ArrayList<>();
        for (String name : names) {
            if (!known.contains(value(name))) {
                lacking.add(name);
            }
        }
        return lacking;
    }

    @Test
    void keepsWhatANewerDriverSays() {
        Codec<Flags<Cl.Execution>> flags = new Constants<>(Cl.Execution.class, "CL_EXEC_*", 1, 2).flags();
        Flags<Cl.Execution> set = flags.value().apply(Codec.bytesOf(0x41), this);
        assertThat(set).containsExactly(Cl.Execution.KERNEL);
        assertThat(set.unknownBits()).isEqualTo(0x40);
        assertThat(flags.text().apply(Codec.bytesOf(0x41))).isEqualTo("CL_EXEC_KERNEL | 0x40");
        Codec<Cl.Filter> single = new Constants<>(Cl.Filter.class, "CL_FILTER_*", 1, 2).single();
        assertThat(single.value().apply(Codec.bytesOf(0x77), this)).isEqualTo(Cl.Filter.UNKNOWN);
        assertThat(single.text().apply(Codec.bytesOf(0x77))).isEqualTo("0x77");
    }
}
