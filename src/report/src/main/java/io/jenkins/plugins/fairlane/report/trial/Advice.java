package io.jenkins.plugins.fairlane.report.trial;

import org.jspecify.annotations.Nullable;

/**
 * One change to the farm or its jobs, replayed.
 *
 * @param scheduler the name of the one that it was replayed under
 * @param evidence why it was tried
 * @param sameBuilds false where a job gives its executor back, since its own pause then drops out of its time to result
 * @param extraCost for the report's period; not a number if it has no price
 * @param replayed false if it cannot change the schedule, so that after is before
 * @param freed null unless it lowers pods' requests
 */
public record Advice(
        String scheduler,
        String change,
        String evidence,
        boolean sameBuilds,
        Figures before,
        Figures after,
        double extraCost,
        boolean replayed,
        @Nullable Freed freed) {

    /** Lower requests leave the builds as they are. */
    Advice freeing(Freed amounts) {
        return new Advice(scheduler, change, evidence, true, before, after, extraCost, replayed, amounts);
    }
    /** Whether either side of the comparison is. */
    public boolean incomplete() {
        return before.incomplete() || after.incomplete();
    }

    /** Over all tasks, in seconds. Below 0 if they wait longer. */
    public double waitingSaved() {
        return before.waiting() - after.waiting();
    }

    /** What pods no longer request, over the report's period. */
    public record Freed(double cpuHours, double gbHours) {}
}
