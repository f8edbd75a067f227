package dev.gatun.driver;

import java.util.List;
import java.util.stream.IntStream;

public interface NativeProgram {
    long handle();

    /** The compiler's warnings. */
    String log();

    List<Signature> signatures();

    Compiled compiled();

    /** Asks the compiler about the struct behind a parameter. An empty path stands for the struct itself. */
    Members members(Signature kernel, int index, List<String> paths);

    /** The failure is the compiler's first error, or empty. */
    record Members(List<Integer> offsets, List<CType> types, String failure) {
        /** From an offset and a type's code for each member. */
        public static Members of(long[] pairs) {
            return new Members(
                    IntStream.range(0, pairs.length / 2)
                            .mapToObj(i -> (int) pairs[2 * i])
                            .toList(),
                    IntStream.range(0, pairs.length / 2)
                            .mapToObj(i -> CType.decode(pairs[2 * i + 1]))
                            .toList(),
                    "");
        }

        public static Members failed(String log) {
            return new Members(
                    List.of(),
                    List.of(),
                    log.lines()
                            .filter(line -> line.contains("error"))
                            .findFirst()
                            .orElse(log)
                            .replaceFirst(".*(error|\\d): ", ""));
        }
    }

    /** A variable in device memory. The program owns it, so its memory is never closed. */
    Global global(String name);

    record Global(NativeMemory memory, long bytes, CType type) {}

    NativeKernel kernel(Signature signature);

    /** Also closes its kernels. None may still be running. */
    void close();
}
