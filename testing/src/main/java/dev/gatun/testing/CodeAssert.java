package dev.gatun.testing;

import dev.gatun.Profile;
import dev.gatun.cuda.CudaCode;
import java.util.List;
import org.assertj.core.api.AbstractAssert;

/** Assertions on compiled code. A pattern is a regular expression, or one of {@link IrPattern}. */
public final class CodeAssert extends AbstractAssert<CodeAssert, CudaCode> {
    CodeAssert(CudaCode code) {
        super(code, CodeAssert.class);
    }

    public CodeAssert hasKernels(String... names) {
        if (!actual.kernelNames().containsAll(List.of(names))) {
            throw failure("Expected %s to have the kernels %s.", actual, List.of(names));
        }
        return this;
    }

    public CodeAssert hasNoWarnings() {
        if (!actual.log().isEmpty()) {
            throw failure("Expected no warnings, got:%n%s", actual.log());
        }
        return this;
    }

    public CodeAssert ptxHas(String pattern) {
        return ptxCounts(pattern, ">= 1");
    }

    public CodeAssert ptxLacks(String pattern) {
        return ptxCounts(pattern, "0");
    }

    /** The count is such as {@code "2"} or {@code "< 4"}. */
    public CodeAssert ptxCounts(String pattern, String count) {
        Rule.of(Profile.RELEASE, Ir.Phase.PTX, pattern, count)
                .violation(actual.ptx())
                .ifPresent(violation -> failWithMessage("%s", violation));
        return this;
    }
}
