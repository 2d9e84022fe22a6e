package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import io.jenkins.plugins.fairlane.report.html.Chart;
import io.jenkins.plugins.fairlane.report.usage.LastDay;
import io.jenkins.plugins.fairlane.report.usage.LastDay.Tally;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import io.jenkins.plugins.fairlane.status.Activity;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The teams' use and waits over time. Colours that no team needs go to the folders that used most. */
@Restricted(NoExternalUse.class)
public final class TeamCharts {
    /** As many as the style sheet has colours. Further teams share grey. */
    private static final int COLOURS = 7;

    private static final TeamFolder OTHERS = new TeamFolder(Activity.OTHER_TEAMS, null);
    private static final Comparator<TeamFolder> BY_NAME = Comparator.comparing(TeamFolder::team)
            .thenComparing(TeamFolder::folder, Comparator.nullsLast(Comparator.naturalOrder()));

    private final List<LastDay.Period> periods;

    /** In the order of their colours. */
    private final List<TeamFolder> coloured = new ArrayList<>();

    /** The sums of each period, by what they are drawn as. A team's are without those of its coloured folders. */
    private final Map<TeamFolder, Tally[]> drawn = new HashMap<>();

    TeamCharts(QueueStatus status, Viewer viewer) {
        periods = status.lastDay().periods();
        Map<String, Double> use = new HashMap<>();
        periods.forEach(
                period -> period.byTeam().forEach((team, tally) -> use.merge(team, tally.loadSeconds(), Double::sum)));
        use.keySet().stream()
                .filter(team -> !Activity.OTHER_TEAMS.equals(team) && viewer.knowsTeam(team, status.policy()))
                .sorted(Comparator.comparing((String team) -> -use.get(team)).thenComparing(team -> team))
                .limit(COLOURS)
                .sorted()
                .forEachOrdered(team -> coloured.add(new TeamFolder(team, null)));
        Map<TeamFolder, Double> useOfFolders = new HashMap<>();
        periods.forEach(period -> period.byFolder()
                .forEach((folder, tally) -> useOfFolders.merge(folder, tally.loadSeconds(), Double::sum)));
        coloured.addAll(viewer.busiestFolders(useOfFolders).stream()
                .limit(COLOURS - coloured.size())
                .sorted(BY_NAME)
                .toList());
        for (int at = 0; at < periods.size(); at++) {
            for (Map.Entry<TeamFolder, Tally> each : periods.get(at).byFolder().entrySet()) {
                Tally[] sums = drawn.computeIfAbsent(drawnAs(each.getKey()), first -> nothing());
                sums[at] = sums[at].plus(each.getValue());
            }
        }
    }

    /**
     * A class of the style sheet.
     *
     * @param folder null for the team's own, which a folder without a colour has too
     */
    public String colour(String team, @Nullable String folder) {
        int at = coloured.indexOf(drawnAs(new TeamFolder(team, folder)));
        return "fl-colour-" + (at < 0 ? "other" : at);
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

        List<Chart.Series> series = new ArrayList<>();
        for (TeamFolder each : Stream.concat(coloured.stream().sorted(BY_NAME), Stream.of(OTHERS))
                .filter(drawn::containsKey)
                .toList()) {
            List<Double> values = IntStream.range(0, periods.size())
                    .mapToObj(at -> figure.apply(periods.get(at).seconds(), drawn.get(each)[at]))
                    .toList();
            series.add(new Chart.Series(title(each), colour(each.team(), each.folder()), values, 1));
        }
        String span = TimeSpans.rough(periods.size() * periods.get(0).seconds());
        return new Chart(title, series, List.of(span + " ago", "now"), 2, words);
    }

    private TeamFolder drawnAs(TeamFolder folder) {
        return Stream.of(folder, new TeamFolder(folder.team(), null))
                .filter(coloured::contains)
                .findFirst()
                .orElse(OTHERS);
    }

    private String title(TeamFolder drawnAs) {
        boolean split = coloured.stream()
                .anyMatch(each -> each.folder() != null && each.team().equals(drawnAs.team()));
        return Objects.requireNonNullElse(drawnAs.folder(), drawnAs.team() + (split ? " " + Activity.OTHER_TEAMS : ""));
    }

    private Tally[] nothing() {
        Tally[] sums = new Tally[periods.size()];
        Arrays.fill(sums, new Tally(0, 0, 0));
        return sums;
    }
}
