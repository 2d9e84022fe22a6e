package io.jenkins.plugins.fairlane.report.html;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.report.text.Table;
import io.jenkins.plugins.fairlane.report.trial.Figures;
import io.jenkins.plugins.fairlane.report.trial.Result;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.trial.Role;
import io.jenkins.plugins.fairlane.report.trial.Utilization;
import io.jenkins.plugins.fairlane.report.usage.TimeStatistics;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;

/** The farm as it is beside each change: time to result by team, and use over time. */
final class Charts {
    private static final int COLOURS = 6;
    private static final double DAY = 24 * 3600;

    private final Results results;
    private final Html page;
    private final List<Result> charted;
    private final double until;

    Charts(Results results, Html page) {
        this.results = results;
        this.page = page;
        charted = results.rows().stream()
                .filter(result -> result.role() != Role.BASELINE)
                .sorted(Comparator.comparing(Result::role))
                .toList();
        until = charted.stream()
                .mapToDouble(result -> result.use().until())
                .max()
                .orElseThrow();
    }

    void draw() {
        resultsByTeam(Table.largest(results.first().byTeam()));
        useOverTime();
    }

    /** Each row has charts of its own, on the same scales, since rows that differ little would hide each other. */
    private void useOverTime() {
        double peak = charted.stream()
                .flatMap(result -> result.use().waiting().stream())
                .reduce(0.0, Math::max);
        boolean incomplete =
                charted.stream().anyMatch(result -> result.overall().incomplete());
        page.add(
                "<h2>Use over time</h2><p class=note>Capacity in use is the mean of each %1$s. Tasks waiting are the most in each %1$s; the peak is %2$s.</p>",
                Numbers.duration(until / Utilization.STEPS), Table.marked(Numbers.count(peak), incomplete));
        double top = 2 * Math.max(1, Math.ceil(peak / 2));
        for (Result result : charted) {
            page.add("<h3>%s</h3><div class=use>", result.name());
            for (Chart chart : List.of(
                    chart("Capacity in use", result, result.use().busy(), 1, share -> Math.round(100 * share) + "%"),
                    chart("Tasks waiting", result, result.use().waiting(), top, Numbers::count))) {
                page.add("<div><span class=note>%s</span>", chart.title()).raw(chart.lines() + "</div>");
            }
            page.add("</div>");
        }
    }

    private void resultsByTeam(List<String> teams) {
        page.add("<h2>Time to result by team</h2><p class=fl-legend>");
        charted.forEach(result -> page.add("<span><i class=%s></i>%s</span>", style(result), result.name()));
        page.add("</p>");
        double longest = charted.stream()
                .flatMap(result -> teams.stream().map(result::ofTeam))
                .mapToDouble(figures -> figures.timeToResult().mean())
                .reduce(1, Math::max);
        for (String team : teams) {
            page.add("<div class=team><b>%s</b><div>", Table.name(team));
            charted.forEach(result -> bar(result, team, longest));
            page.add("</div></div>");
        }
    }

    private void bar(Result result, String team, double longest) {
        Figures figures = result.ofTeam(team);
        TimeStatistics own = figures.timeToResult();
        // A short bar would pass as a gain.
        boolean unrun = results.isFlattering(result, row -> row.ofTeam(team));
        page.add(
                "<div title=\"%s\"><i class=%s style=\"width:%.1f%%\"></i>",
                result.name(), style(result), unrun ? 0 : 55 * own.mean() / longest);
        if (own.count() == 0) {
            page.add("no time to result is known");
        } else {
            page.add(
                    "mean %s, 95%% within %s",
                    Table.marked(Numbers.duration(own.mean()), figures.incomplete()),
                    Table.marked(Numbers.duration(own.p95()), figures.incomplete()));
        }
        if (results.replayed().size() > 1) {
            long percent = Math.round(100 * results.change(result, row -> row.ofTeam(team)));
            String style = unrun || percent > 0 ? "loss" : percent < 0 ? "gain" : "same";
            page.add(" <b class=%s>%s</b>", style, Table.change(results, result, row -> row.ofTeam(team)));
        }
        page.add("</div>");
    }

    private Chart chart(String title, Result result, List<Double> values, double top, DoubleFunction<String> words) {
        Chart.Series series = new Chart.Series(
                result.name(), style(result), values, result.use().until() / until);
        return new Chart(title, List.of(series), List.of(time(0), time(until / 2), time(until)), top, words);
    }

    private String time(double seconds) {
        ZonedDateTime start = results.start();
        String pattern = until > 30 * DAY ? "d MMM yyyy" : until > 1200 ? "d MMM HH:mm" : "HH:mm:ss";
        return start == null
                ? Numbers.duration(seconds)
                : DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(start.plusSeconds(Math.round(seconds)));
    }

    private String style(Result result) {
        List<Result> coloured = charted.stream()
                .filter(other -> other.role() != Role.RECORDED && other.role() != Role.STOCK)
                .toList();
        return coloured.contains(result) ? "s" + coloured.indexOf(result) % COLOURS : Keys.word(result.role());
    }
}
