package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison as the cells of a CSV file, and as the maps and lists of a JSON document. */
public final class Export {
    private Export() {}

    /** The headings, and then two lines for each group. */
    public static List<List<String>> csv(Comparison comparison) {
        List<List<String>> lines = new ArrayList<>();
        List<String> headings = new ArrayList<>(List.of("from", "to", "by", "name"));
        Stream.of(Measure.values()).forEach(measure -> headings.add(measure.key));
        headings.addAll(List.of("pool", "incomplete"));
        lines.add(headings);
        comparison.all().forEach(line -> {
            lines.add(cells(comparison.period, line, line.now()));
            lines.add(cells(comparison.other, line, line.then()));
        });
        return lines;
    }

    /** @param zone that of the hours */
    public static Map<String, Object> json(Comparison comparison, ZoneId zone) {
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("period", period(comparison.period));
        document.put("other", period(comparison.other));
        document.put("rows", comparison.all().map(Export::row).toList());
        document.put(
                "jobsByUse",
                comparison.mostUse.stream().map(Comparison.Line::name).toList());
        document.put(
                "jobsByWait",
                comparison.mostWait.stream().map(Comparison.Line::name).toList());
        document.put("timeZone", zone.getId());
        document.put(
                "waitsByHour",
                comparison.waitsByHour().stream().map(Export::hours).toList());
        return document;
    }

    private static List<String> cells(Usage usage, Comparison.Line line, Figures figures) {
        List<String> cells = new ArrayList<>(
                List.of(usage.from.toString(), usage.to.toString(), Keys.word(line.by()), text(line.name())));
        for (Measure measure : Measure.values()) {
            BigDecimal amount = number(measure.of(figures));
            cells.add(amount == null ? "" : amount.toPlainString());
        }
        cells.addAll(List.of(text(line.pool()), String.join(" ", figures.causes())));
        return cells;
    }

    /** A spreadsheet would run a name that begins like a formula. */
    private static String text(String name) {
        return name.replaceFirst("^(?=\\s*[-=+@])", "'");
    }

    private static Map<String, Object> period(Usage usage) {
        Map<String, Object> period = days(usage.from, usage.to);
        List<Map<String, Object>> gaps = new ArrayList<>();
        for (Gap gap : Gap.joined(usage.gaps())) {
            gaps.add(days(gap.from(), gap.to()));
            gaps.get(gaps.size() - 1).put("cause", Keys.word(gap.cause()));
        }
        period.put("incomplete", gaps);
        return period;
    }

    private static Map<String, Object> days(LocalDate from, LocalDate to) {
        return new LinkedHashMap<>(new TreeMap<>(Map.of("from", from.toString(), "to", to.toString())));
    }

    private static Map<String, @Nullable Object> row(Comparison.Line line) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        row.put("by", Keys.word(line.by()));
        row.put("name", line.name());
        row.put("pool", line.pool().isEmpty() ? null : line.pool());
        row.put("period", figures(line.now()));
        row.put("other", figures(line.then()));
        return row;
    }

    private static Map<String, @Nullable Object> figures(Figures figures) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        Stream.of(Measure.values()).forEach(measure -> values.put(measure.key, number(measure.of(figures))));
        values.put("incomplete", figures.causes());
        return values;
    }

    private static Map<String, Object> hours(Comparison.WaitsByHour waits) {
        List<List<WeekHours.Hour>> days = waits.hours().days();
        Map<String, Object> label = new LinkedHashMap<>();
        label.put("label", waits.label());
        label.put("incomplete", waits.gaps().stream().map(Keys::word).toList());
        label.put("tasks", each(days, WeekHours.Hour::tasks));
        label.put("meanWait", each(days, WeekHours.Hour::meanWait));
        return label;
    }

    private static List<?> each(List<List<WeekHours.Hour>> days, ToDoubleFunction<WeekHours.Hour> figure) {
        return days.stream()
                .map(day -> day.stream()
                        .map(hour -> number(figure.applyAsDouble(hour)))
                        .toList())
                .toList();
    }

    /** Null if it is unknown. */
    private static @Nullable BigDecimal number(double amount) {
        return Double.isFinite(amount) ? new BigDecimal(Keys.plain(Distribution.toMillis(amount))) : null;
    }
}
