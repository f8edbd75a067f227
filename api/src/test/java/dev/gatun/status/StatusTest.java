package dev.gatun.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gatun.DeviceFaultException;
import dev.gatun.OutOfDeviceMemoryException;
import dev.gatun.StatusException;
import dev.gatun.bindings.cuda.CU;
import dev.gatun.bindings.nvjitlink.NVJITLINK;
import dev.gatun.bindings.nvrtc.NVRTC;
import dev.gatun.bindings.opencl.CL;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class StatusTest {
    /** Negative OpenCL constants that are no status. */
    private static final Pattern OTHER =
            Pattern.compile("CL_(BUILD_(NONE|ERROR|IN_PROGRESS)|.*_(MIN|MAX|EXP|ALL)|.*LIST_END.*|.*_ALL_.*)");

    @Test
    void knowsEveryCodeInTheHeaders() throws Exception {
        assertCovers(StatusTable.CUDA, CU.class, 95, (name, code) -> name.matches("CUDA_(ERROR_.*|SUCCESS)"));
        assertCovers(StatusTable.NVRTC, NVRTC.class, 15, (name, code) -> name.matches("NVRTC_(ERROR_.*|SUCCESS)"));
        assertCovers(
                StatusTable.NVJITLINK,
                NVJITLINK.class,
                15,
                (name, code) -> name.matches("NVJITLINK_(ERROR_.*|SUCCESS)"));
        assertCovers(
                StatusTable.OPENCL,
                CL.class,
                75,
                (name, code) -> code < 0 && code > -2000 && !OTHER.matcher(name).matches());
    }

    private static void assertCovers(
            StatusTable table, Class<?> header, int atLeast, java.util.function.BiPredicate<String, Integer> isStatus)
            throws Exception {
        int checked = 0;
        for (Method constant : header.getMethods()) {
            if (Modifier.isStatic(constant.getModifiers())
                    && constant.getReturnType() == int.class
                    && constant.getName().matches("[A-Z0-9_]+")) {
                constant.setAccessible(true);
                int code = (int) constant.invoke(null);
                if (isStatus.test(constant.getName(), code)) {
                    assertThat(table.status(code).name()).isEqualTo(constant.getName());
                    checked++;
                }
            }
        }
        assertThat(checked).isGreaterThan(atLeast);
    }

    @Test
    void anUnknownCodeKeepsItsNumber() {
        StatusException failure = catchThrowableOfType(
                StatusException.class, () -> new StatusMapping(StatusTable.CUDA, "cuda:0").check(4242, "cuNew"));
        assertThat(failure.status().code()).isEqualTo(4242);
        assertThat(failure).hasMessageStartingWith("cuNew failed on cuda:0 with UNKNOWN_CUDA_STATUS (4242)");
    }

    @Test
    void theFirstFaultCausesEveryLaterFailure() {
        StatusMapping status = new StatusMapping(StatusTable.CUDA, "cuda:0");
        assertThatThrownBy(() -> status.check(2, "cuMemAlloc")).isInstanceOf(OutOfDeviceMemoryException.class);
        Throwable first = catchThrowable(() -> status.check(700, "cuStreamSynchronize"));
        assertThat(first).isInstanceOf(DeviceFaultException.class);
        assertThatThrownBy(() -> status.check(700, "cuMemAlloc"))
                .hasMessageContaining("dead")
                .cause()
                .isSameAs(first);
        assertThatCode(() -> status.checkRelease(700, "cuMemFree")).doesNotThrowAnyException();
    }
}
