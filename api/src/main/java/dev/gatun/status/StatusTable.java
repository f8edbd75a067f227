package dev.gatun.status;

import dev.gatun.Status;
import dev.gatun.compile.Text;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The status codes of one library. Each is one line of a resource: code, class, name and meaning. The class is {@code
 * memory}, {@code fault} for one that kills the context, or a dash.
 */
public enum StatusTable {
    OPENCL,
    CUDA,
    NVRTC,
    NVJITLINK;

    private record Row(Status status, String kind) {}

    @SuppressWarnings("ImmutableEnumChecker") // read on the first failure, and then constant
    private volatile @Nullable Map<Integer, Row> rows;

    /** A code that is newer than this table keeps its number. */
    public Status status(int code) {
        return row(code).status();
    }

    boolean isOutOfMemory(int code) {
        return row(code).kind().equals("memory");
    }

    boolean isFault(int code) {
        return row(code).kind().equals("fault");
    }

    private Row row(int code) {
        Map<Integer, Row> known = rows;
        if (known == null) {
            known = Text.own("status/" + name().toLowerCase(Locale.ROOT) + ".txt")
                    .lines()
                    .map(line -> line.split(" +", 4))
                    .map(cells -> new Row(new Status(cells[2], Integer.parseInt(cells[0]), cells[3]), cells[1]))
                    .collect(Collectors.toUnmodifiableMap(row -> row.status().code(), row -> row));
            rows = known;
        }
        Row row = known.get(code);
        return row != null
                ? row
                : new Row(
                        new Status(
                                "UNKNOWN_" + name() + "_STATUS", code, "this release of Gatun does not know that code"),
                        "-");
    }
}
