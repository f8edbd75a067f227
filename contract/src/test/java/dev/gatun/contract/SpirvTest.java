package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.*;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.Backend;
import dev.gatun.BuildException;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.StatusException;
import dev.gatun.opencl.ClDeviceInfo;
import dev.gatun.testing.DeviceTest;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** SPIR-V modules, sound and not. */
class SpirvTest {
    /** {@code __kernel void set(__global uint* out, uint value) { *out = value; }}, one instruction a line. */
    private static final int[][] SPIRV = {
        {17, 4},
        {17, 6},
        {14, 2, 2},
        {15, 6, 1, 0x746573},
        {19, 2},
        {21, 3, 32, 0},
        {32, 4, 5, 3},
        {33, 5, 2, 4, 3},
        {54, 2, 1, 0, 5},
        {55, 4, 6},
        {55, 3, 7},
        {248, 8},
        {62, 6, 7},
        {253},
        {56}
    };

    @DeviceTest(backend = Backend.OPENCL)
    void loadsSpirvWhereTheDriverDoes(Context context) {
        byte[] module = module(List.of(SPIRV));
        for (int length = 0; length < module.length; length++) {
            byte[] cut = Arrays.copyOf(module, length);
            assertThatIllegalArgumentException().isThrownBy(() -> context.load(cut));
        }
        if (!takesSpirv(context)) {
            assertThatThrownBy(() -> context.load(module))
                    .isInstanceOf(UnsupportedOperationException.class)
                    .hasMessageContaining("SPIR-V");
            return;
        }
        Kernel set = context.load(module).kernel("set");
        DeviceBuffer<int[]> out = context.allocate(int[].class, 1);
        set.launch(Grid.of(1), out, 42);
        assertThat(out.toArray()).containsExactly(42);
        assertThatIllegalArgumentException().isThrownBy(() -> set.launch(Grid.of(1), out));
        assertThatIllegalArgumentException().isThrownBy(() -> set.launch(Grid.of(1), 16L, 42));
        assertThatThrownBy(() -> set.launch(Grid.of(1), out, 4.2))
                .isInstanceOfAny(IllegalArgumentException.class, StatusException.class);
    }

    /** An unknown extension, instruction set and instruction, and a store of a value that nothing defines. */
    @DeviceTest(backend = Backend.OPENCL)
    void aModuleThatTheDriverCannotReadThrows(Context context) {
        assumeTrue(takesSpirv(context), "needs a driver that takes SPIR-V");
        int name = 0x787878;
        for (int[] line : new int[][] {{10, name}, {11, 9, name}, {999, 1}, {62, 6, 77}}) {
            List<int[]> lines = new ArrayList<>(List.of(SPIRV));
            lines.add(line[0] < 20 ? 2 : 12, line);
            assertThatThrownBy(() -> context.load(module(lines)))
                    .isInstanceOfAny(IllegalArgumentException.class, BuildException.class);
        }
    }

    private static boolean takesSpirv(Context context) {
        return !context.device().find(ClDeviceInfo.IL_VERSION).orElse(List.of()).isEmpty();
    }

    private static byte[] module(List<int[]> lines) {
        int[] words = IntStream.concat(
                        IntStream.of(0x07230203, 0x10000, 0, 10, 0),
                        lines.stream()
                                .flatMapToInt(line -> IntStream.concat(
                                        IntStream.of(line.length << 16 | line[0]),
                                        Arrays.stream(line).skip(1))))
                .toArray();
        return MemorySegment.ofArray(words).toArray(JAVA_BYTE);
    }
}
