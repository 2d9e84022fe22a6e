package io.jenkins.plugins.fairlane.simulator.report;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.simulator.output.Amounts;
import io.jenkins.plugins.fairlane.simulator.output.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Runs on their agents, side by side where they overlap. Of a long schedule, the beginning. */
final class Timeline {
    private static final int MOST_RUNS = 12_000;
    private static final int MOST_BYTES = 4_000_000;
    private static final int COLOURS = 8;
    private static final int LOWEST_ROW = 22;
    private static final int TALLEST_ROW = 420;
    private static final int TALLEST_LANE = 11;
    private static final Comparator<String> BY_NAME_AND_NUMBER = Comparator.<String, String>comparing(
                    name -> name.replaceAll("\\d", ""))
            .thenComparingInt(String::length)
            .thenComparing(Comparator.naturalOrder());

    private final List<Run> runs = new ArrayList<>();
    private final List<String> teams;
    private final int allRuns;
    private final double until;

    Timeline(Schedule schedule, List<String> teams) {
        this.teams = teams.subList(0, Math.min(teams.size(), COLOURS));
        allRuns = schedule.runs().size();
        Set<String> agents = new HashSet<>();
        long bytes = 0;
        for (Run run : schedule.runs()) {
            // Beside its description, a run's markup takes some 130 bytes, and an agent's row as much again.
            bytes += new Html().add("%s", describe(run)).length() + 130;
            bytes += agents.add(run.agent())
                    ? new Html().add("%s", Table.name(run.agent())).length() + 130
                    : 0;
            if (runs.size() == MOST_RUNS || bytes > MOST_BYTES) {
                break;
            }
            runs.add(run);
        }
        until = Math.max(1, runs.stream().mapToDouble(Run::end).max().orElse(0));
    }

    void draw(Html page) {
        if (runs.size() < allRuns) {
            page.add("<p class=warning>Only the first %,d of %,d runs are drawn.</p>", runs.size(), allRuns);
        }
        page.add("<p class=legend>");
        teams.forEach(team -> page.add("<span><i class=c%d></i>%s</span>", teams.indexOf(team), Table.name(team)));
        page.add(
                "<span><i class=overtake></i>overtook a blocked task</span><span><i class=preempted></i>preempted</span>"
                        + "<span><i class=lost></i>lost with its agent</span></p>Zoom ");
        for (int zoom : List.of(1, 8, 64, 512)) {
            page.add(
                    "<input type=radio name=zoom id=z%1$d%2$s><label for=z%1$d>%1$d&times;</label> ",
                    zoom, zoom == 1 ? " checked" : "");
        }
        page.add("<div class=timeline><div class=zoomed>").timeAxis(until);
        runs.stream()
                .collect(
                        Collectors.groupingBy(Run::agent, () -> new TreeMap<>(BY_NAME_AND_NUMBER), Collectors.toList()))
                .forEach((agent, own) -> row(page, agent, own));
        page.add("</div></div>");
    }

    private void row(Html page, String agent, List<Run> own) {
        List<Double> laneEnds = new ArrayList<>();
        int[] lanes = new int[own.size()];
        for (int i = 0; i < lanes.length; i++) {
            while (lanes[i] < laneEnds.size()
                    && laneEnds.get(lanes[i]) > own.get(i).start()) {
                lanes[i]++;
            }
            if (lanes[i] == laneEnds.size()) {
                laneEnds.add(0.0);
            }
            laneEnds.set(lanes[i], own.get(i).end());
        }
        double height = Math.max(LOWEST_ROW, Math.min(TALLEST_ROW, TALLEST_LANE * laneEnds.size()));
        double lane = height / laneEnds.size();
        page.add("<div class=agent><b>%s</b><svg height=\"%.0f\">", Table.name(agent), height);
        for (int i = 0; i < lanes.length; i++) {
            Run run = own.get(i);
            page.add(
                    "<rect x=\"%.4f%%\" width=\"%.4f%%\" y=\"%.1f\" height=\"%.1f\" class=\"%s\"><title>%s</title></rect>",
                    100 * run.start() / until,
                    Math.max(0.002, 100 * (run.end() - run.start()) / until),
                    lanes[i] * lane + 0.1 * lane,
                    0.8 * lane,
                    style(run),
                    describe(run));
        }
        page.add("</svg></div>");
    }

    private String style(Run run) {
        String colour = run.outcome().runsAgain()
                ? Keys.word(run.outcome())
                : "c" + teams.indexOf(run.task().team().name());
        return run.overtook() > 0 ? colour + " overtake" : colour;
    }

    private static String describe(Run run) {
        Task task = run.task();
        String taker = run.preemptedFor();
        return Table.name(task.id()) + (task.job().equals(task.id()) ? "" : " (" + Table.name(task.job()) + ")")
                + ": priority " + task.spec().priority() + ", load " + task.load()
                + ", waited " + Amounts.duration(run.start() - task.submitted())
                + ", ran " + Amounts.duration(run.end() - run.start())
                + (run.overtook() > 0 ? ", overtook " + run.overtook() : "")
                + (run.outcome() == Outcome.DONE ? "" : ", " + Keys.word(run.outcome()))
                + (taker == null ? "" : " for " + Table.name(taker));
    }
}
