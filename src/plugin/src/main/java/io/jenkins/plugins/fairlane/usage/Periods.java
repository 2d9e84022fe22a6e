package io.jenkins.plugins.fairlane.usage;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.recording.Days;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.Measure;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The totals of one period beside those of another.
 *
 * @param unreadable the days whose totals are left out
 */
@Restricted(NoExternalUse.class)
public record Periods(Days period, DayTotals totals, Days other, DayTotals otherTotals, Set<LocalDate> unreadable) {
    static Periods read(Days period, Days other) throws IOException {
        Set<LocalDate> lost = new TreeSet<>();
        return new Periods(
                period,
                Recorder.get().totals(period, lost::add),
                other,
                Recorder.get().totals(other, lost::add),
                lost);
    }

    public List<Measure> measures() {
        return Measure.ALL;
    }

    /** By the name of the grouping. Those who used most come first. */
    public Map<String, List<Row>> tables() {
        Map<String, List<Row>> tables = new LinkedHashMap<>();
        for (Grouping grouping : Grouping.values()) {
            Map<String, Totals> now = totals.by(grouping);
            Map<String, Totals> then = otherTotals.by(grouping);
            List<Row> rows = Stream.concat(now.keySet().stream(), then.keySet().stream())
                    .distinct()
                    .map(name ->
                            new Row(name, now.getOrDefault(name, Totals.NONE), then.getOrDefault(name, Totals.NONE)))
                    .sorted(Comparator.comparingDouble(row -> -row.totals().executorSeconds()))
                    .toList();
            if (!rows.isEmpty()) {
                tables.put(Keys.word(grouping), rows);
            }
        }
        return tables;
    }

    String csv() throws IOException {
        List<List<String>> lines = new ArrayList<>();
        lines.add(Stream.concat(
                        Stream.of("from", "to", "by", "name"),
                        measures().stream().map(Measure::key))
                .toList());
        tables().forEach((grouping, rows) -> rows.forEach(row -> lines.addAll(List.of(
                line(period, grouping, row.name(), row.totals()), line(other, grouping, row.name(), row.other())))));
        return new CsvMapper().writeValueAsString(lines);
    }

    private List<String> line(Days days, String grouping, String name, Totals sums) {
        // A spreadsheet would run a name that begins like a formula.
        String text = name.replaceFirst("^(?=\\s*[-=+@])", "'");
        return Stream.concat(
                        Stream.of(days.from().toString(), days.to().toString(), grouping, text),
                        measures().stream().map(measure -> measure.plain(sums)))
                .toList();
    }

    /** One team, label or resource. */
    public record Row(String name, Totals totals, Totals other) {}
}
