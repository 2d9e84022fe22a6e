package io.jenkins.plugins.fairlane.simulator.output;

import io.jenkins.plugins.fairlane.report.text.Remarks;
import io.jenkins.plugins.fairlane.report.text.Table;
import io.jenkins.plugins.fairlane.report.trial.Advice;
import io.jenkins.plugins.fairlane.report.trial.Results;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Results for a terminal. */
public final class TextOutput {

    private TextOutput() {}

    public static void print(Results results, PrintWriter out) {
        out.println(Remarks.headline(results));
        List<Table> tables = Table.of(results);
        tables.stream().limit(Table.OVERALL).forEach(table -> print(table, out));
        List<String> remarks = new ArrayList<>(Remarks.baseline(results));
        remarks.addAll(Remarks.warnings(results));
        Remarks.unstarted(results.first()).forEach(line -> remarks.add("  " + line));
        List<Advice> advice = results.advice();
        if (advice != null) {
            remarks.add("Advice. " + Remarks.aboutAdvice(advice));
            advice.forEach(one -> remarks.add("  " + one.change() + ". " + Remarks.advice(one, results)));
        }
        if (!remarks.isEmpty()) {
            out.println();
            remarks.forEach(remark -> out.println(Table.printable(remark)));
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
