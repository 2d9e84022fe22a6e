package io.jenkins.plugins.fairlane.report.text;

import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.report.trial.Advice;
import io.jenkins.plugins.fairlane.report.trial.Figures;
import io.jenkins.plugins.fairlane.report.trial.Match;
import io.jenkins.plugins.fairlane.report.trial.Result;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.usage.TimeStatistics;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a report says in words, for the terminal and the page alike. */
public final class Remarks {
    private Remarks() {}

    /** Such as "120 tasks on 8 agents; 3 overtakes and 1 preemption under mine.yaml." */
    public static String headline(Results results) {
        Figures figures = results.first().overall();
        Fleet fleet = results.schedule().fleet();
        int clouds = fleet.clouds().size();
        return Numbers.count(figures.tasks() + figures.unstarted(), "task") + " on "
                + Numbers.count(fleet.hosts().size(), "agent")
                + (clouds == 0 ? "" : " and " + Numbers.count(clouds, "cloud")) + "; "
                + Numbers.count(figures.overtakes(), "overtake") + " and "
                + Numbers.count(figures.preemptions(), "preemption") + " under "
                + Table.name(results.first().name()) + ".";
    }

    /** What gains are measured against, and how well its replay repeats what really happened. */
    public static List<String> baseline(Results results) {
        List<String> sentences = new ArrayList<>();
        Result asIs = results.asIs();
        if (results.replayed().size() > 1) {
            sentences.add("Changes are in the mean time to result, against " + asIs.name()
                    + (results.isAgainstToday() ? ", which is how the farm runs today." : "."));
        }
        if (results.workload().otherPlugins().hasLimits()) {
            sentences.add("Other plugins' limits hold in every row.");
        }
        Match match = asIs.match();
        if (match != null && match.tasks() > 0) {
            sentences.add("Replayed under " + asIs.name() + ", " + Numbers.count(match.close()) + " of "
                    + Numbers.count(match.tasks(), "task")
                    + " wait as long as they really did, to within 30 seconds or a fifth. Their mean wait is "
                    + Numbers.duration(match.replayedMeanWait()) + "; it really was "
                    + Numbers.duration(match.realMeanWait()) + ".");
        }
        if (results.hasKills()) {
            sentences.add(
                    "A task that is killed for memory counts as failed, and ends early, which shortens its row's times.");
        }
        if (results.hasCosts()) {
            sentences.add("Extra cost is that of agents, for these " + Numbers.duration(results.period())
                    + ": a permanent agent's for every hour, and a cloud's while it runs.");
        }
        return sentences;
    }

    /** Why figures are marked as incomplete. */
    public static List<String> incomplete(Results results) {
        List<ScenarioTask> tasks = results.workload().tasks();
        String ofAll = " of the " + Numbers.count(tasks.size(), "task");
        List<String> reasons = new ArrayList<>(results.workload().incomplete());
        long unknown = tasks.stream().filter(ScenarioTask::hasUnknownWait).count();
        if (unknown > 0) {
            reasons.add(
                    "Nobody knows how long " + Numbers.count(unknown) + ofAll
                            + " waited, since Jenkins does not keep that for freestyle builds. What really happened leaves those waits out. Replays submit the tasks when they really started, so waits and gains are too low.");
        }
        long elsewhere = tasks.stream().filter(task -> !task.isReplayed()).count();
        if (elsewhere > 0) {
            reasons.add("Replays leave out " + Numbers.count(elsewhere) + ofAll
                    + ", since nothing is known of the agents that they ran on.");
        }
        for (Result result : results.replayed()) {
            if (result.overall().unrun() > 0) {
                reasons.add("Under " + result.name() + ", "
                        + Numbers.count(result.overall().unrun(), "task") + " never ran"
                        + (result.comparable() ? "." : ", so it shows no gain."));
            } else if (result.killsMore()) {
                reasons.add("Under " + result.name() + ", more work is killed for memory than under "
                        + results.asIs().name() + ", so it shows no gain.");
            } else if (result.leavesWorkUndone()) {
                reasons.add("Under " + result.name() + ", tasks are cancelled that end in time under "
                        + results.asIs().name() + ", so it shows no gain.");
            }
        }
        return reasons;
    }

    /** What the figures alone would hide. */
    public static List<String> warnings(Results results) {
        List<String> warnings = new ArrayList<>();
        mismatch(results).ifPresent(warnings::add);
        incomplete(results).forEach(reason -> warnings.add(Table.INCOMPLETE + " Incomplete. " + reason));
        warnings.addAll(results.notes());
        for (Result result : results.replayed()) {
            if (result.use().overloads() > 0) {
                warnings.add("Overload under " + result.name() + ": "
                        + Numbers.count(result.use().overloads(), "start") + " above maxLoad, up to "
                        + Numbers.ratio(result.use().peakOverload())
                        + " times the limit. The replay does not slow an agent down for its load.");
            }
        }
        return warnings;
    }

    /** The first few tasks that never ran, each with its reason. */
    public static List<String> unstarted(Result result) {
        List<String> lines = new ArrayList<>();
        result.unstarted().forEach(task -> lines.add(Table.name(task.task().id()) + " " + task.reason()));
        int more = result.overall().unrun() - lines.size();
        if (more > 0) {
            lines.add("and " + Numbers.count(more) + " more, which simulate --json lists");
        }
        return lines;
    }

    /** What stands above the advice. */
    public static String aboutAdvice(List<Advice> advice) {
        return advice.isEmpty()
                ? "None: no change that was tried gains anything."
                : (advice.stream().allMatch(Advice::replayed) ? "Each is" : "Each that can shorten waits is")
                        + " replayed on its own, under " + advice.get(0).scheduler() + ".";
    }

    /** Why a change was tried, what it brought, and what it costs. */
    public static String advice(Advice advice, Results results) {
        UnaryOperator<String> marked = figure -> Table.marked(figure, advice.incomplete());
        String money = marked.apply(Numbers.ratio(Math.abs(advice.extraCost())));
        String cost = Math.abs(advice.extraCost()) > 0
                ? " It costs " + money + (advice.extraCost() > 0 ? " more" : " less") + " for these "
                        + Numbers.duration(results.period()) + "."
                : "";
        return advice.evidence()
                + (advice.replayed() ? " Replayed, " + waits(advice, results, marked) : "")
                + kills(advice)
                + freed(advice, results)
                + cost;
    }

    private static String waits(Advice advice, Results results, UnaryOperator<String> marked) {
        if (Math.abs(advice.waitingSaved()) < 1) {
            return "waits stay as they are.";
        }
        Function<Function<Figures, TimeStatistics>, String> course = times -> "from "
                + marked.apply(Numbers.duration(times.apply(advice.before()).mean())) + " to "
                + marked.apply(Numbers.duration(times.apply(advice.after()).mean()));
        String result =
                advice.sameBuilds() ? ", and the mean time to result " + course.apply(Figures::timeToResult) : "";
        return "that " + saving(advice, results.recorded(), marked) + " waiting: the mean wait goes "
                + course.apply(Figures::waits) + result + ".";
    }

    private static String kills(Advice advice) {
        int before = advice.before().killed();
        int after = advice.after().killed();
        return before == after ? "" : " Kills go from " + Numbers.count(before) + " to " + Numbers.count(after) + ".";
    }

    private static String freed(Advice advice, Results results) {
        Advice.Freed freed = advice.freed();
        return freed == null
                ? ""
                : " It frees " + Numbers.tenths(freed.cpuHours()) + " CPU-hours and " + Numbers.tenths(freed.gbHours())
                        + " GB-hours in these " + Numbers.duration(results.period()) + ".";
    }

    /** A replay that waits longer than the farm did must not promise to save more than there was. */
    private static String saving(Advice advice, @Nullable Result recorded, UnaryOperator<String> marked) {
        double saved = advice.waitingSaved();
        return recorded != null && saved > recorded.overall().waiting() + 1
                ? "saves "
                        + marked.apply(Math.round(100 * saved / advice.before().waiting()) + "%") + " of the"
                : (saved > 0 ? "saves " : "adds ") + marked.apply(Numbers.duration(Math.abs(saved))) + " of";
    }

    private static Optional<String> mismatch(Results results) {
        Match match = results.asIs().match();
        if (!results.isAgainstToday() || match == null || match.isGood()) {
            return Optional.empty();
        }
        if (match.tasks() == 0) {
            return Optional.of(
                    "No replayed task's real wait is known, so the replay cannot be checked against what happened.");
        }
        return Optional.of(
                results.replayed().stream()
                        .filter(other -> Optional.ofNullable(other.match())
                                .filter(Match::isGood)
                                .isPresent())
                        .findFirst()
                        .map(other -> "What really happened is close to the replay under " + other.name()
                                + ", and not to that under " + results.asIs().name()
                                + ". The farm has probably been scheduled otherwise since.")
                        .orElse(
                                "No replay comes close to what really happened, so trust the other rows no further. Something that the record lacks held builds back, such as another plugin or an earlier policy."));
    }
}
