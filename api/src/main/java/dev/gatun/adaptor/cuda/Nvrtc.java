package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.nvrtc.NVRTC.*;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.bindings.NativeLibrary;
import dev.gatun.bindings.nvrtc.NVRTC;
import dev.gatun.status.StatusMapping;
import dev.gatun.status.StatusTable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One run of NVRTC. It needs no GPU. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Nvrtc(int code, String log, String ptx, byte[] cubin, Map<String, String> lowered) {
    /** With this option, the cubin is the intermediate code for link-time optimization. */
    static final String LTO = "--dlink-time-opt";

    static final StatusMapping STATUS = new StatusMapping(StatusTable.NVRTC, "");

    /** The expressions are addresses of kernels or variables whose symbols are wanted. */
    static Nvrtc run(String name, String text, List<String> options, List<String> expressions) {
        // NVRTC looks for headers beside the source, and the cache would not see those. This folder holds none.
        String nowhere = "gatun-source/";
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment handle = arena.allocate(ADDRESS);
            STATUS.check(
                    nvrtcCreateProgram(
                            handle, arena.allocateFrom(text), arena.allocateFrom(nowhere + name), 0, NULL, NULL),
                    "nvrtcCreateProgram");
            MemorySegment program = handle.get(ADDRESS, 0);
            try {
                for (String expression : expressions) {
                    STATUS.check(
                            nvrtcAddNameExpression(program, arena.allocateFrom(expression)), "nvrtcAddNameExpression");
                }
                int code = nvrtcCompileProgram(program, options.size(), Out.strings(arena, options));
                String log = Out.text(Out.bytes(
                                STATUS,
                                "nvrtcGetProgramLog",
                                program,
                                NVRTC::nvrtcGetProgramLogSize,
                                NVRTC::nvrtcGetProgramLog))
                        .replace(nowhere, "");
                if (code != 0) {
                    return new Nvrtc(code, log, "", new byte[0], Map.of());
                }
                Map<String, String> lowered = new HashMap<>();
                MemorySegment symbol = arena.allocate(ADDRESS);
                for (String expression : expressions) {
                    STATUS.check(
                            nvrtcGetLoweredName(program, arena.allocateFrom(expression), symbol),
                            "nvrtcGetLoweredName");
                    lowered.put(expression, symbol.get(C_POINTER, 0).getString(0));
                }
                if (options.contains(LTO)) {
                    return new Nvrtc(
                            code,
                            log,
                            "",
                            Out.bytes(STATUS, "nvrtcGetLTOIR", program, NVRTC::nvrtcGetLTOIRSize, NVRTC::nvrtcGetLTOIR),
                            lowered);
                }
                return new Nvrtc(
                        code,
                        log,
                        Out.text(Out.bytes(STATUS, "nvrtcGetPTX", program, NVRTC::nvrtcGetPTXSize, NVRTC::nvrtcGetPTX)),
                        Out.bytes(STATUS, "nvrtcGetCUBIN", program, NVRTC::nvrtcGetCUBINSize, NVRTC::nvrtcGetCUBIN),
                        lowered);
            } finally {
                STATUS.checkRelease(nvrtcDestroyProgram(handle), "nvrtcDestroyProgram");
            }
        }
    }

    boolean failed() {
        return code != 0;
    }

    static int[] architectures() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment list = arena.allocate(
                    JAVA_INT, Out.get(STATUS, "nvrtcGetNumSupportedArchs", NVRTC::nvrtcGetNumSupportedArchs));
            STATUS.check(nvrtcGetSupportedArchs(list), "nvrtcGetSupportedArchs");
            return list.toArray(JAVA_INT);
        }
    }

    /** Where the toolkit, conda and pip keep the headers that belong to this NVRTC. */
    static List<String> toolkitHeaders() {
        List<String> found = new ArrayList<>();
        Optional<File> library = file();
        for (String relative :
                List.of("../include", "../../include", "../../cuda_runtime/include", "../../cuda_cccl/include")) {
            for (String inner : List.of("", "/cccl")) {
                library.map(file -> new File(file.getParentFile(), relative + inner))
                        .filter(folder ->
                                new File(folder, "cuda_fp16.h").isFile() || new File(folder, "cuda/std").isDirectory())
                        .ifPresent(
                                folder -> found.add(folder.toPath().normalize().toString()));
            }
        }
        return found;
    }

    /** The library, behind any links. */
    static Optional<File> file() {
        NativeLibrary.NVRTC.require();
        try {
            Optional<Path> path = NativeLibrary.NVRTC.path();
            return path.isEmpty()
                    ? Optional.empty()
                    : Optional.of(path.get().toRealPath().toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
