package io.jenkins.plugins.fairlane.simulator.output;

import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.simulator.trial.Figures;
import io.jenkins.plugins.fairlane.simulator.trial.Result;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Results for a terminal. */
public final class TextOutput {
    private static final int MOST_UNSTARTED = 10;

    private TextOutput() {}

    /** Such as "120 tasks on 8 agents; mine.yaml made 3 overtakes and 1 preemption." */
    public static String headline(Result first, Schedule schedule) {
        Figures figures = first.overall();
        int clouds = schedule.fleet().clouds().size();
        return Amounts.count(figures.tasks() + figures.unstarted(), "task") + " on "
                + Amounts.count(schedule.fleet().hosts().size(), "agent")
                + (clouds == 0 ? "" : " and " + Amounts.count(clouds, "cloud")) + "; " + Table.name(first.name())
                + " made "
                + Amounts.count(figures.overtakes(), "overtake") + " and "
                + Amounts.count(figures.preemptions(), "preemption") + ".";
    }

    /** @param schedule that of the first result */
    public static void print(List<Result> results, Schedule schedule, PrintWriter out) {
        out.println(headline(results.get(0), schedule));
        List<Table> tables = Table.of(results);
        tables.stream().limit(Table.OVERALL).forEach(table -> print(table, out));
        List<String> warnings = Table.warnings(results);
        if (!warnings.isEmpty()) {
            out.println();
            warnings.forEach(warning -> out.println(Table.printable(warning)));
        }
        schedule.unstarted().stream()
                .limit(MOST_UNSTARTED)
                .forEach(task ->
                        out.println("  " + Table.name(task.task().id()) + " " + Table.printable(task.reason())));
        if (schedule.unstarted().size() > MOST_UNSTARTED) {
            out.println("  and " + Amounts.count(schedule.unstarted().size() - MOST_UNSTARTED)
                    + " more, which simulate --json lists");
        }
        tables.stream().skip(Table.OVERALL).forEach(table -> print(table, out));
    }

    private static void print(Table table, PrintWriter out) {
        List<List<String>> rows = new ArrayList<>(table.rows());
        rows.add(0, table.header());
        int[] widths = new int[table.header().size()];
        rows.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        out.println();
        out.println(table.title());
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - cell.length());
                line.append("  ").append(column < table.nameColumns() ? cell + padding : padding + cell);
            }
            out.println(line);
        }
    }
}
