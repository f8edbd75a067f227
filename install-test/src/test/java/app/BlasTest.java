package app;

import static dev.gatun.testing.GatunAssertions.assertThatBuffer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.testing.DeviceTest;

class BlasTest {
    @DeviceTest
    void addsAMultiple(Context context) {
        assertThat(Context.class.getModule().isNamed()).isEqualTo(Boolean.getBoolean("modular"));

        DeviceBuffer<float[]> y = context.upload(new float[] {10, 20, 30});
        context.load(Blas.class).saxpy(Grid.atLeast(3), 3, 2f, context.upload(new float[] {1, 2, 3}), y);
        assertThatBuffer(y).holds(new float[] {12, 24, 36});
    }
}
