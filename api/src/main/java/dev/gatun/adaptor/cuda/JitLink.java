package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.nvjitlink.NVJITLINK.*;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gatun.bindings.nvjitlink.NVJITLINK;
import dev.gatun.status.StatusMapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One run of nvJitLink. It needs no GPU. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record JitLink(byte[] output, String log) {
    /** Optimizes across the inputs, by name, and gives one PTX. */
    static JitLink merge(StatusMapping status, List<Map.Entry<String, byte[]>> inputs, List<String> options) {
        return run(
                status,
                NVJITLINK_INPUT_LTOIR(),
                inputs,
                Stream.concat(options.stream(), Stream.of("-lto", "-ptx")).toList());
    }

    /** Gives a cubin. Only this step finds undefined symbols. */
    static JitLink assemble(StatusMapping status, byte[] ptx, List<String> options) {
        return run(
                status,
                NVJITLINK_INPUT_PTX(),
                List.of(Map.entry("the linked files", ptx)),
                Stream.concat(options.stream(), Stream.of("-Xptxas=-v")).toList());
    }

    private static JitLink run(
            StatusMapping status, int kind, List<Map.Entry<String, byte[]>> inputs, List<String> options) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment handle = arena.allocate(ADDRESS);
            int code = nvJitLinkCreate(handle, options.size(), Out.strings(arena, options));
            MemorySegment link = handle.get(ADDRESS, 0);
            if (link.address() == 0) {
                status.check(code, "nvJitLinkCreate");
            }
            try {
                for (int i = 0; i < inputs.size() && code == 0; i++) {
                    byte[] input = inputs.get(i).getValue();
                    code = nvJitLinkAddData(
                            link,
                            kind,
                            arena.allocateFrom(JAVA_BYTE, input),
                            input.length,
                            arena.allocateFrom(inputs.get(i).getKey()));
                }
                code = code == 0 ? nvJitLinkComplete(link) : code;
                if (code != 0) {
                    String log = Out.text(Out.bytes(
                            status,
                            "nvJitLinkGetErrorLog",
                            link,
                            NVJITLINK::nvJitLinkGetErrorLogSize,
                            NVJITLINK::nvJitLinkGetErrorLog));
                    throw status.buildFailure(
                            code,
                            "nvJitLinkComplete",
                            Symbols.readable(log.replaceAll("\\RERROR \\d+: finish", "")),
                            "");
                }
                return new JitLink(
                        kind == NVJITLINK_INPUT_PTX()
                                ? Out.bytes(
                                        status,
                                        "nvJitLinkGetLinkedCubin",
                                        link,
                                        NVJITLINK::nvJitLinkGetLinkedCubinSize,
                                        NVJITLINK::nvJitLinkGetLinkedCubin)
                                : Out.bytes(
                                        status,
                                        "nvJitLinkGetLinkedPtx",
                                        link,
                                        NVJITLINK::nvJitLinkGetLinkedPtxSize,
                                        NVJITLINK::nvJitLinkGetLinkedPtx),
                        Out.text(Out.bytes(
                                status,
                                "nvJitLinkGetInfoLog",
                                link,
                                NVJITLINK::nvJitLinkGetInfoLogSize,
                                NVJITLINK::nvJitLinkGetInfoLog)));
            } finally {
                status.checkRelease(nvJitLinkDestroy(handle), "nvJitLinkDestroy");
            }
        }
    }
}
