package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.status.Activity;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.TeamHistory;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The teams' use and waits over time, as bars in a box of 100 by 100. */
@Restricted(NoExternalUse.class)
public final class Charts {
    /** As many as the style sheet has colours. Further teams share grey. */
    private static final int COLOURS = 7;

    private static final double SIZE = 100;
    private static final double GAP = 0.12;

    private final List<TeamHistory.Period> periods;
    private final List<String> coloured;

    Charts(QueueStatus status, Viewer viewer) {
        periods = status.activity().periods();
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

    public String colour(String team) {
        return coloured.contains(team) ? String.valueOf(coloured.indexOf(team)) : "other";
    }

    public List<String> legend() {
        boolean others = periods.stream()
                .anyMatch(period -> !coloured.containsAll(period.byTeam().keySet()));
        return Stream.concat(coloured.stream(), others ? Stream.of(Activity.OTHER_TEAMS) : Stream.empty())
                .toList();
    }

    public String span() {
        return TimeSpans.rough(periods.size() * periods.get(0).seconds());
    }

    public List<Chart> both() {
        return List.of(use(), waits());
    }

    /** Mean load, with the teams stacked. */
    private Chart use() {
        List<Map<String, Double>> columns =
                columns((period, tally) -> period.seconds() > 0 ? tally.loadSeconds() / period.seconds() : 0);
        double top = Math.ceil(Math.max(
                        1,
                        columns.stream()
                                .mapToDouble(column -> column.values().stream()
                                        .mapToDouble(value -> value)
                                        .sum())
                                .max()
                                .orElse(0))
                - 1e-6);
        List<Bar> bars = new ArrayList<>();
        for (int at = 0; at < columns.size(); at++) {
            double below = 0;
            for (Map.Entry<String, Double> team : columns.get(at).entrySet()) {
                double load = team.getValue();
                bars.add(bar(
                        at + GAP,
                        1 - 2 * GAP,
                        below / top,
                        load / top,
                        team.getKey(),
                        String.format(Locale.ROOT, "load %.1f", load)));
                below += load;
            }
        }
        return new Chart("Mean load", String.valueOf((long) top), bars);
    }

    /** The mean wait of the tasks that started, with the teams side by side. */
    private Chart waits() {
        List<Map<String, Double>> columns =
                columns((period, tally) -> tally.waitSeconds() / Math.max(1, tally.starts()));
        double top = Math.max(
                1,
                columns.stream()
                        .flatMap(column -> column.values().stream())
                        .max(Comparator.naturalOrder())
                        .orElse(0.0));
        List<String> teams = legend();
        double width = (1 - 2 * GAP) / Math.max(1, teams.size());
        List<Bar> bars = new ArrayList<>();
        for (int at = 0; at < columns.size(); at++) {
            for (Map.Entry<String, Double> team : columns.get(at).entrySet()) {
                double left = at + GAP + width * teams.indexOf(team.getKey());
                bars.add(bar(left, width, 0, team.getValue() / top, team.getKey(), TimeSpans.rough(team.getValue())));
            }
        }
        return new Chart("Mean wait", TimeSpans.rough(top), bars);
    }

    private List<Map<String, Double>> columns(BiFunction<TeamHistory.Period, TeamHistory.Tally, Double> figure) {
        List<Map<String, Double>> columns = new ArrayList<>();
        for (TeamHistory.Period period : periods) {
            Map<String, TeamHistory.Tally> merged = new HashMap<>();
            period.byTeam()
                    .forEach((team, tally) -> merged.merge(
                            coloured.contains(team) ? team : Activity.OTHER_TEAMS, tally, TeamHistory.Tally::plus));
            Map<String, Double> column = new TreeMap<>();
            merged.forEach((team, tally) -> column.put(team, figure.apply(period, tally)));
            column.values().removeIf(value -> value <= 0);
            columns.add(column);
        }
        return columns;
    }

    /** Left and width are in columns, bottom and height in parts of the whole height. */
    private Bar bar(double left, double width, double bottom, double height, String team, String figure) {
        double column = SIZE / periods.size();
        String outline = String.format(
                Locale.ROOT,
                "M%.2f %.2fh%.2fv%.2fh%.2fz",
                left * column,
                SIZE * (1 - bottom),
                width * column,
                -SIZE * height,
                -width * column);
        return new Bar(outline, colour(team), team + ": " + figure);
    }

    /** @param top the value at the upper edge */
    public record Chart(String title, String top, List<Bar> bars) {}

    /** @param outline an SVG path */
    public record Bar(String outline, String colour, String tooltip) {}
}
