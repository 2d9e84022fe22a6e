package io.jenkins.plugins.fairlane.report.html;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.report.text.Table;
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
import java.util.function.Function;
import java.util.stream.IntStream;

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
        Chart busy = chart("Capacity in use", Utilization::busy, 1, share -> Math.round(100 * share) + "%");
        Chart waiting = chart("Tasks waiting", Utilization::waiting, 2, Numbers::count);
        resultsByTeam(Table.largest(results.first().byTeam()), busy.legend());
        String step = Numbers.duration(until / Utilization.STEPS);
        double peak = charted.stream()
                .flatMap(result -> result.use().waiting().stream())
                .reduce(0.0, Math::max);
        String heading = "<h3>%s <span class=note>%s</span></h3>";
        page.add("<h2>Use over time</h2>").raw(busy.legend());
        page.add(heading, busy.title(), "the mean of each " + step).raw(busy.lines());
        page.add(heading, waiting.title(), "the most in each " + step + "; the peak is " + Numbers.count(peak))
                .raw(waiting.lines());
    }

    private void resultsByTeam(List<String> teams, String legend) {
        page.add("<h2>Time to result by team</h2>");
        if (results.replayed().size() > 1) {
            page.add(
                    "<p class=note>Gains and losses are against %s.</p>",
                    results.asIs().name());
        }
        page.raw(legend);
        double longest = charted.stream()
                .flatMap(result -> teams.stream().map(result.byTeam()::get))
                .mapToDouble(figures -> figures.timeToResult().mean())
                .reduce(1, Math::max);
        for (String team : teams) {
            page.add("<div class=team><b>%s</b><div>", Table.name(team));
            double asIs = results.asIs().byTeam().get(team).timeToResult().mean();
            for (Result result : charted) {
                TimeStatistics own = result.byTeam().get(team).timeToResult();
                page.add(
                        "<div title=\"%s\"><i class=%s style=\"width:%.1f%%\"></i>",
                        result.name(), style(result), 55 * own.mean() / longest);
                String figures = "mean " + Numbers.duration(own.mean()) + ", 95% within " + Numbers.duration(own.p95());
                page.add("%s", own.count() == 0 ? "no build came to a result" : figures);
                if (result.role() == Role.CHANGE && result != results.asIs() && own.count() > 0) {
                    String change = Numbers.change(asIs, own.mean());
                    page.add(" <b class=%s>%s</b>", own.mean() > asIs ? "loss" : "gain", change);
                }
                page.add("</div>");
            }
            page.add("</div></div>");
        }
    }

    private Chart chart(
            String title, Function<Utilization, List<Double>> values, double unit, DoubleFunction<String> words) {
        List<Chart.Series> series = charted.stream()
                .map(result -> new Chart.Series(
                        result.name(),
                        style(result),
                        values.apply(result.use()),
                        result.use().until() / until))
                .toList();
        List<String> times = IntStream.rangeClosed(0, 4)
                .mapToObj(quarter -> time(until * quarter / 4))
                .toList();
        return new Chart(title, series, times, unit, words);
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
