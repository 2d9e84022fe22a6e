package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** A comparison in the words and numbers that the page shows. */
public final class Tables {
    /** What a manager asks first comes first, since a narrow window shows little more. */
    private static final List<Measure> OF_GROUPS = List.of(
            Measure.HOURS,
            Measure.COST,
            Measure.BUILDS,
            Measure.MEAN_RESULT,
            Measure.P95_RESULT,
            Measure.TASKS,
            Measure.MEAN_WAIT,
            Measure.P95_WAIT,
            Measure.LONGEST_WAIT,
            Measure.UNSTARTED,
            Measure.UNKNOWN_WAITS);

    private static final List<Measure> OF_POOLS =
            List.of(Measure.HOURS, Measure.COST, Measure.TASKS, Measure.MEAN_WAIT);
    private static final List<Measure> OF_USE =
            List.of(Measure.HOURS, Measure.COST, Measure.BUILDS, Measure.MEAN_RESULT);
    private static final List<Measure> OF_WAITS =
            List.of(Measure.TOTAL_WAIT, Measure.TASKS, Measure.MEAN_WAIT, Measure.LONGEST_WAIT, Measure.UNSTARTED);

    private final Comparison comparison;
    private final boolean goesOn;

    private Tables(Comparison comparison, LocalDate today) {
        this.comparison = comparison;
        goesOn = !comparison.period.to.isBefore(today) || !comparison.other.to.isBefore(today);
    }

    /** Those that have rows. */
    public static List<Table> of(Comparison comparison, LocalDate today) {
        Tables tables = new Tables(comparison, today);
        return Stream.of(
                        tables.by(Grouping.FARM, "The whole farm", OF_GROUPS),
                        tables.by(Grouping.PARENT, "By parent, with the teams below it", OF_GROUPS),
                        tables.by(Grouping.TEAM, "By team", OF_GROUPS),
                        tables.table(
                                "folder", "The folders that use most", "folder", comparison.firstFolders(), OF_GROUPS),
                        tables.by(Grouping.POOL, "By pool", OF_POOLS),
                        tables.by(Grouping.TEAM_POOL, "By team and pool", OF_POOLS),
                        tables.by(Grouping.LABEL, "By label", OF_GROUPS),
                        tables.by(Grouping.RESOURCE, "By resource", OF_GROUPS),
                        tables.table("use", "The jobs that use most", "job", comparison.mostUse, OF_USE),
                        tables.table("wait", "The jobs that wait most", "job", comparison.mostWait, OF_WAITS))
                .filter(table -> !table.lines().isEmpty())
                .toList();
    }

    private Table by(Grouping grouping, String title, List<Measure> measures) {
        String word = Keys.word(grouping);
        return table(word, title, word.replace("_", " and "), comparison.lines.get(grouping), measures);
    }

    private Table table(String id, String title, String heading, List<Comparison.Line> lines, List<Measure> wanted) {
        List<Measure> measures =
                wanted.stream().filter(measure -> tellsAnything(measure, lines)).toList();
        List<Line> shown = lines.stream()
                .map(line -> new Line(
                        line.name(),
                        line.by() == Grouping.TEAM_POOL ? line.pool() : "",
                        measures.stream().map(measure -> cell(measure, line)).toList()))
                .toList();
        return new Table(id, title, heading, measures, shown);
    }

    private boolean tellsAnything(Measure measure, List<Comparison.Line> lines) {
        return switch (measure) {
            case COST -> comparison.period.priced;
            case UNSTARTED, UNKNOWN_WAITS ->
                lines.stream().anyMatch(line -> measure.of(line.now()) + measure.of(line.then()) > 0);
            default -> true;
        };
    }

    /** No change is given where either figure is incomplete. */
    private Cell cell(Measure measure, Comparison.Line line) {
        boolean lacks = measure.isIncomplete(line.now());
        boolean lacked = measure.isIncomplete(line.then());
        String change = lacks || lacked ? "" : Numbers.change(measure.of(line.then()), measure.of(line.now()));
        return new Cell(
                measure.title(),
                measure.text(line.now()) + (lacks ? "*" : ""),
                measure.text(line.then()) + (lacked ? "*" : ""),
                change + (goesOn && measure.addsUp() && !change.isEmpty() ? " so far" : ""));
    }

    /** @param heading of the column of names */
    public record Table(String id, String title, String heading, List<Measure> measures, List<Line> lines) {}

    /** @param pool empty but for a team's use of one */
    public record Line(String name, String pool, List<Cell> cells) {}

    /** A figure that is incomplete ends in a star. */
    public record Cell(String title, String now, String then, String change) {}
}
