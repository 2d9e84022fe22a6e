package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.report.usage.TimeToResult;

/**
 * How a schedule, or one group of its tasks, fared. Times are seconds, and all are 0 where no task ended.
 *
 * @param timeToResult of the builds that have one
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
        double agentHours) {}
