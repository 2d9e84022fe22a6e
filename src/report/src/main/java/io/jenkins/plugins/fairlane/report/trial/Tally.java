package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.status.TimeToResult;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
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

    Tally(Schedule schedule) {
        this.schedule = schedule;
    }

    void add(Run run) {
        double seconds = run.end() - run.start();
        firstSubmission = Math.min(firstSubmission, run.task().submitted());
        lastEnd = Math.max(lastEnd, run.end());
        Cloud cloud = Capacity.hostOf(run, schedule).cloud();
        agentSeconds += cloud == null ? 0 : cloud.startSeconds() + seconds;
        builds.merge(run.task().build().id(), new Span(run.task().submitted(), run.end()), Span::with);
        overtakes += run.overtook() > 0 ? 1 : 0;
        if (run.outcome() == Outcome.DONE) {
            used += seconds * Capacity.takenBy(run, schedule);
        } else if (run.outcome() == Outcome.PREEMPTED) {
            preemptions++;
            lost += seconds;
        }
        if (!run.outcome().runsAgain()) {
            double wait = run.start() - run.task().submitted();
            waits.add(wait);
            slowdowns += Math.max(1, (wait + seconds) / Math.max(seconds, SLOWDOWN_BOUND_SECONDS));
        }
    }

    void add(Schedule.Unstarted task) {
        unstarted++;
        builds.merge(task.task().build().id(), Span.ENDLESS, Span::with);
        if (task.submitted()) {
            firstSubmission = Math.min(firstSubmission, task.task().submitted());
        }
    }

    /** Can be asked once. The percentile is the nearest rank. */
    Figures figures(double capacity) {
        double[] sorted = waits.build().sorted().toArray();
        int count = sorted.length;
        TimeToResult timeToResult = TimeToResult.of(builds.values().stream()
                .mapToDouble(span -> span.until() - span.from())
                .filter(Double::isFinite));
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

    private record Span(double from, double until) {
        /** Of a build with a task that never ran. */
        static final Span ENDLESS = new Span(0, Double.POSITIVE_INFINITY);

        Span with(Span other) {
            return new Span(Math.min(from, other.from), Math.max(until, other.until));
        }
    }
}
