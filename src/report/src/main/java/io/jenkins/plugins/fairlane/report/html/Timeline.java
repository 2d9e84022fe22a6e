package io.jenkins.plugins.fairlane.report.html;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.report.text.Table;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The runs as data, from which timeline.js draws them on their agents. Of a very long schedule, the beginning. */
final class Timeline {
    private static final int MOST_BYTES = 4_500_000;
    private static final int COLOURS = 8;
    private static final int LONGEST_TEXT = 200;
    private static final Comparator<String> BY_NAME_AND_NUMBER = Comparator.<String, String>comparing(
                    name -> name.replaceAll("\\d", ""))
            .thenComparingInt(String::length)
            .thenComparing(Comparator.naturalOrder());

    private final Results results;
    /** Those with the most runs. */
    private final List<String> coloured;
    /** Each text is written once, and runs give its position. */
    private final Map<String, Integer> positions = new HashMap<>();

    private final StringJoiner texts = new StringJoiner(",", "[", "]");

    Timeline(Results results) {
        this.results = results;
        coloured = Table.busiest(results.first().byTeam(), COLOURS);
    }

    void draw(Html page) {
        List<Run> all = results.schedule().runs();
        StringJoiner runs = new StringJoiner(",", "[", "]");
        Set<String> agents = new TreeSet<>(BY_NAME_AND_NUMBER);
        int drawn = 0;
        while (drawn < all.size() && runs.length() + texts.length() < MOST_BYTES) {
            agents.add(all.get(drawn).agent());
            runs.add(entry(all.get(drawn++)));
        }
        if (drawn < all.size()) {
            page.add("<p class=warning>Only the first %,d of %,d runs are drawn.</p>", drawn, all.size());
        }
        page.add("<p class=fl-legend>");
        coloured.forEach(
                team -> page.add("<span><i class=c%d></i>%s</span>", coloured.indexOf(team), Table.name(team)));
        page.add(results.first().byTeam().size() > COLOURS ? "<span><i class=other></i>other teams</span>" : "");
        page.raw("""
<span><i class=overtake></i>overtook a blocked task</span><span><i class=preempted></i>preempted</span>\
<span><i class=failed></i>failed or aborted</span><span><i class=lost></i>lost with its agent</span></p>\
<div class=controls><input id=search type=search aria-label="Find a run" placeholder="Find a job, build, stage, agent or date">\
<button id=in>Zoom in</button><button id=out>Zoom out</button></div><div id=found></div>\
<p id=details aria-live=polite>Tap a run, or move with the arrow keys.</p>\
<input id=pan type=range min=0 step=any aria-label="Move in time"><div class=fl-axis id=axis></div>\
<div id=timeline tabindex=0 role=application aria-label="Runs on their agents"></div>""");
        ZonedDateTime start = results.start();
        String rows = agents.stream().map(this::position).collect(Collectors.joining(",", "[", "]"));
        page.raw("<script type=application/json id=runs>{\"start\":"
                + (start == null ? "null" : start.toInstant().toEpochMilli()) + ",\"zone\":"
                + quote(start == null ? "" : start.getZone().getId()) + ",\"offset\":"
                + (start == null ? 0 : start.getOffset().getTotalSeconds()) + ",\"agents\":" + rows + ",\"runs\":"
                + runs + ",\"texts\":" + texts + "}</script>");
    }

    /** In the order in which timeline.js names them. */
    private String entry(Run run) {
        Task task = run.task();
        String build = task.build().id();
        boolean ofJob = build.startsWith(task.job());
        boolean hasOwnName = !task.id().equals(build) && !task.id().startsWith(task.job());
        String outcome = run.outcome() == Outcome.DONE ? "" : Keys.word(run.outcome());
        String taker = run.preemptedFor();
        int colour = coloured.indexOf(task.team().name());
        String style =
                switch (run.outcome()) {
                    case DONE -> colour < 0 ? "other" : "c" + colour;
                    case FAILED, KILLED, ABORTED -> "failed";
                    case PREEMPTED, LOST -> outcome;
                };
        return "["
                + String.join(
                        ",",
                        position(run.agent()),
                        position(task.job()),
                        quote(ofJob ? build.substring(task.job().length()) : " " + build),
                        position(task.block().isEmpty() && hasOwnName ? task.id() : task.block()),
                        Numbers.tenths(run.waited()),
                        Numbers.tenths(run.start()),
                        Numbers.tenths(run.seconds()),
                        String.valueOf(task.spec().priority()),
                        String.valueOf(task.load()),
                        String.valueOf(run.overtook()),
                        position(style),
                        position(outcome + (taker == null ? "" : " for " + taker)))
                + "]";
    }

    private String position(String text) {
        return String.valueOf(positions.computeIfAbsent(text, first -> {
            texts.add(quote(first));
            return positions.size();
        }));
    }

    /** A JSON string in ASCII that cannot end the element around it. */
    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.chars()
                .limit(LONGEST_TEXT)
                .forEach(letter -> quoted.append(
                        letter < ' ' || letter > '~' || "<>&\"\\".indexOf(letter) >= 0
                                ? String.format(Locale.ROOT, "\\u%04x", letter)
                                : Character.toString(letter)));
        return quoted.append('"').toString();
    }
}
