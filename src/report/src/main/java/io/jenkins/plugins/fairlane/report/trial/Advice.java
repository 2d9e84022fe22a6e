package io.jenkins.plugins.fairlane.report.trial;

/**
 * One change to the farm or its jobs, replayed.
 *
 * @param scheduler the name of the one that it was replayed under
 * @param evidence why it was tried
 * @param sameBuilds false where a job gives its executor back, since its own pause then drops out of its time to result
 * @param extraCost for the report's period; not a number if it has no price
 */
public record Advice(
        String scheduler,
        String change,
        String evidence,
        boolean sameBuilds,
        Figures before,
        Figures after,
        double extraCost) {
    /** Whether either side of the comparison is. */
    public boolean incomplete() {
        return before.incomplete() || after.incomplete();
    }

    /** Over all tasks, in seconds. Below 0 if they wait longer. */
    public double waitingSaved() {
        return before.waiting() - after.waiting();
    }
}
