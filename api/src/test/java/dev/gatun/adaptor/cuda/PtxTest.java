package dev.gatun.adaptor.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class PtxTest {
    @Test
    void commentsHideNoParameter() {
        assertThat(Ptx.entries("""
                .file 1 "a//b/*.cu"
                // .entry ghost(.param .u32 x)
                .visible .entry k /* (none) */ (
                    .param .u64 .ptr .global .align 16 x, // input (floats), .u8
                    .param .align 8 .b8 s[0x100],
                    .param .u32 n) { ret; }""")).containsExactly(new Ptx.Entry("k", List.of(8, 256, 4), false));
    }

    @Test
    void refusesAParameterOfUnknownSize() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Ptx.entries(".entry k(.param .texref t) {}"))
                .withMessageContaining(".texref t");
    }
}
