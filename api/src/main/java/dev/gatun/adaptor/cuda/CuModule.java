package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gatun.BuildException;
import dev.gatun.StatusException;
import dev.gatun.compile.Portable;
import dev.gatun.compile.Text;
import dev.gatun.driver.CType;
import dev.gatun.driver.Compiled;
import dev.gatun.driver.NativeKernel;
import dev.gatun.driver.NativeMemory;
import dev.gatun.driver.NativeProgram;
import dev.gatun.driver.Raw;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Unit;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

final class CuModule implements NativeProgram {
    private static final int LOG_BYTES = 64 << 10;

    private final CuContext context;
    private final List<Unit> units;
    private final MemorySegment module;
    private Compiled compiled;

    CuModule(CuContext context, List<Unit> units, Compiled compiled) {
        this.units = units;
        this.context = context;
        this.compiled = compiled;
        if (CuBinary.mayPrint(compiled.binary())) {
            context.device.prints = true;
        }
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
        return Ptx.withoutStatistics(compiled.log());
    }

    @Override
    public List<Signature> signatures() {
        return compiled.signatures();
    }

    @Override
    public Compiled compiled() {
        return compiled;
    }

    @Override
    public Members members(Signature kernel, int index, List<String> paths) {
        Function<Unit, List<String>> question = unit -> {
            String name = unit.translated() ? Portable.cudaName(kernel.name()) : kernel.name();
            String type = name.endsWith(")")
                    ? kernel.slots().get(index).typeName()
                    : "gatun_parameter<" + index + ", decltype(" + name + ")>";
            return List.of(paths.stream()
                    .map(path -> "((" + type + "*) 0)->" + (unit.translated() ? Portable.escaped(path) : path))
                    .map(member -> member.endsWith("->")
                            ? "0, gatun_code<" + type + ">::code"
                            : "__INTADDR__(&" + member + "), gatun_code<decltype(" + member + ")>::code")
                    .collect(Collectors.joining(", ", "&gatun_answer<gatun_probe::numbers<", ">>")));
        };
        try {
            return Members.of(CuSignatures.numbers(CuCompiler.of(context.device)
                    .lower(units, question)
                    .values()
                    .iterator()
                    .next()));
        } catch (BuildException e) {
            return Members.failed(e.log());
        }
    }

    @Override
    public Global global(String name) {
        String symbol = name;
        CType type = CType.UNKNOWN;
        if (!name.matches("[\\w:$]+")) {
            throw new IllegalArgumentException("'" + name + "' is not a variable's name.");
        }
        try (Arena arena = Arena.ofConfined()) {
            if (!units.isEmpty()) {
                String question = "&gatun_answer<gatun_probe::numbers<gatun_code<decltype(" + name + ")>::code>>";
                Map<String, String> lowered =
                        CuCompiler.of(context.device).lower(units, unit -> List.of("&" + name, question));
                symbol = requireNonNull(lowered.get("&" + name));
                type = CType.decode(CuSignatures.numbers(requireNonNull(lowered.get(question)))[0]);
            }
            MemorySegment bytes = arena.allocate(JAVA_LONG);
            MemorySegment cName = arena.allocateFrom(symbol);
            long address = context.get("cuModuleGetGlobal", out -> cuModuleGetGlobal_v2(out, bytes, module, cName));
            return new Global(new NativeMemory.Handle(address, () -> {}), bytes.get(JAVA_LONG, 0), type);
        } catch (StatusException e) {
            if (e instanceof BuildException || e.status().code() == CUDA_ERROR_NOT_FOUND()) {
                throw new IllegalArgumentException(
                        "The program has no __device__ or __constant__ variable '" + name + "'.", e);
            }
            throw e;
        }
    }

    static CuModule ofBinary(CuContext context, byte[] binary) {
        boolean ptx = CuBinary.of(binary) == CuBinary.PTX;
        if (!ptx && CuDriver.version() < 12_040) {
            throw new UnsupportedOperationException(
                    "Checking the kernels of a cubin or fatbin needs a CUDA 12.4 driver. Load PTX instead.");
        }
        String text = ptx ? new Text("the PTX", "", new String(binary, UTF_8).replaceFirst("\0+$", "")).content() : "";
        CuModule module = new CuModule(
                context, List.of(), new Compiled(ptx ? text.getBytes(UTF_8) : binary, "", List.of(), true));
        try {
            module.compiled =
                    new Compiled(binary, "", CuSignatures.ofBinary(ptx ? Ptx.entries(text) : module.entries()), true);
            return module;
        } catch (RuntimeException e) {
            module.close();
            throw e;
        }
    }

    private List<Ptx.Entry> entries() {
        try (Arena arena = Arena.ofConfined()) {
            int count = (int) context.get("cuModuleGetFunctionCount", out -> cuModuleGetFunctionCount(out, module));
            MemorySegment functions = arena.allocate(ADDRESS, count);
            if (count > 0) {
                context.call("cuModuleEnumerateFunctions", () -> cuModuleEnumerateFunctions(functions, count, module));
            }
            MemorySegment offset = arena.allocate(JAVA_LONG);
            MemorySegment size = arena.allocate(JAVA_LONG);
            List<Ptx.Entry> entries = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                MemorySegment function = functions.getAtIndex(ADDRESS, i);
                context.call("cuFuncLoad", () -> cuFuncLoad(function));
                List<Integer> sizes = new ArrayList<>();
                while (context.code(() -> cuFuncGetParamInfo(function, sizes.size(), offset, size)) == 0) {
                    sizes.add((int) size.get(JAVA_LONG, 0));
                }
                entries.add(new Ptx.Entry(
                        Raw.MEMORY.getString(context.get("cuFuncGetName", out -> cuFuncGetName(out, function))),
                        sizes,
                        false));
            }
            return entries;
        }
    }

    @Override
    public NativeKernel kernel(Signature signature) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment symbol = arena.allocateFrom(signature.symbol());
            return new CuFunction(
                    context,
                    context.create("cuModuleGetFunction", out -> cuModuleGetFunction(out, module, symbol)),
                    signature,
                    compiled.log());
        }
    }

    @Override
    public void close() {
        context.release("cuModuleUnload", () -> cuModuleUnload(module));
    }
}
