package dev.gatun.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.gatun.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The measured figures, as a Markdown table and a chart of the transfers. */
final class Report {
    /** The garbage is in bytes, and NaN where it was not measured. */
    record Figure(double micros, double garbage) {}

    private final Device device;
    private final List<String> columns = new ArrayList<>(List.of(Subjects.GATUN, Subjects.FLOOR));
    private final StringBuilder table = new StringBuilder();
    private final Chart chart;

    Report(Device device) {
        this.device = device;
        columns.addAll(1, Subjects.peers(device));
        this.chart = new Chart("float[] transfers in GB/s: " + device.name() + ", " + device.backend(), columns);
        table.append("| work | " + String.join(" | ", columns) + " | speed-up on the best peer | time against C |\n");
        table.append("|---".repeat(columns.size() + 3)).append("|\n");
    }

    /** Returns the new lines. */
    String add(Case row, Map<String, Figure> figures) {
        String lines = line(row.name(), row, figures, Subjects.GATUN);
        for (String other : List.of(GatunSubject.TYPED, GatunSubject.GRAPH, GatunSubject.BLOCKING)) {
            if (figures.containsKey(other)) {
                lines += "\n" + line(row.name() + other.replace(Subjects.GATUN, ","), row, figures, other);
            }
        }
        table.append(lines).append('\n');
        if (row.name().startsWith("float[]") && row.bytes() % (1 << 20) == 0) {
            chart.add(
                    row.name().substring("float[] ".length()),
                    columns.stream()
                            .map(name -> rate(row, requireNonNull(figures.get(name))))
                            .toList());
        }
        return lines;
    }

    String note(String text) {
        table.append("\n").append(text).append("\n");
        return text;
    }

    void write(Path folder) throws IOException {
        String name = device.id().replaceAll("\\W", "-");
        Files.writeString(folder.resolve(name + ".md"), device + ", Java " + Runtime.version() + "\n\n" + table);
        Files.writeString(folder.resolve(name + ".svg"), chart.svg());
    }

    private String line(String title, Case row, Map<String, Figure> figures, String ours) {
        double micros = requireNonNull(figures.get(ours)).micros();
        List<String> cells = new ArrayList<>(List.of(title));
        columns.forEach(name -> cells.add(cell(row, figures.get(name.equals(Subjects.GATUN) ? ours : name))));
        cells.add(Subjects.peers(device).stream()
                .map(figures::get)
                .filter(Objects::nonNull)
                .map(Figure::micros)
                .min(Comparator.naturalOrder())
                .map(best -> format("%.2fx", best / micros))
                .orElse(""));
        Figure floor = figures.get(Subjects.FLOOR);
        cells.add(floor == null ? "" : format("%.2fx", micros / floor.micros()));
        return "| " + String.join(" | ", cells) + " |";
    }

    private static String cell(Case row, @Nullable Figure figure) {
        if (figure == null) {
            return "";
        } else if (row.bytes() >= 1 << 20) {
            return format("%.1f GB/s", rate(row, figure));
        }
        double micros = figure.micros();
        String time = micros >= 1000
                ? format("%.1f ms", micros / 1000)
                : micros < 0.1 ? format("%.1f ns", micros * 1000) : format(micros < 10 ? "%.2f us" : "%.1f us", micros);
        return Double.isNaN(figure.garbage()) ? time : time + format(", %.0f B", figure.garbage());
    }

    private static double rate(Case row, Figure figure) {
        return (double) row.bytes() / figure.micros() / 1000;
    }

    static String format(String pattern, Object... values) {
        return new java.util.Formatter(Locale.ROOT).format(pattern, values).toString();
    }
}
