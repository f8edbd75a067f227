package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.driver.Compiled;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.Signature;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

final class CuModule implements NativeProgram {
    private static final int LOG_BYTES = 64 << 10;

    private final CuContext context;
    private final Compiled compiled;
    private final MemorySegment module;

    CuModule(CuContext context, Compiled compiled) {
        this.context = context;
        this.compiled = compiled;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment image = arena.allocate(compiled.binary().length + 1, 16); // PTX must end in a NUL.
            image.copyFrom(MemorySegment.ofArray(compiled.binary()));
            MemorySegment log = arena.allocate(LOG_BYTES + 1);
            MemorySegment options =
                    arena.allocateFrom(JAVA_INT, CU_JIT_ERROR_LOG_BUFFER(), CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES());
            MemorySegment values = arena.allocateFrom(JAVA_LONG, log.address(), LOG_BYTES);
            MemorySegment out = arena.allocate(ADDRESS);
            int code = context.code(() -> cuModuleLoadDataEx(out, image, 2, options, values));
            if (code != 0 && !log.getString(0).isEmpty()) {
                throw context.status.buildFailure(code, "cuModuleLoadData", log.getString(0), "");
            }
            context.status.check(code, "cuModuleLoadData");
            this.module = out.get(ADDRESS, 0);
        }
    }

    @Override
    public long handle() {
        return module.address();
    }

    @Override
    public String log() {
        return compiled.log();
    }

    @Override
    public List<Signature> signatures() {
        return compiled.signatures();
    }

    @Override
    public byte[] binary() {
        return compiled.binary().clone();
    }

    @Override
    public NativeKernel kernel(Signature signature) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment symbol = arena.allocateFrom(signature.symbol());
            return new CuFunction(
                    context,
                    context.create("cuModuleGetFunction", out -> cuModuleGetFunction(out, module, symbol)),
                    signature);
        }
    }

    @Override
    public void close() {
        context.release("cuModuleUnload", () -> cuModuleUnload(module));
    }
}
