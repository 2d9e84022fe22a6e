package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.report.html.Chart;
import io.jenkins.plugins.fairlane.report.usage.LastDay;
import io.jenkins.plugins.fairlane.report.usage.LastDay.Tally;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import io.jenkins.plugins.fairlane.status.Activity;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The teams' use and waits over time. */
@Restricted(NoExternalUse.class)
public final class TeamCharts {
    /** As many as the style sheet has colours. Further teams share grey. */
    private static final int COLOURS = 7;

    private final List<LastDay.Period> periods;
    private final List<String> coloured;

    TeamCharts(QueueStatus status, Viewer viewer) {
        periods = status.lastDay().periods();
        Map<String, Double> use = new HashMap<>();
        periods.forEach(
                period -> period.byTeam().forEach((team, tally) -> use.merge(team, tally.loadSeconds(), Double::sum)));
        coloured = use.keySet().stream()
                .filter(team -> !Activity.OTHER_TEAMS.equals(team) && viewer.knowsTeam(team, status.policy()))
                .sorted(Comparator.comparing((String team) -> -use.get(team)).thenComparing(team -> team))
                .limit(COLOURS)
                .sorted()
                .toList();
    }

    /** A class of the style sheet. */
    public String colour(String team) {
        return "fl-colour-" + (coloured.contains(team) ? coloured.indexOf(team) : "other");
    }

    public Chart load() {
        return chart("Mean load", (seconds, tally) -> seconds > 0 ? tally.loadSeconds() / seconds : 0, Numbers::tenths);
    }

    /** Of the tasks that started or were cancelled then. Those that still wait count in the last period. */
    public Chart waits() {
        return chart(
                "Mean wait", (seconds, tally) -> tally.waitSeconds() / Math.max(1, tally.waits()), TimeSpans::rough);
    }

    /** @param figure is given a period's length, and a team's sums in it */
    private Chart chart(String title, BiFunction<Double, Tally, Double> figure, DoubleFunction<String> words) {
        List<String> teams = new ArrayList<>(coloured);
        if (periods.stream()
                .anyMatch(period -> !coloured.containsAll(period.byTeam().keySet()))) {
            teams.add(Activity.OTHER_TEAMS);
        }
        List<Chart.Series> series = new ArrayList<>();
        for (String team : teams) {
            List<Double> values = periods.stream()
                    .map(period -> figure.apply(period.seconds(), sum(period, team)))
                    .toList();
            series.add(new Chart.Series(team, colour(team), values, 1));
        }
        String span = TimeSpans.rough(periods.size() * periods.get(0).seconds());
        return new Chart(title, series, List.of(span + " ago", "now"), 2, words);
    }

    private Tally sum(LastDay.Period period, String shown) {
        return period.byTeam().entrySet().stream()
                .filter(team ->
                        coloured.contains(team.getKey()) ? team.getKey().equals(shown) : !coloured.contains(shown))
                .map(Map.Entry::getValue)
                .reduce(new Tally(0, 0, 0), Tally::plus);
    }
}
