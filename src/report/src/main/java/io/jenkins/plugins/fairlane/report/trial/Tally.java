package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.report.usage.TimeToResult;
import io.jenkins.plugins.fairlane.report.usage.TimeToResult.Span;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** Adds runs up to figures. */
final class Tally {
    /** A task shorter than this counts as this long, or a few instant ones would drown the mean slowdown. */
    private static final double SLOWDOWN_BOUND_SECONDS = 10;

    private final Schedule schedule;
    private final DoubleStream.Builder waits = DoubleStream.builder();
    private final Map<String, Span> builds = new HashMap<>();
    private double firstSubmission = Double.POSITIVE_INFINITY;
    private double lastEnd = Double.NEGATIVE_INFINITY;
    private double slowdowns;
    private double used;
    private double lost;
    private double agentSeconds;
    private int overtakes;
    private int preemptions;
    private int unstarted;

    private Tally(Schedule schedule) {
        this.schedule = schedule;
    }

    static Figures overall(Schedule schedule, double capacity) {
        Tally tally = new Tally(schedule);
        schedule.runs().forEach(tally::add);
        schedule.unstarted().forEach(tally::add);
        return tally.figures(capacity);
    }

    static <K extends Comparable<K>> Map<K, Figures> by(Function<Task, K> group, Schedule schedule, double capacity) {
        Map<K, Tally> tallies = new HashMap<>();
        Function<Task, Tally> tally = task -> tallies.computeIfAbsent(group.apply(task), key -> new Tally(schedule));
        schedule.runs().forEach(run -> tally.apply(run.task()).add(run));
        schedule.unstarted().forEach(task -> tally.apply(task.task()).add(task));
        Map<K, Figures> figures = new TreeMap<>();
        tallies.forEach((key, sum) -> figures.put(key, sum.figures(capacity)));
        return figures;
    }

    private void add(Run run) {
        double seconds = run.end() - run.start();
        firstSubmission = Math.min(firstSubmission, run.task().submitted());
        lastEnd = Math.max(lastEnd, run.end());
        Host host = schedule.hostAt(run.agent(), run.start());
        Cloud cloud = host.cloud();
        agentSeconds += cloud == null ? 0 : cloud.startSeconds() + seconds;
        overtakes += run.overtook() > 0 ? 1 : 0;
        if (run.outcome() == Outcome.DONE) {
            used += seconds
                    * (host.maxLoad() == Policy.UNLIMITED ? 1 : run.task().load());
        } else if (run.outcome() == Outcome.PREEMPTED) {
            preemptions++;
            lost += seconds;
        }
        if (!run.outcome().runsAgain()) {
            Task task = run.task();
            builds.merge(task.build().id(), new Span(task.submitted(), run.end(), run.outcome()), Span::plus);
            double wait = run.start() - task.submitted();
            waits.add(wait);
            slowdowns += Math.max(1, (wait + seconds) / Math.max(seconds, SLOWDOWN_BOUND_SECONDS));
        }
    }

    private void add(Schedule.Unstarted task) {
        unstarted++;
        builds.merge(task.task().build().id(), Span.ENDLESS, Span::plus);
        if (task.submitted()) {
            firstSubmission = Math.min(firstSubmission, task.task().submitted());
        }
    }

    /** Can be asked once. The percentile is the nearest rank. */
    private Figures figures(double capacity) {
        double[] sorted = waits.build().sorted().toArray();
        int count = sorted.length;
        TimeToResult timeToResult =
                TimeToResult.of(builds.values().stream().flatMapToDouble(span -> span.seconds().stream()));
        if (count == 0) {
            return new Figures(
                    timeToResult, 0, unstarted, 0, 0, 0, 0, 0, 0, overtakes, preemptions, lost, agentSeconds / 3600);
        }
        double makespan = lastEnd - firstSubmission;
        return new Figures(
                timeToResult,
                count,
                unstarted,
                Arrays.stream(sorted).sum() / count,
                sorted[(int) Math.ceil(0.95 * count) - 1],
                sorted[count - 1],
                slowdowns / count,
                makespan,
                used == 0 ? 0 : used / (capacity * makespan),
                overtakes,
                preemptions,
                lost,
                agentSeconds / 3600);
    }
}
