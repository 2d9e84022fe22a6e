package io.jenkins.plugins.fairlane.report.text;

import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.report.trial.Advice;
import io.jenkins.plugins.fairlane.report.trial.Figures;
import io.jenkins.plugins.fairlane.report.trial.Match;
import io.jenkins.plugins.fairlane.report.trial.Result;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What a report says in words, for the terminal and the page alike. */
public final class Remarks {
    private Remarks() {}

    /** Such as "120 tasks on 8 agents; mine.yaml made 3 overtakes and 1 preemption." */
    public static String headline(Results results) {
        Figures figures = results.first().overall();
        Fleet fleet = results.schedule().fleet();
        int clouds = fleet.clouds().size();
        return Numbers.count(figures.tasks() + figures.unstarted(), "task") + " on "
                + Numbers.count(fleet.hosts().size(), "agent")
                + (clouds == 0 ? "" : " and " + Numbers.count(clouds, "cloud")) + "; "
                + Table.name(results.first().name()) + " made " + Numbers.count(figures.overtakes(), "overtake")
                + " and " + Numbers.count(figures.preemptions(), "preemption") + ".";
    }

    /** How well the replays repeat what really happened, if that is known. */
    public static List<String> matches(Results results) {
        List<String> sentences = new ArrayList<>();
        for (Result result : results.replayed()) {
            Match match = result.match();
            if (match != null && match.tasks() > 0) {
                sentences.add("Replayed under " + result.name() + ", " + Numbers.count(match.close()) + " of "
                        + Numbers.count(match.tasks(), "task")
                        + " wait as long as they really did, to within 30 seconds or a fifth. Their mean wait is "
                        + Numbers.duration(match.replayedMeanWait()) + "; it really was "
                        + Numbers.duration(match.realMeanWait()) + ".");
            }
        }
        return sentences;
    }

    /** What the figures alone would hide. */
    public static List<String> warnings(Results results) {
        List<String> warnings = new ArrayList<>(results.notes());
        List<Match> matches = results.replayed().stream()
                .map(Result::match)
                .filter(Objects::nonNull)
                .toList();
        if (!matches.isEmpty() && matches.stream().noneMatch(Match::isGood)) {
            warnings.add(
                    matches.get(0).tasks() == 0
                            ? "No real wait is known, so the replay cannot be checked against what happened."
                            : "No replay comes close to what really happened, so trust the other rows no further. Something that the record lacks held builds back, such as another plugin or an earlier policy.");
        }
        for (Result result : results.replayed()) {
            if (result.use().overloads() > 0) {
                warnings.add("Overload under " + result.name() + ": "
                        + Numbers.count(result.use().overloads(), "start") + " above maxLoad, up to "
                        + Numbers.ratio(result.use().peakOverload())
                        + " times the limit. The replay does not slow an overloaded agent down.");
            }
            if (result.overall().unstarted() > 0) {
                warnings.add("Under " + result.name() + ", "
                        + Numbers.count(result.overall().unstarted(), "task")
                        + " never ran; the figures leave them out.");
            }
        }
        return warnings;
    }

    /** The first few tasks that never ran, each with its reason. */
    public static List<String> unstarted(Result result) {
        List<String> lines = new ArrayList<>();
        result.unstarted().forEach(task -> lines.add(Table.name(task.task().id()) + " " + task.reason()));
        int more = result.overall().unstarted() - lines.size();
        if (more > 0) {
            lines.add("and " + Numbers.count(more) + " more, which simulate --json lists");
        }
        return lines;
    }

    /** Why a change was tried, and what it brought. */
    public static String advice(Advice advice) {
        double saved = advice.waitingSaved();
        int lost = advice.after().unstarted() - advice.before().unstarted();
        if (lost > 0) {
            return advice.evidence() + " But then " + Numbers.count(lost, "task") + " would never run.";
        }
        if (Math.abs(saved) < 1) {
            return advice.evidence() + " Replayed, waits stay as they are.";
        }
        String result = advice.sameBuilds()
                ? ", and the mean time to result from "
                        + Numbers.duration(advice.before().timeToResult().mean()) + " to "
                        + Numbers.duration(advice.after().timeToResult().mean())
                : "";
        return advice.evidence() + " Replayed, that " + (saved > 0 ? "saves " : "adds ")
                + Numbers.duration(Math.abs(saved)) + " of waiting: the mean wait goes from "
                + Numbers.duration(advice.before().waits().mean()) + " to "
                + Numbers.duration(advice.after().waits().mean()) + result + ".";
    }
}
