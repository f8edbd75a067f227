import static java.lang.foreign.ValueLayout.*;

import dev.gatun.*;
import java.lang.foreign.*;
import java.util.Arrays;
import java.util.List;

/** A matrix product by cuBLAS or CLBlast, on Gatun's buffers and queue, between two of Gatun's own steps. */
public final class Blas {
    public static void main(String[] arguments) {
        try (Context context = Context.open(Device.best());
                Arena arena = Arena.ofConfined()) {
            boolean cuda = context.device().backend() == Backend.CUDA;
            String name = cuda
                    ? "libcublas.so."
                            + context.device()
                                    .get(dev.gatun.cuda.CuDeviceInfo.DRIVER_VERSION)
                                    .major()
                    : "libclblast.so.1";
            SymbolLookup library;
            try {
                library = SymbolLookup.libraryLookup(name, Arena.global());
            } catch (IllegalArgumentException e) {
                System.out.println("needs " + name);
                return;
            }
            // Two by two, column by column.
            DeviceBuffer<float[]> a = context.upload(new float[] {1, 3, 2, 4}),
                    b = context.upload(new float[] {5, 7, 6, 8});
            DeviceBuffer<float[]> c = context.allocate(float[].class, 4);
            c.fill(100f);
            CommandQueue queue = context.newQueue();
            queue.external(List.of(a, b, c), () -> {
                if (cuda) {
                    MemorySegment out = arena.allocate(JAVA_LONG);
                    long one = arena.allocateFrom(JAVA_FLOAT, 1).address();
                    call(library, "cublasCreate_v2", out.address());
                    long blas = out.get(JAVA_LONG, 0);
                    call(library, "cublasSetStream_v2", blas, queue.rawHandle());
                    call(
                            library,
                            "cublasSgemm_v2",
                            blas,
                            0,
                            0,
                            2,
                            2,
                            2,
                            one,
                            a.rawHandle(),
                            2,
                            b.rawHandle(),
                            2,
                            one,
                            c.rawHandle(),
                            2);
                    call(library, "cublasDestroy_v2", blas);
                } else {
                    long handle =
                            arena.allocateFrom(JAVA_LONG, queue.rawHandle()).address();
                    call(
                            library,
                            "CLBlastSgemm",
                            102,
                            111,
                            111,
                            2L,
                            2L,
                            2L,
                            1f,
                            a.rawHandle(),
                            0L,
                            2L,
                            b.rawHandle(),
                            0L,
                            2L,
                            1f,
                            c.rawHandle(),
                            0L,
                            2L,
                            handle,
                            0L);
                }
            });
            if (!Arrays.equals(c.toArray(), new float[] {119, 143, 122, 150})) {
                throw new AssertionError(Arrays.toString(c.toArray()));
            }
            System.out.println(name + ": verified");
        }
    }

    private static void call(SymbolLookup library, String function, Object... values) {
        MemoryLayout[] layouts = Arrays.stream(values)
                .map(value -> value instanceof Integer ? JAVA_INT : value instanceof Float ? JAVA_FLOAT : JAVA_LONG)
                .toArray(MemoryLayout[]::new);
        Object status;
        try {
            status = Linker.nativeLinker()
                    .downcallHandle(library.find(function).orElseThrow(), FunctionDescriptor.of(JAVA_INT, layouts))
                    .invokeWithArguments(values);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        if (!status.equals(0)) {
            throw new IllegalStateException(function + " returned " + status);
        }
    }
}
