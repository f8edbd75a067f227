package dev.gatun.testing;

import dev.gatun.TypedBuffer;
import dev.gatun.cuda.CudaCode;

/** AssertJ entry points. They can be imported beside AssertJ's own {@code assertThat}. */
public final class GatunAssertions {
    private GatunAssertions() {}

    public static <A> BufferAssert<A> assertThatBuffer(TypedBuffer<A> buffer) {
        return new BufferAssert<>(buffer);
    }

    public static CodeAssert assertThatCuda(CudaCode code) {
        return new CodeAssert(code);
    }
}
