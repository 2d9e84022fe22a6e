package io.jenkins.plugins.fairlane.report.html;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.status.TimeToResult;
import io.jenkins.plugins.fairlane.report.text.Table;
import io.jenkins.plugins.fairlane.report.trial.Result;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.trial.Role;
import io.jenkins.plugins.fairlane.report.trial.Utilization;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.Function;

/** The farm as it is beside each change: time to result by team, and use over time. */
final class Charts {
    private static final int WIDTH = 1000;
    private static final int HEIGHT = 100;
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
        page.add("<h2>Use over time</h2>");
        legend();
        String step = Numbers.duration(until / Utilization.STEPS);
        chart(
                "Capacity in use",
                "the mean of each " + step,
                Utilization::busy,
                1,
                share -> Math.round(100 * share) + "%");
        double peak = charted.stream()
                .flatMap(result -> result.use().waiting().stream())
                .reduce(0.0, Math::max);
        chart(
                "Tasks waiting",
                "the most in each " + step + "; the peak is " + Numbers.count(Math.round(peak)),
                Utilization::waiting,
                Math.max(2, 2 * Math.ceil(peak / 2)),
                tasks -> Numbers.count(Math.round(tasks)));
    }

    private void legend() {
        page.add("<p class=legend>");
        charted.forEach(result -> page.add("<span><i class=%s></i>%s</span>", style(result), result.name()));
        page.add("</p>");
    }

    private void resultsByTeam(List<String> teams) {
        page.add("<h2>Time to result by team</h2>");
        if (results.replayed().size() > 1) {
            page.add(
                    "<p class=note>Gains and losses are against %s.</p>",
                    results.asIs().name());
        }
        legend();
        double longest = charted.stream()
                .flatMap(result -> teams.stream().map(result.byTeam()::get))
                .mapToDouble(figures -> figures.timeToResult().mean())
                .reduce(1, Math::max);
        for (String team : teams) {
            page.add("<div class=team><b>%s</b><div>", Table.name(team));
            double asIs = results.asIs().byTeam().get(team).timeToResult().mean();
            for (Result result : charted) {
                TimeToResult own = result.byTeam().get(team).timeToResult();
                page.add(
                        "<div title=\"%s\"><i class=%s style=\"width:%.1f%%\"></i>",
                        result.name(), style(result), 55 * own.mean() / longest);
                page.add(
                        "%s",
                        own.builds() == 0
                                ? "no build came to a result"
                                : "mean " + Numbers.duration(own.mean()) + ", 95% within "
                                        + Numbers.duration(own.p95()));
                if (result.role() == Role.CHANGE && result != results.asIs() && own.builds() > 0) {
                    page.add(
                            " <b class=%s>%s</b>",
                            own.mean() > asIs ? "loss" : "gain", Numbers.change(asIs, own.mean()));
                }
                page.add("</div>");
            }
            page.add("</div></div>");
        }
    }

    private void chart(
            String title,
            String unit,
            Function<Utilization, List<Double>> series,
            double top,
            DoubleFunction<String> mark) {
        page.add(
                "<h3>%s <span class=note>%s</span></h3><div class=plot><div class=marks><span>%s</span><span>%s</span><span>%s</span></div>",
                title, unit, mark.apply(top), mark.apply(top / 2), mark.apply(0));
        page.add(
                "<svg class=chart viewBox=\"0 0 %1$d %2$d\" preserveAspectRatio=none role=img aria-label=\"%3$s\"><path class=grid d=\"M0 0H%1$dM0 %4$dH%1$dM0 %2$dH%1$d\"/>",
                WIDTH, HEIGHT, title, HEIGHT / 2);
        for (Result result : charted) {
            List<Double> values = series.apply(result.use());
            page.add("<polyline class=\"%s\" points=\"", style(result));
            for (int step = 0; step < values.size(); step++) {
                page.add(
                        "%.1f,%.1f ",
                        WIDTH * result.use().until() / until * (step + 0.5) / values.size(),
                        HEIGHT * (1 - values.get(step) / top));
            }
            page.add("\"/>");
        }
        page.add("</svg><div class=axis>");
        for (int quarter = 0; quarter <= 4; quarter++) {
            page.add("<span>%s</span>", time(until * quarter / 4));
        }
        page.add("</div></div>");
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
