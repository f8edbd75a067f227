package dev.gatun.testing;

import static dev.gatun.testing.GatunAssertions.assertThatBuffer;
import static dev.gatun.testing.GatunAssertions.assertThatCuda;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Profile;
import dev.gatun.Source;
import dev.gatun.cuda.CudaCode;
import dev.gatun.testing.Ir.Phase;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

class ExtensionTest {
    /** Surefire leaves nested classes alone, so these run only below. */
    @Compiles("blend.cu")
    static class Samples {
        static final List<Context> SEEN = new ArrayList<>();

        @Test
        @Ir(
                has = {IrPattern.FMA, IrPattern.VECTOR_LOAD},
                lacks = {IrPattern.CALL, IrPattern.SPILL},
                counts = {IrPattern.BARRIER, "1"})
        @Ir(
                phase = Phase.SOURCE,
                counts = {"threadIdx", "<= 2"})
        void passing() {}

        @Test
        @Ir(lacks = IrPattern.DOUBLE_ARITHMETIC, has = IrPattern.FMA)
        @Ir(
                profile = Profile.DEBUG,
                has = "no_such_symbol",
                counts = {IrPattern.BARRIER, "> 1"})
        void failing() {}

        @Test
        @Ir(has = "(")
        @Ir(counts = {"x", "many"})
        @Ir(phase = Phase.SOURCE, has = IrPattern.FMA)
        @Ir
        void malformed() {}

        @DeviceTest(backend = Backend.OPENCL)
        void injected(Context context) {
            SEEN.add(context);
        }

        @DeviceTest(backend = Backend.OPENCL, extensions = "cl_no_such_thing")
        void lacking() {}
    }

    private static Events run(String method, Class<?>... parameters) {
        return EngineTestKit.engine("junit-jupiter")
                .selectors(DiscoverySelectors.selectMethod(Samples.class, method, parameters))
                .execute()
                .testEvents();
    }

    private static Throwable failure(String method) {
        return run(method)
                .failed()
                .list()
                .getFirst()
                .getRequiredPayload(TestExecutionResult.class)
                .getThrowable()
                .orElseThrow();
    }

    @Test
    void rulesThatHoldPass() {
        assertThat(run("passing").succeeded().count()).isEqualTo(1);
    }

    @Test
    void allFailedRulesAreReportedWithTheirLines() {
        assertThat(failure("failing"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "3 of 4 @Ir checks failed",
                        "RELEASE: #DOUBLE_ARITHMETIC must occur = 0 times in the PTX, found 1",
                        "DEBUG: no_such_symbol must occur >= 1",
                        "#BARRIER must occur > 1",
                        ".entry blend")
                .message()
                .containsPattern("  > \\d+: .*f64");
    }

    @Test
    void aMalformedRuleIsNoFailedRule() {
        assertThat(failure("malformed"))
                .isInstanceOf(ExtensionConfigurationException.class)
                .hasMessageContainingAll(
                        "@Ir 1 is malformed",
                        "'many' is no count",
                        "no pattern for the phase SOURCE",
                        "@Ir 4 is malformed");
    }

    @Test
    void aDeviceTestGetsAContextOrAReason() {
        assertThat(run("injected", Context.class).succeeded().count()).isPositive();
        assertThatIllegalStateException().isThrownBy(Samples.SEEN.getFirst()::finish);
        assertThat(run("lacking").skipped().map(event -> event.getRequiredPayload(String.class)))
                .containsOnly("needs cl_no_such_thing");
    }

    @DeviceTest
    void bufferAssertionsNameTheFirstDifference(Context context) {
        DeviceBuffer<float[]> buffer = context.upload(new float[] {1, Float.NaN, -Float.MIN_VALUE, 4});
        float[] near = {Math.nextUp(1f), Float.NaN, Float.MIN_VALUE, 4};
        assertThatBuffer(buffer).isWithinUlps(near, 2).isCloseTo(near, 1e-6).holds(buffer.toArray());
        assertThatThrownBy(() -> assertThatBuffer(buffer).isWithinUlps(near, -1))
                .hasMessageContaining("0 or more");
        assertThatThrownBy(() -> assertThatBuffer(buffer).isWithinUlps(near, 1))
                .hasMessageContainingAll("index 2", "1 of 4");
        assertThatThrownBy(() -> assertThatBuffer(buffer).isCloseTo(new float[] {1, 2, 0, 4}, 9))
                .hasMessageContaining("index 1");
        assertThatThrownBy(() -> assertThatBuffer(buffer).holds(new float[3])).hasMessageContaining("3 elements");
    }

    @Test
    void codeAssertionsFailToo() {
        CodeAssert code = assertThatCuda(CudaCode.compile("sm_80", Source.resource(Samples.class, "blend.cu")));
        code.hasKernels("blend").hasNoWarnings().ptxHas(IrPattern.BARRIER).ptxLacks("gatun_");
        assertThatThrownBy(() -> code.ptxLacks(IrPattern.FMA)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> code.hasKernels("other")).isInstanceOf(AssertionError.class);
    }
}
