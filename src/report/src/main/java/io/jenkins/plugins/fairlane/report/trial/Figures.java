package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.status.TimeToResult;

/**
 * How a schedule, or one group of its tasks, fared. Times are seconds, and all are 0 where no task ended.
 *
 * @param timeToResult of the builds whose tasks all ran
 * @param tasks how many ran to their end
 * @param makespan from the group's first submission to its last end
 * @param compaction the share of the whole farm's capacity that the group put to good use in that time
 * @param lostToPreemption the time that preempted runs had been running
 * @param agentHours how long clouds' agents existed, with their start-up
 */
public record Figures(
        TimeToResult timeToResult,
        int tasks,
        int unstarted,
        double meanWait,
        double p95Wait,
        double maxWait,
        double meanBoundedSlowdown,
        double makespan,
        double compaction,
        int overtakes,
        int preemptions,
        double lostToPreemption,
        double agentHours) {

    public static Figures of(Schedule schedule) {
        Tally tally = new Tally(schedule);
        schedule.runs().forEach(tally::add);
        schedule.unstarted().forEach(tally::add);
        return tally.figures(Capacity.of(schedule));
    }
}
