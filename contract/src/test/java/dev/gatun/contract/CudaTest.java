package dev.gatun.contract;

import static dev.gatun.contract.Fixtures.iota;
import static dev.gatun.contract.Fixtures.kernel;
import static dev.gatun.contract.Fixtures.slowResult;
import static dev.gatun.contract.Fixtures.slowRounds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.Backend;
import dev.gatun.CommandQueue;
import dev.gatun.Context;
import dev.gatun.Device;
import dev.gatun.DeviceBuffer;
import dev.gatun.Graph;
import dev.gatun.Grid;
import dev.gatun.Kernel;
import dev.gatun.Kernels;
import dev.gatun.Source;
import dev.gatun.cuda.CuDeviceInfo;
import dev.gatun.cuda.CuLimit;
import dev.gatun.cuda.CuPointerInfo;
import dev.gatun.cuda.CuQueueInfo;
import dev.gatun.cuda.Cuda;
import dev.gatun.cuda.IpcHandle;
import dev.gatun.cuda.TensorMap;
import dev.gatun.testing.DeviceTest;
import java.util.List;

/** What only CUDA has. */
class CudaTest {
    static final Source TILES = Source.resource(CudaTest.class, "tiles.cu");

    @Kernels("tiles.cu")
    interface Tiles {
        void tile(Grid grid, TensorMap map, int x, int y, DeviceBuffer<int[]> out);
    }

    @DeviceTest(backend = Backend.CUDA, version = "9.0")
    void aTensorMapLoadsATile(Context context) {
        Kernel tile = context.compile(TILES).kernel("tile");
        DeviceBuffer<int[]> matrix = context.upload(iota(64 * 8));
        DeviceBuffer<int[]> out = context.allocate(int[].class, 8);
        TensorMap map = TensorMap.tiled(matrix, new long[] {64, 8}, new int[] {4, 2});
        kernel(context, "slow").launch(context.newQueue(), Grid.of(1), matrix, slowRounds(context));
        context.load(Tiles.class).tile(Grid.of(1), map, 0, 0, out);
        assertThat(out.toArray()).containsExactly(slowResult(0, slowRounds(context)), 1, 2, 3, 64, 65, 66, 67);

        Graph graph = context.record(() -> tile.launch(Grid.of(1), map, 8, 7, out));
        graph.replay();
        assertThat(out.toArray()).containsExactly(456, 457, 458, 459, 0, 0, 0, 0);
        graph.update(0, "map", TensorMap.tiled(context.upload(iota(16 * 9)), new long[] {16, 9}, new int[] {4, 2}));
        matrix.close();
        graph.replay();
        assertThat(out.toArray()).containsExactly(120, 121, 122, 123, 136, 137, 138, 139);

        assertThatIllegalStateException().isThrownBy(() -> tile.launch(Grid.of(1), map, 0, 0, out));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TensorMap.tiled(out, new long[] {4, 3}, new int[] {4, 1}))
                .withMessageContaining("longer buffer");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TensorMap.tiled(out, new long[] {2, 4}, new int[] {4, 1}))
                .withMessageContaining("16 bytes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TensorMap.tiled(out, new long[] {8}, new int[] {16}, TensorMap.Swizzle.BYTES_32))
                .withMessageContaining("32 bytes");
    }

    @DeviceTest(backend = Backend.CUDA)
    void sharedPagesTakeAdviceAndMove(Context context) {
        int device = (int) context.device().rawHandle();
        DeviceBuffer<int[]> x = context.allocateShared(int[].class, 4096);
        Cuda.advise(x, Cuda.Advice.READ_MOSTLY);
        Cuda.advise(x, Cuda.Advice.PREFER_DEVICE);
        assertThat(x.get(CuPointerInfo.READ_MOSTLY)).isTrue();
        assertThat(x.get(CuPointerInfo.PREFERRED_LOCATION)).isEqualTo(device);
        Cuda.advise(x, Cuda.Advice.NONE);
        assertThat(x.get(CuPointerInfo.READ_MOSTLY)).isFalse();

        x.write(iota(4096));
        Cuda.prefetch(context.queue(), x);
        kernel(context, "add").launch(Grid.of(4096), x, 1);
        context.finish();
        assertThat(x.get(CuPointerInfo.LAST_PREFETCH_LOCATION)).isEqualTo(device);
        Cuda.prefetchToHost(context.queue(), x);
        assertThat(x.toArray()).startsWith(1, 2).endsWith(4096);
        assertThat(x.get(CuPointerInfo.LAST_PREFETCH_LOCATION)).isEqualTo(-1);

        Cuda.advise(x, Cuda.Advice.PREFER_HOST);
        x.close();
        assertThat(context.allocateShared(int[].class, 4096).get(CuPointerInfo.PREFERRED_LOCATION))
                .isEqualTo(-2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Cuda.prefetch(context.queue(), context.upload(iota(1))))
                .withMessageContaining("allocateShared");
    }

    @DeviceTest(backend = Backend.CUDA, version = "8.0")
    void aQueueKeepsABufferInTheCache(Context context) {
        CommandQueue queue = context.newQueue();
        DeviceBuffer<int[]> x = context.upload(iota(1 << 16));
        CuLimit.PERSISTING_L2_CACHE_SIZE.set(context, 1 << 20);
        Cuda.keepInCache(queue, x, 1);
        assertThat(queue.get(CuQueueInfo.ACCESS_POLICY_WINDOW)).isEqualTo(x.byteSize());
        kernel(context, "add").launch(queue, Grid.of(2), x, 5);
        assertThat(x.toArray()).startsWith(5, 6, 2);
        Cuda.keepInCache(queue, x, 0);
        assertThat(queue.get(CuQueueInfo.ACCESS_POLICY_WINDOW)).isZero();
        assertThat(queue.get(CuQueueInfo.NON_BLOCKING)).isTrue();
        assertThat(queue.get(CuQueueInfo.ID)).isNotEqualTo(context.queue().get(CuQueueInfo.ID));
        CuLimit.PERSISTING_L2_CACHE_SIZE.set(context, 0);
    }

    /** With one GPU, the peer is a second context on it. */
    @DeviceTest(backend = Backend.CUDA)
    void aPeersKernelWorksOnABufferInPlace(Context context) {
        List<Device> peers = context.device().get(CuDeviceInfo.PEERS);
        DeviceBuffer<int[]> x = context.upload(new int[] {1, 2});
        int rounds = slowRounds(context);
        try (Context peer = Context.open(peers.isEmpty() ? context.device() : peers.getFirst())) {
            Kernel slow = kernel(peer, "slow");
            kernel(context, "slow").launch(Grid.of(1), x, rounds);
            Cuda.mapToPeer(x, peer, view -> {
                slow.launch(Grid.of(1), view, rounds);
                assertThatIllegalStateException().isThrownBy(x::toArray);
            });
            assertThat(x.toArray()).containsExactly(slowResult(slowResult(1, rounds), rounds), 2);
        }
    }

    static final class Importer {
        public static void main(String[] arguments) {
            IpcHandle handle = IpcHandle.parse(arguments[0]);
            try (Context context = Context.open(Device.best())) {
                assertThatIllegalArgumentException().isThrownBy(() -> handle.openRaw(context, float[].class));
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> new IpcHandle(handle.memory(), 0, 1L << 32, handle.arrayType())
                                .openRaw(context, int[].class));
                DeviceBuffer<int[]> x = handle.openRaw(context, int[].class);
                assertThatIllegalStateException().isThrownBy(() -> handle.openRaw(context, int[].class));
                kernel(context, "add").launch(Grid.of(2), x, 10);
            }
        }
    }

    @DeviceTest(backend = Backend.CUDA)
    void anotherProcessOpensABuffer(Context context) throws Exception {
        DeviceBuffer<int[]> x = context.upload(iota(4));
        Child.run(
                        Importer.class,
                        context.device(),
                        IpcHandle.exportRaw(x.slice(1, 2)).toString())
                .succeeded();
        assertThat(x.toArray()).containsExactly(0, 11, 12, 3);
        x.close();
        assertThat(context.memory().pooled()).isZero();
        assertThatIllegalArgumentException().isThrownBy(() -> IpcHandle.parse("00:0:4:[I"));
    }

    @DeviceTest(backend = Backend.OPENCL)
    void openClRefusesThemByName(Context context) {
        DeviceBuffer<int[]> x = context.upload(iota(4));
        List<Runnable> calls = List.of(
                () -> Cuda.prefetch(context.queue(), x),
                () -> Cuda.advise(x, Cuda.Advice.NONE),
                () -> Cuda.keepInCache(context.queue(), x, 1),
                () -> Cuda.mapToPeer(x, context, view -> {}),
                () -> IpcHandle.exportRaw(x),
                () -> TensorMap.tiled(x, new long[] {4}, new int[] {4}));
        calls.forEach(call -> assertThatThrownBy(call::run)
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("needs CUDA"));
    }
}
