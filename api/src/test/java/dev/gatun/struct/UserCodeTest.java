package dev.gatun.struct;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.types.Float4;
import dev.gatun.types.Length;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class UserCodeTest {
    record Plain(long a, double b, int c, Float4 d, TimeUnit e, Part f) {
        static final long WIDE_CONSTANT = 1L << 40;

        double sum() {
            return (double) a + b * 0.3;
        }
    }

    sealed interface Part {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Wheel(@Length(2) int[] bolts) implements Part {}

    record Checked(int a) {
        Checked {
            assertThat(a).isPositive();
        }
    }

    record Delegating(int a) {
        @Override
        public int a() {
            return hashCode();
        }
    }

    record Holder(Checked checked) {}

    @Test
    void findsOnlyWrittenConstructorsAndAccessors() {
        assertThat(UserCode.isIn(Layouts.of(Plain.class, false))).isFalse();
        assertThat(UserCode.isIn(Layouts.of(Delegating.class, false))).isTrue();
        assertThat(UserCode.isIn(Layouts.of(Holder.class, false))).isTrue();
    }
}
