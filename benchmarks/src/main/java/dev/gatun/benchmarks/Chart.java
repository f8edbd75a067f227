package dev.gatun.benchmarks;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Grouped bars, as SVG. */
final class Chart {
    private static final List<String> COLOURS = List.of("#0b6fc2", "#d9822b", "#8a6bbe", "#4f9d69", "#b8bec6");
    private static final int BAR = 14;
    private static final int TALL = 220;
    private static final int TOP = 70;

    private final String title;
    private final List<String> series;
    private final Map<String, List<Double>> groups = new LinkedHashMap<>();

    Chart(String title, List<String> series) {
        this.title = title;
        this.series = series;
    }

    void add(String group, List<Double> values) {
        groups.put(group, values);
    }

    String svg() {
        double most = groups.values().stream()
                .flatMap(List::stream)
                .max(Comparator.naturalOrder())
                .orElse(1.0);
        int step = (series.size() + 1) * BAR + 6;
        StringBuilder svg = new StringBuilder(Report.format(
                """
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="11">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="20" y="22" font-size="14">%s</text>
                """,
                Math.max(620, 30 + groups.size() * step),
                TOP + TALL + 30,
                title.replace("&", "&amp;").replace("<", "&lt;")));
        for (int i = 0; i < series.size(); i++) {
            String name = series.get(i).equals(Subjects.FLOOR) ? "C, from pinned memory" : series.get(i);
            svg.append(bar(20 + 90 * i, 44, 10, i)).append(text(38 + 90 * i, 43, "start", name));
        }
        int x = 20;
        for (Map.Entry<String, List<Double>> group : groups.entrySet()) {
            for (int i = 0; i < series.size(); i++) {
                double value = group.getValue().get(i);
                int height = (int) Math.round(value / most * TALL);
                svg.append(bar(x + i * BAR, TOP + TALL, height, i));
                svg.append(
                        text(x + i * BAR + BAR / 2, TOP + TALL - height - 3, "middle", Report.format("%.0f", value)));
            }
            svg.append(text(x + series.size() * BAR / 2, TOP + TALL + 16, "middle", group.getKey()));
            x += step;
        }
        return svg + "</svg>\n";
    }

    private static String bar(int x, int bottom, int height, int colour) {
        return Report.format(
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n",
                x, bottom - height, BAR - 1, height, COLOURS.get(colour));
    }

    private static String text(int x, int y, String anchor, String words) {
        return Report.format("<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, words);
    }
}
