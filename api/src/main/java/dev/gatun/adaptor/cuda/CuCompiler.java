package dev.gatun.adaptor.cuda;

import dev.gatun.adaptor.cuda.CuSignatures.Target;
import dev.gatun.compile.Includes;
import dev.gatun.compile.Text;
import dev.gatun.driver.Signature;
import dev.gatun.driver.Unit;
import dev.gatun.status.StatusMapping;
import dev.gatun.status.StatusTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compiles and links units, and learns their kernels' true signatures. NVRTC must be told the names to report on
 * beforehand. They are guessed from the text, so the usual build is one run; if the guess is off, the PTX gives the
 * names for another.
 */
public final class CuCompiler {
    private static final String PROBE = Includes.lineMark(1, "gatun-probe") + Text.own("adaptor/cuda/probe.cuh");
    private static final String RELOCATABLE = "--relocatable-device-code=true";

    /**
     * From 12.4, NVRTC can leave textures and the runtime API undeclared, which saves a fifth of a small build. These are
     * signs that a text needs them. A run that fails is repeated in full, so a missed sign only costs time.
     */
    private static final Pattern BEYOND_MINIMAL = Pattern.compile("\\b(cuda[A-Z]|tex\\d|surf\\d|include\\s*[<\"])");

    /** The cubin is empty for a GPU that is newer than this NVRTC. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Code(String ptx, byte[] cubin, String log, List<Signature> signatures) {}

    private record Pass(Nvrtc result, Map<String, Signature> described) {}

    private final String target;
    private final String deviceId;
    private final StatusMapping status;

    /** The target is such as {@code sm_90}. */
    public CuCompiler(String target, String deviceId) {
        this.target = target;
        this.deviceId = deviceId;
        this.status = new StatusMapping(StatusTable.NVRTC, deviceId);
    }

    /** Machine code, which no driver finds too new. A GPU newer than this NVRTC gets PTX. */
    static CuCompiler of(CuDevice device) {
        int best = Arrays.stream(Nvrtc.architectures())
                .filter(known -> known <= device.architecture)
                .max()
                .orElseThrow(() -> new UnsupportedOperationException("This NVRTC no longer builds for sm_"
                        + device.architecture + ". Point GATUN_NVRTC_LIBRARY at NVRTC 12."));
        return new CuCompiler(
                (best == device.architecture ? "sm_" : "compute_") + best,
                device.traits().id());
    }

    /** NVRTC reports no patch level, so its file stands for its version. */
    static String identity() {
        return Nvrtc.file()
                        .map(file -> file + " " + file.length() + " " + file.lastModified())
                        .orElse("")
                + Nvrtc.toolkitHeaders()
                + PROBE;
    }

    /** Without {@code describe}, the code holds no trace of the probe, and signatures tell only sizes. */
    public Code compile(List<Unit> units, boolean describe) {
        if (units.size() == 1) {
            Pass pass = pass(units.getFirst(), List.of("--ptxas-options=-v"), describe);
            return code(pass.result.ptx(), pass.result.cubin(), pass.result.log(), pass.described);
        }
        Map<String, Signature> described = new HashMap<>();
        List<Map.Entry<String, byte[]>> objects = new ArrayList<>();
        StringJoiner log = new StringJoiner("\n");
        for (Unit unit : units) {
            Pass pass = pass(unit, List.of(Nvrtc.LTO), describe);
            described.putAll(pass.described);
            objects.add(Map.entry(unit.name(), pass.result.cubin()));
            log.add(pass.result.log());
        }
        List<String> options = new ArrayList<>(List.of("-arch=" + target.replace("compute_", "sm_")));
        options.addAll(units.getFirst().debug() ? List.of("-g", "-O0") : List.of());
        StatusMapping linker = new StatusMapping(StatusTable.NVJITLINK, deviceId);
        JitLink merged = JitLink.merge(linker, objects, options);
        JitLink assembled = JitLink.assemble(linker, merged.output(), options);
        String ptx = Out.text(merged.output());
        if (describe && !Ptx.entries(ptx).stream().allMatch(entry -> described.containsKey(entry.symbol()))) {
            units.forEach(unit -> described.putAll(pass(unit, List.of(RELOCATABLE), true).described));
        }
        byte[] cubin = target.startsWith("sm_") ? assembled.output() : new byte[0];
        return code(
                ptx,
                cubin,
                log.add(merged.log()).add(assembled.log()).toString().strip(),
                described);
    }

    private static Code code(String ptx, byte[] cubin, String log, Map<String, Signature> described) {
        List<Ptx.Entry> entries = Ptx.entries(ptx);
        return new Code(
                ptx,
                cubin,
                log,
                described.isEmpty()
                        ? CuSignatures.ofBinary(entries)
                        : entries.stream()
                                .map(entry -> CuSignatures.of(entry, described.get(entry.symbol())))
                                .toList());
    }

    private Pass pass(Unit unit, List<String> options, boolean describe) {
        CuSignatures kernels = new CuSignatures(unit);
        List<Target> asked = kernels.instantiations();
        if (!describe) {
            return new Pass(
                    checked(
                            unit,
                            run(
                                    unit,
                                    unit.text(),
                                    options,
                                    asked.stream().map(Target::address).toList())),
                    Map.of());
        }
        List<Target> targets = kernels.guess();
        Nvrtc result = ask(unit, options, targets);
        if (result.failed() && targets.size() > asked.size()) {
            targets = asked;
            result = ask(unit, options, targets);
        }
        Map<String, Signature> described =
                kernels.read(targets, checked(unit, result).lowered());
        List<Ptx.Entry> missed = Ptx.entries(result.ptx()).stream()
                .filter(entry -> !described.containsKey(entry.symbol()))
                .toList();
        List<Target> all = new ArrayList<>(targets);
        all.addAll(kernels.addressable(missed));
        kernels.overloadsAmong(missed).stream()
                .filter(overload -> !ask(unit, options, List.of(overload)).failed())
                .forEach(all::add);
        if (all.size() == targets.size()) {
            return new Pass(result, described);
        }
        Nvrtc again = checked(unit, ask(unit, options, all));
        return new Pass(again, kernels.read(all, again.lowered()));
    }

    /** The symbols of the expressions, from the first unit that compiles with them. */
    Map<String, String> lower(List<Unit> units, Function<Unit, List<String>> expressions) {
        Iterator<Unit> rest = units.iterator();
        while (true) {
            Unit unit = rest.next();
            Nvrtc result = run(unit, PROBE + unit.text(), List.of(RELOCATABLE), expressions.apply(unit));
            if (!result.failed() || !rest.hasNext()) {
                return checked(unit, result).lowered();
            }
        }
    }

    private Nvrtc ask(Unit unit, List<String> options, List<Target> targets) {
        return run(
                unit,
                PROBE + unit.text(),
                options,
                targets.stream()
                        .flatMap(each -> Stream.of(each.address(), each.question()))
                        .distinct()
                        .toList());
    }

    private Nvrtc run(Unit unit, String text, List<String> extra, List<String> expressions) {
        List<String> options = new ArrayList<>(unit.options());
        options.addAll(extra);
        if (options.stream().noneMatch(option -> option.matches("(-arch|--gpu-architecture).*"))) {
            options.add(
                    "--gpu-architecture=" + (extra.contains(RELOCATABLE) ? target.replace("sm_", "compute_") : target));
        }
        options.addAll(unit.debug() ? List.of("--device-debug") : List.of());
        if (!unit.selfContained()) {
            unit.includeFolders().forEach(folder -> options.add("--include-path=" + folder));
        }
        if (unit.translated()) {
            options.add("--device-as-default-execution-space");
        } else {
            Nvrtc.toolkitHeaders().forEach(folder -> options.add("--include-path=" + folder));
        }
        if (!BEYOND_MINIMAL.matcher(unit.written()).find()) {
            List<String> minimal =
                    Stream.concat(options.stream(), Stream.of("--minimal")).toList();
            Nvrtc quick = Nvrtc.run(unit.name(), text, minimal, expressions);
            if (!quick.failed()) {
                return quick;
            }
        }
        return Nvrtc.run(unit.name(), text, options, expressions);
    }

    private Nvrtc checked(Unit unit, Nvrtc result) {
        if (result.failed()) {
            String advice =
                    " On CUDA, OpenCL C must keep to Gatun's portable subset. Other OpenCL C needs an OpenCL device:"
                            + " Device.select(\"opencl\"), or GATUN_DEVICE=opencl.";
            throw status.buildFailure(
                    result.code(),
                    "nvrtcCompileProgram",
                    Symbols.readable(Ptx.withoutStatistics(result.log())),
                    unit.translated() ? advice : "");
        }
        return result;
    }
}
