package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.report.usage.TimeStatistics;
import io.jenkins.plugins.fairlane.report.usage.TimeToResult;
import java.util.HashMap;
import java.util.Map;

/**
 * How a schedule, or one group of its tasks, fared. Times are seconds, and all are 0 where no task ended.
 *
 * @param timeToResult of the builds that have one
 * @param waits of the tasks that ran to their end
 * @param makespan from the group's first submission to its last end
 * @param compaction the share of the whole farm's capacity that the group put to good use in that time
 * @param lostToPreemption the time that preempted runs had been running
 * @param agentHours how long clouds' agents existed, with their start-up
 */
public record Figures(
        TimeStatistics timeToResult,
        TimeStatistics waits,
        int unstarted,
        double meanBoundedSlowdown,
        double makespan,
        double compaction,
        int overtakes,
        int preemptions,
        double lostToPreemption,
        double agentHours) {
    /** A task shorter than this counts as this long, or a few instant ones would drown the mean slowdown. */
    private static final double SLOWDOWN_BOUND_SECONDS = 10;

    static Figures of(Schedule schedule, double capacity) {
        Map<String, TimeToResult> builds = new HashMap<>();
        double firstSubmission = Double.POSITIVE_INFINITY;
        double slowdowns = 0;
        double used = 0;
        double lost = 0;
        double agentSeconds = 0;
        for (Run run : schedule.runs()) {
            Task task = run.task();
            Host host = schedule.hostAt(run.agent(), run.start());
            Cloud cloud = host.cloud();
            firstSubmission = Math.min(firstSubmission, task.submitted());
            agentSeconds += cloud == null ? 0 : cloud.startSeconds() + run.seconds();
            lost += run.outcome() == Outcome.PREEMPTED ? run.seconds() : 0;
            if (run.outcome() == Outcome.DONE) {
                used += run.seconds() * (host.maxLoad() == Policy.UNLIMITED ? 1 : task.load());
            }
            if (!run.outcome().runsAgain()) {
                builds.merge(
                        task.build().id(),
                        new TimeToResult(task.submitted(), run.end(), run.outcome()),
                        TimeToResult::plus);
                slowdowns +=
                        Math.max(1, (run.waited() + run.seconds()) / Math.max(run.seconds(), SLOWDOWN_BOUND_SECONDS));
            }
        }
        for (Schedule.Unstarted left : schedule.unstarted()) {
            builds.put(left.task().build().id(), TimeToResult.ENDLESS);
            firstSubmission =
                    left.submitted() ? Math.min(firstSubmission, left.task().submitted()) : firstSubmission;
        }
        TimeStatistics waits = TimeStatistics.of(schedule.lastRuns().mapToDouble(Run::waited));
        double makespan = waits.count() == 0 ? 0 : schedule.end() - firstSubmission;
        return new Figures(
                TimeStatistics.of(builds.values().stream().flatMapToDouble(build -> build.seconds().stream())),
                waits,
                schedule.unstarted().size(),
                slowdowns / Math.max(1, waits.count()),
                makespan,
                used == 0 ? 0 : used / (capacity * makespan),
                (int) schedule.runs().stream().filter(run -> run.overtook() > 0).count(),
                (int) schedule.runs().stream()
                        .filter(run -> run.outcome() == Outcome.PREEMPTED)
                        .count(),
                lost,
                agentSeconds / 3600);
    }

    /** How many ran to their end. */
    public int tasks() {
        return waits.count();
    }

    /** The sum of their waits. */
    double waiting() {
        return waits.mean() * waits.count();
    }
}
