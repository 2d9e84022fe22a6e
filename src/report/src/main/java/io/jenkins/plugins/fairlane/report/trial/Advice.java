package io.jenkins.plugins.fairlane.report.trial;

/**
 * One change to the farm or its jobs, replayed.
 *
 * @param scheduler the name of the one that it was replayed under
 * @param evidence why it was tried
 */
public record Advice(Kind kind, String scheduler, String change, String evidence, Figures before, Figures after) {
    /** Over all tasks, in seconds. Below 0 if they wait longer. */
    public double waitingSaved() {
        return before.meanWait() * before.tasks() - after.meanWait() * after.tasks();
    }

    /** What it is about. */
    public enum Kind {
        BOTTLENECK,
        IDLE_AGENTS,
        WAITING_JOB
    }
}
