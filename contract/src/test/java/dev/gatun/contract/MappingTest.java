package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.BASICS;
import static dev.gatun.contract.Fixtures.iota;
import static dev.gatun.contract.Fixtures.kernel;
import static dev.gatun.contract.Fixtures.offered;
import static dev.gatun.contract.Fixtures.only;
import static dev.gatun.contract.Fixtures.randomInts;
import static dev.gatun.contract.Fixtures.slowResult;
import static dev.gatun.contract.Fixtures.slowRounds;
import static dev.gatun.contract.Fixtures.together;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.HostBuffer;
import dev.gatun.Kernel;
import dev.gatun.Program;
import dev.gatun.testing.DeviceTest;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Buffers that the host reaches in place. */
class MappingTest {
    @DeviceTest
    void aKernelFollowsPointersThatTheHostWroteIntoSharedMemory(Context context) {
        DeviceBuffer<long[]> list = offered(() -> context.allocateShared(long[].class, 200), "OpenCL 2.0");
        list.map(nodes -> {
            for (int i = 0; i < 100; i++) { // Each node is the next one's address, and a value.
                nodes.setAtIndex(JAVA_LONG, 2L * i, i == 99 ? 0 : nodes.address() + 16L * (i + 1));
                nodes.setAtIndex(JAVA_LONG, 2L * i + 1, i + 1);
            }
        });
        only(context, """
                __kernel void total(__global long* list) {
                    long sum = 0;
                    for (__global long* node = list; node; node = (__global long*) node[0]) sum += node[1];
                    list[1] = sum;
                }""").launch(context.newQueue(), Grid.of(1), list);
        list.map(nodes -> assertThat(nodes.getAtIndex(JAVA_LONG, 1)).isEqualTo(5050));
    }

    @DeviceTest
    void sharedBuffersDoAllThatOthersDo(Context context) {
        actsAsABuffer(context, offered(() -> context.allocateShared(int[].class, 100_000), "OpenCL 2.0"));
    }

    @DeviceTest
    void mappedBuffersDoAllThatOthersDo(Context context) {
        actsAsABuffer(context, context.allocateMapped(int[].class, 100_000));
    }

    private static void actsAsABuffer(Context context, DeviceBuffer<int[]> x) {
        Program program = context.compile(BASICS);
        CommandQueue other = context.newQueue();
        int[] model = randomInts((int) x.length());
        assertThat(Arrays.equals(x.toArray(), new int[model.length])).isTrue();
        x.write(model);
        program.kernel("slow").launch(other, Grid.of(1), x, slowRounds(context));
        model[0] = slowResult(model[0], slowRounds(context));
        x.slice(0, 4).map(ints -> assertThat(ints.toArray(JAVA_INT)).isEqualTo(Arrays.copyOf(model, 4)));
        x.slice(7, 1).map(ints -> ints.set(JAVA_INT, 0, 70));
        model[7] = 70;
        x.slice(5, 0).map(none -> assertThat(none.byteSize()).isZero());

        HostBuffer<int[]> host = context.allocateHost(int[].class, 8);
        DeviceBuffer<int[]> plain = context.allocate(int[].class, 8);
        context.record(() -> {
                    x.slice(0, 8).copyTo(plain);
                    program.kernel("add").launch(Grid.of(8), plain, 1);
                    plain.copyTo(x.slice(8, 8));
                    x.slice(8, 8).copyTo(host);
                    host.copyTo(x.slice(16, 8));
                    x.slice(24, 2).fill(-1);
                })
                .replay(other);
        for (int i = 0; i < 16; i++) {
            model[8 + i] = model[i % 8] + 1;
        }
        Arrays.fill(model, 24, 26, -1);
        assertThat(Arrays.mismatch(x.toArray(), model)).isEqualTo(-1);
    }

    @DeviceTest
    void onlyOpenClMapsPlainBuffers(Context context) {
        context.allocateMapped(int[].class, 3).close(); // The pool must not mistake this for plain memory.
        DeviceBuffer<int[]> x = context.upload(iota(3));
        if (context.device().backend() == Backend.CUDA) {
            assertThatThrownBy(() -> x.map(ints -> {})).hasMessageContaining("allocateShared or allocateMapped");
        } else {
            x.map(ints -> ints.setAtIndex(JAVA_INT, 1, ints.getAtIndex(JAVA_INT, 2) - 1));
        }
        assertThat(x.toArray()).containsExactly(0, 1, 2);
    }

    @DeviceTest
    void aMappedBufferRefusesOtherUseAndItsSegmentEnds(Context context) {
        Kernel add = kernel(context, "add");
        DeviceBuffer<int[]> x = context.allocateMapped(int[].class, 4);
        DeviceBuffer<int[]> tail = x.slice(2, 2);
        Graph graph = context.record(() -> add.launch(Grid.of(4), x, 1));
        List<MemorySegment> kept = new ArrayList<>();
        List<Runnable> uses = List.of(
                x::toArray,
                graph::replay,
                () -> tail.fill(1),
                () -> tail.map(kept::add),
                () -> add.launch(Grid.of(1), x, 1));
        assertThatThrownBy(() -> x.map(ints -> {
                    kept.add(ints);
                    ints.set(JAVA_INT, 0, 9);
                    together(
                            1,
                            Thread.ofPlatform(),
                            thread -> uses.forEach(use -> assertThatIllegalStateException()
                                    .isThrownBy(use::run)
                                    .withMessageContaining("mapped")));
                    context.close();
                }))
                .hasMessageContaining("inside its own map");
        assertThatIllegalStateException().isThrownBy(() -> kept.getFirst().get(JAVA_INT, 0));
        graph.replay();
        assertThat(x.toArray()).containsExactly(10, 1, 1, 1);
    }

    @DeviceTest
    void closingAMappedBufferTakesEffectAfterwards(Context context) {
        DeviceBuffer<int[]> x = context.allocateMapped(int[].class, 4);
        x.map(ints -> {
            x.close();
            context.trim();
            assertThat(context.memory().live()).isPositive();
            ints.fill((byte) 1);
        });
        assertThat(context.memory().live()).isZero();
        assertThatIllegalStateException().isThrownBy(x::toArray).withMessageContaining("closed");
    }

    @DeviceTest
    void uploadsAMappedFileWithNoHeapCopy(Context context, @TempDir Path folder) throws IOException {
        int[] data = randomInts(4_000_000);
        Path file =
                Files.write(folder.resolve("ints"), MemorySegment.ofArray(data).toArray(JAVA_BYTE));
        var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        try (FileChannel channel = FileChannel.open(file);
                Arena arena = Arena.ofConfined()) {
            MemorySegment mapped = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
            context.upload(int[].class, mapped).close();
            long before = threads.getCurrentThreadAllocatedBytes();
            DeviceBuffer<int[]> x = context.upload(int[].class, mapped);
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(mapped.byteSize() / 16);
            assertThat(Arrays.mismatch(x.toArray(), data)).isEqualTo(-1);
        }
    }
}
