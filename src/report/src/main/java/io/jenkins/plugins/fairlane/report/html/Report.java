package io.jenkins.plugins.fairlane.report.html;

import io.jenkins.plugins.fairlane.report.text.Remarks;
import io.jenkins.plugins.fairlane.report.text.Table;
import io.jenkins.plugins.fairlane.report.trial.Advice;
import io.jenkins.plugins.fairlane.report.trial.Result;
import io.jenkins.plugins.fairlane.report.trial.Results;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The page: the comparison, advice, time to result by team, use over time and a timeline. It loads nothing. */
public final class Report {
    private Report() {}

    public static String page(String workload, Results results) throws IOException {
        Html page = new Html();
        page.add(
                        "<!DOCTYPE html><html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\"><title>Fairlane: %s</title>",
                        workload)
                .raw("<style>" + resource("chart.css") + resource("report.css") + "</style>")
                .add("<h1>Fairlane on %s</h1><p>%s</p>", workload, Remarks.headline(results));
        if (results.workload().tasks().isEmpty()) {
            return page.raw("</html>").toString();
        }
        comparison(results, page);
        Optional.ofNullable(results.advice()).ifPresent(advice -> advice(advice, results, page));
        new Charts(results, page).draw();
        page.add("<h2>Timeline under %s</h2>", results.first().name());
        new Timeline(results).draw(page);
        return page.raw("<script>" + script() + "</script></html>").toString();
    }

    /** The page's only script, which a Content Security Policy can allow by its hash. */
    public static String script() throws IOException {
        return resource("timeline.js");
    }

    private static String resource(String name) throws IOException {
        try (InputStream text = Objects.requireNonNull(Report.class.getResourceAsStream(name))) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        }
    }

    private static void comparison(Results results, Html page) {
        List<Table> tables = Table.of(results);
        for (Table table : tables.subList(0, Table.OVERALL)) {
            page.add("<h2>%s</h2>", table.title());
            table(table, results.first(), page);
        }
        page.add("<p class=match>%s</p>", String.join(" ", Remarks.baseline(results)));
        Remarks.warnings(results).forEach(warning -> page.add("<p class=warning>%s</p>", warning));
        for (Result result : results.replayed()) {
            if (!result.unstarted().isEmpty()) {
                page.add("<details><summary>Tasks that never ran under %s</summary><ul>", result.name());
                Remarks.unstarted(result).forEach(line -> page.add("<li>%s", line));
                page.add("</ul></details>");
            }
        }
        page.add(
                "<p class=note>Time to result is from the start of a build's first wait to its last end. Waits include those of tasks that were cancelled, timed out or still wait. Slowdown is wait plus run time, over run time. Compaction is the share of the capacity that successful runs used. Lost work is the time that preempted runs had been running.</p>");
        for (Table table : tables.subList(Table.OVERALL, tables.size())) {
            page.add("<details><summary>%s</summary>", table.title());
            table(table, results.first(), page);
            page.add("</details>");
        }
    }

    private static void advice(List<Advice> advice, Results results, Html page) {
        page.add("<h2>Advice</h2><div id=advice><p>%s</p><ul>", Remarks.aboutAdvice(advice));
        advice.forEach(one -> page.add("<li><b>%s.</b> %s", one.change(), Remarks.advice(one, results)));
        page.add("</ul></div>");
    }

    private static void table(Table table, Result first, Html page) {
        page.add("<div class=scroll tabindex=0><table class=names%d><tr>", table.nameColumns());
        table.header().forEach(cell -> page.add("<th>%s", cell));
        for (List<String> row : table.rows()) {
            String scheduler = row.get(table.nameColumns() - 1);
            page.add(scheduler.equals(Table.name(first.name())) ? "<tr class=first>" : "<tr>");
            row.forEach(cell -> page.add("<td>%s", cell));
        }
        page.add("</table></div>");
    }
}
