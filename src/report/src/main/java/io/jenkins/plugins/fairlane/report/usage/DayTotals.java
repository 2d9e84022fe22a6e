package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.report.record.Reconstruction;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The totals of one day or several.
 *
 * @param asOf the time at which the jobs bore these names
 * @param withoutJobs what an earlier version has stored, with the teams of its time
 */
public record DayTotals(List<Row> rows, double asOf, Map<Grouping, Map<String, Totals>> withoutJobs) {
    public static final String ALL = "all";

    /** Stands for the teams or labels beyond the limit, since clouds make up a label for every build. */
    static final String OTHERS = "(other)";

    static final int MOST_GROUPS = 300;

    private static final int BYTES_FOR_A_ROW = 500;

    /** A label expression as people read it. */
    public static String labelName(String label) {
        return label.isEmpty() || Reconstruction.ANY_AGENT.equals(label) ? "any agent" : label;
    }

    public static DayTotals of(List<Row> rows, double now) {
        return new DayTotals(Row.merged(rows), now, Map.of());
    }

    /** With one row for each key, under the names that jobs have now. */
    public static DayTotals sum(List<DayTotals> parts, Moves moves, double now) {
        List<Row> rows = new ArrayList<>();
        Map<Grouping, Map<String, Totals>> withoutJobs = new EnumMap<>(Grouping.class);
        for (DayTotals part : parts) {
            rows.addAll(part.rowsAfter(moves));
            part.withoutJobs.forEach((grouping, byName) -> byName.forEach((name, totals) -> withoutJobs
                    .computeIfAbsent(grouping, first -> new TreeMap<>())
                    .merge(name, totals, (one, other) -> Totals.sum(List.of(one, other)))));
        }
        return new DayTotals(Row.merged(rows), now, withoutJobs);
    }

    /** Under the names that jobs have now. */
    public List<Row> rowsAfter(Moves moves) {
        return rows.stream()
                .map(row -> row.with(row.key().of(moves.follow(row.key().job(), asOf))))
                .toList();
    }

    /** These, if they have no more rows. Else they lose detail, but under this policy no team's or pool's sum changes. */
    public DayTotals inAtMost(int mostRows, Policy policy) {
        return rows.size() <= mostRows
                ? this
                : new DayTotals(new Folding(mostRows, policy).of(rows), asOf, withoutJobs);
    }

    /** Roughly what they take in memory. */
    public int bytes() {
        Stream<Totals> all = Stream.concat(
                rows.stream().map(Row::totals),
                withoutJobs.values().stream().flatMap(byName -> byName.values().stream()));
        return all.mapToInt(totals -> BYTES_FOR_A_ROW
                                + Long.BYTES * totals.results().classes().size()
                                + Long.BYTES * totals.waits().classes().size())
                        .sum()
                + rows.stream()
                        .mapToInt(row -> 2 * Long.BYTES * row.hours().tasks().size())
                        .sum();
    }
}
