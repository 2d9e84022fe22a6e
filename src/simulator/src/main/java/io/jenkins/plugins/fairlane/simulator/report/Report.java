package io.jenkins.plugins.fairlane.simulator.report;

import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.status.TimeToResult;
import io.jenkins.plugins.fairlane.simulator.output.Amounts;
import io.jenkins.plugins.fairlane.simulator.output.Table;
import io.jenkins.plugins.fairlane.simulator.output.TextOutput;
import io.jenkins.plugins.fairlane.simulator.trial.Contender;
import io.jenkins.plugins.fairlane.simulator.trial.Result;
import io.jenkins.plugins.fairlane.simulator.trial.Utilization;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The page: the comparison, time to result by team, use over time and a timeline. */
public final class Report {
    private static final int WIDTH = 1000;
    private static final int HEIGHT = 100;

    private final Html page = new Html();
    /** The charts set the first policy beside one rival; the tables have them all. */
    private final List<Result> charted;

    private Report(List<Result> results) {
        charted = Stream.concat(
                        results.stream().limit(1),
                        results.stream().skip(1).filter(result -> Contender.STOCK.equals(result.name())))
                .toList();
    }

    /** @param schedule that of the first result */
    public static String page(String workload, List<Result> results, Schedule schedule) throws IOException {
        Report report = new Report(results);
        Html page = report.page;
        Result first = results.get(0);
        page.add(
                        "<!DOCTYPE html><html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\">"
                                + "<title>Fairlane: %s</title>",
                        workload)
                .add("<style>" + styles().replace("%", "%%") + "</style>")
                .add("<h1>Fairlane on %s</h1><p>%s</p>", workload, TextOutput.headline(first, schedule));
        List<Table> tables = Table.of(results);
        for (Table table : tables.subList(0, Table.OVERALL)) {
            page.add("<h2>%s</h2>", table.title());
            report.table(table);
        }
        Table.warnings(results).forEach(warning -> page.add("<p class=warning>%s</p>", warning));
        page.add("<p class=note>Time to result is from a build's first submission to its last end."
                + " Slowdown is wait plus run time, over run time. Compaction is the share of the capacity"
                + " that successful runs used. Lost work is the time that preempted runs had been running.</p>");
        for (Table table : tables.subList(Table.OVERALL, tables.size())) {
            page.add("<details><summary>%s</summary>", table.title());
            report.table(table);
            page.add("</details>");
        }
        List<String> teams = Table.largest(first.byTeam());
        report.resultsByTeam(teams);
        page.add("<h2>Use over time</h2>");
        report.legend();
        report.chart("Capacity in use", Utilization::busy, Amounts::percent);
        report.chart("Tasks waiting", Utilization::waiting, most -> Amounts.count(Math.round(most)));
        page.add("<h2>Timeline under %s</h2>", first.name());
        new Timeline(schedule, teams).draw(page);
        return page.add("</html>").toString();
    }

    private static String styles() throws IOException {
        try (InputStream styles = Objects.requireNonNull(Report.class.getResourceAsStream("report.css"))) {
            return new String(styles.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private void table(Table table) {
        page.add("<div class=scroll><table class=names%d><tr>", table.nameColumns());
        table.header().forEach(cell -> page.add("<th>%s", cell));
        for (List<String> row : table.rows()) {
            page.add(
                    row.get(table.nameColumns() - 1)
                                    .equals(Table.name(charted.get(0).name()))
                            ? "<tr class=first>"
                            : "<tr>");
            row.forEach(cell -> page.add("<td>%s", cell));
        }
        page.add("</table></div>");
    }

    private void legend() {
        page.add("<p class=legend>");
        for (int i = 0; i < charted.size(); i++) {
            page.add("<span><i class=s%d></i>%s</span>", i, charted.get(i).name());
        }
        page.add("</p>");
    }

    private void resultsByTeam(List<String> teams) {
        page.add("<h2>Time to result by team</h2>");
        legend();
        double longest = Math.max(
                1,
                charted.stream()
                        .flatMap(result -> teams.stream().map(result.byTeam()::get))
                        .mapToDouble(figures -> figures.timeToResult().mean())
                        .max()
                        .orElse(0));
        for (String team : teams) {
            page.add("<div class=team><b>%s</b><div>", Table.name(team));
            for (int i = 0; i < charted.size(); i++) {
                TimeToResult result = charted.get(i).byTeam().get(team).timeToResult();
                page.add(
                        "<div><i class=s%d style=\"width:%.1f%%\"></i>mean %s, 95%% within %s</div>",
                        i,
                        70 * result.mean() / longest,
                        Amounts.duration(result.mean()),
                        Amounts.duration(result.p95()));
            }
            page.add("</div></div>");
        }
    }

    private void chart(String title, Function<Utilization, List<Double>> series, Function<Double, String> wording) {
        double until = charted.stream()
                .mapToDouble(result -> result.use().until())
                .max()
                .orElseThrow();
        double top = charted.stream()
                .flatMap(result -> series.apply(result.use()).stream())
                .reduce(1.0, Math::max);
        page.add("<h3>%s <span class=note>from 0 to %s</span></h3>", title, wording.apply(top));
        page.add("<svg class=chart viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">", WIDTH, HEIGHT);
        for (int i = charted.size() - 1; i >= 0; i--) {
            Utilization use = charted.get(i).use();
            List<Double> values = series.apply(use);
            page.add("<polyline class=\"s%d\" points=\"", i);
            for (int step = 0; step < values.size(); step++) {
                page.add(
                        "%.1f,%.1f ",
                        WIDTH * use.until() / until * (step + 0.5) / values.size(),
                        HEIGHT * (1 - values.get(step) / top));
            }
            page.add("\"/>");
        }
        page.add("</svg>").timeAxis(until);
    }
}
