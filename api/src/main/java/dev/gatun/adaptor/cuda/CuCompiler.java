package dev.gatun.adaptor.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gatun.compile.Declarations;
import dev.gatun.compile.Declarations.Declared;
import dev.gatun.compile.Declarations.Written;
import dev.gatun.compile.Includes;
import dev.gatun.compile.Portable;
import dev.gatun.compile.Text;
import dev.gatun.compile.Tokens;
import dev.gatun.driver.CType;
import dev.gatun.driver.Compiled;
import dev.gatun.driver.Scalar;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Signature.Shared;
import dev.gatun.driver.Slot;
import dev.gatun.driver.Slot.Passing;
import dev.gatun.driver.Unit;
import dev.gatun.status.StatusMapping;
import dev.gatun.status.StatusTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compiles a unit and learns its kernels' true signatures. NVRTC must be told the names to report on beforehand. They
 * are guessed from the text, so the usual build is one run; if the guess is off, the PTX gives the names for another.
 */
public final class CuCompiler {
    private static final String PROBE = Includes.lineMark(1, "gatun-probe")
            + Text.resource(CuCompiler.class, "/dev/gatun/adaptor/cuda/probe.cuh")
                    .orElseThrow()
                    .content();
    private static final Pattern NUMBER = Pattern.compile("Ly(\\d+)E");
    private static final long POINTER = 1 << 20;
    private static final long CONST = 1 << 21;
    private static final long LOCAL = 1 << 22;

    private final int architecture;
    private final StatusMapping status;

    /** The architecture is 90 for compute capability 9.0. */
    public CuCompiler(int architecture, String deviceId) {
        this.architecture = architecture;
        this.status = new StatusMapping(StatusTable.NVRTC, deviceId);
    }

    /** NVRTC reports no patch level, so its file stands for its version. */
    static String identity() {
        return Nvrtc.file()
                        .map(file -> file + " " + file.length() + " " + file.lastModified())
                        .orElse("")
                + Nvrtc.toolkitHeaders()
                + PROBE;
    }

    public Compiled compile(Unit unit) {
        List<Declared> declared = Declarations.kernels(new Tokens(unit.written()), !unit.translated());
        List<String> names = declared.stream()
                .filter(kernel -> !kernel.template() && !kernel.inMacro() && kernel.body() >= 0)
                .map(kernel -> unit.translated() ? Portable.cudaName(kernel.name()) : kernel.name())
                .distinct()
                .toList();
        Nvrtc result = run(unit, names);
        if (result.failed() && !names.isEmpty()) {
            names = List.of();
            result = run(unit, names);
        }
        if (result.failed()) {
            throw status.buildFailure(result.code(), "nvrtcCompileProgram", result.log(), advice(unit));
        }
        List<Ptx.Entry> entries = Ptx.entries(result.ptx());
        List<String> found = addressable(entries);
        if (!names.containsAll(found)) {
            Nvrtc again = run(unit, found);
            if (again.failed()) {
                throw status.buildFailure(
                        again.code(), "nvrtcCompileProgram", again.log(), " Its kernels' types could not be read.");
            }
            names = found;
            result = again;
        }

        Map<String, String> nameOfSymbol = new HashMap<>();
        for (String name : names) {
            nameOfSymbol.put(result.lowered().get(name), name);
        }
        Map<String, List<Declared>> written = declared.stream().collect(Collectors.groupingBy(Declared::name));
        List<Signature> signatures = new ArrayList<>();
        for (Ptx.Entry entry : Ptx.entries(result.ptx())) {
            String name = nameOfSymbol.get(entry.symbol());
            signatures.add(
                    name == null
                            ? bySize(entry)
                            : signature(
                                    unit,
                                    name,
                                    entry,
                                    requireNonNull(result.lowered().get(question(name))),
                                    written));
        }
        return new Compiled(
                result.cubin().length > 0 ? result.cubin() : result.ptx().getBytes(UTF_8), result.log(), signatures);
    }

    /** The kernels that a bare name picks out: no template, and no overload. */
    private static List<String> addressable(List<Ptx.Entry> entries) {
        Map<String, Boolean> unique = new LinkedHashMap<>();
        for (Ptx.Entry entry : entries) {
            Symbols.Name name = Symbols.nameOf(entry.symbol());
            unique.merge(name.name(), !name.template(), (first, second) -> false);
        }
        unique.values().removeIf(isUnique -> !isUnique);
        return List.copyOf(unique.keySet());
    }

    private Nvrtc run(Unit unit, List<String> names) {
        List<String> options = new ArrayList<>(unit.options());
        if (options.stream().noneMatch(option -> option.matches("(-arch|--gpu-architecture).*"))) {
            options.add("--gpu-architecture=" + target());
        }
        if (unit.translated()) {
            options.add("--device-as-default-execution-space");
        }
        options.add("--no-source-include");
        if (!unit.selfContained()) {
            unit.includeFolders().forEach(folder -> options.add("--include-path=" + folder));
        }
        if (!unit.translated()) {
            Nvrtc.toolkitHeaders().forEach(folder -> options.add("--include-path=" + folder));
        }
        List<String> expressions =
                names.stream().flatMap(name -> Stream.of(name, question(name))).toList();
        return Nvrtc.run(unit.name(), PROBE + unit.text(), options, expressions);
    }

    /** Machine code, which no driver finds too new. A GPU newer than this NVRTC gets PTX. */
    private String target() {
        int best = Arrays.stream(Nvrtc.architectures())
                .filter(known -> known <= architecture)
                .max()
                .orElseThrow(() -> new UnsupportedOperationException("This NVRTC no longer builds for sm_"
                        + architecture + ". Point GATUN_NVRTC_LIBRARY at NVRTC 12."));
        return (best == architecture ? "sm_" : "compute_") + best;
    }

    private static String question(String name) {
        return "&gatun_answer<gatun_parameters<decltype(" + name + ")>>";
    }

    private static Signature signature(
            Unit unit, String cudaName, Ptx.Entry entry, String answer, Map<String, List<Declared>> declared) {
        String name = unit.translated() ? Portable.openClName(cudaName) : cudaName;
        long[] codes = NUMBER.matcher(answer)
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .toArray();
        List<Written> written = declared.getOrDefault(name, List.of()).stream()
                .map(Declared::parameters)
                .filter(parameters -> parameters.size() == codes.length)
                .reduce((prototype, definition) -> definition)
                .orElse(List.of());
        List<Slot> slots = new ArrayList<>();
        for (int i = 0; i < codes.length; i++) {
            CType type = CType.decode(codes[i]);
            boolean named = !written.isEmpty() && !written.get(i).name().isEmpty();
            slots.add(new Slot(
                    named ? written.get(i).name() : "arg" + (i + 1),
                    type.name(
                            written.isEmpty()
                                    ? "struct"
                                    : written.get(i).type()
                                            + "*"
                                                    .repeat(Math.max(
                                                            0, written.get(i).indirections() - 1))),
                    (codes[i] & LOCAL) != 0
                            ? Passing.LOCAL
                            : (codes[i] & POINTER) != 0 ? Passing.GLOBAL : Passing.VALUE,
                    type,
                    (codes[i] & CONST) != 0));
        }
        return new Signature(name, entry.symbol(), slots, unit.translated() ? Shared.NEVER : shared(entry));
    }

    /** All that a binary tells. */
    static Signature bySize(Ptx.Entry entry) {
        List<Slot> slots = new ArrayList<>();
        for (int size : entry.parameterSizes()) {
            slots.add(new Slot(
                    "arg" + (slots.size() + 1),
                    size + " bytes",
                    Passing.VALUE,
                    new CType(Scalar.UNKNOWN, 1, size, 1),
                    false));
        }
        return new Signature(entry.symbol(), entry.symbol(), slots, shared(entry));
    }

    private static Shared shared(Ptx.Entry entry) {
        return entry.usesDynamicShared() ? Shared.REQUIRED : Shared.OPTIONAL;
    }

    private static String advice(Unit unit) {
        return unit.translated()
                ? " On CUDA, OpenCL C must keep to Gatun's portable subset. Other OpenCL C needs an OpenCL device:"
                        + " Device.select(\"opencl\"), or GATUN_DEVICE=opencl."
                : "";
    }
}
