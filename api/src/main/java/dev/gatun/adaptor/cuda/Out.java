package dev.gatun.adaptor.cuda;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.status.StatusMapping;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.ToIntFunction;

/** Passes values through the pointers that NVIDIA's calls take. */
public final class Out {
    private Out() {}

    interface Getter {
        int get(MemorySegment object, MemorySegment out);
    }

    /** For the pairs of calls that give a size, and then that many bytes. */
    static byte[] bytes(StatusMapping status, String call, MemorySegment object, Getter size, Getter content) {
        try (Arena arena = Arena.ofConfined()) {
            long length = get(status, call + "Size", out -> size.get(object, out));
            MemorySegment bytes = arena.allocate(length + 1); // Some sizes leave out the final NUL.
            if (length > 0) {
                status.check(content.get(object, bytes), call);
            }
            return bytes.asSlice(0, length).toArray(JAVA_BYTE);
        }
    }

    static String text(byte[] bytes) {
        return new String(bytes, UTF_8).replace("\0", "").stripTrailing();
    }

    static MemorySegment strings(Arena arena, List<String> strings) {
        return arena.allocateFrom(
                JAVA_LONG,
                strings.stream()
                        .mapToLong(text -> arena.allocateFrom(text).address())
                        .toArray());
    }

    /** The result may have up to eight bytes. A shorter one is in the low bits. */
    public static long get(StatusMapping status, String call, ToIntFunction<MemorySegment> function) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment out = arena.allocate(JAVA_LONG);
            status.check(function.applyAsInt(out), call);
            return out.get(JAVA_LONG, 0);
        }
    }
}
