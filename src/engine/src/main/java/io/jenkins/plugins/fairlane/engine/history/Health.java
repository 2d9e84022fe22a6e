package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells a broken agent, which fails whatever it gets at once, from broken jobs. Siblings count as one job.
 *
 * @param failedJobs sorted
 * @param lastTried when it last took or failed a task. A broken agent's rest runs from then
 */
public record Health(List<String> failedJobs, double lastTried) {
    private static final int DIFFERENT_JOBS = 3;
    private static final double QUICK_SECONDS = 10;

    /** Whether enough different jobs have failed quickly in a row, and none has succeeded since. */
    public boolean broken() {
        return failedJobs.size() >= DIFFERENT_JOBS;
    }

    Health triedAt(double now) {
        return new Health(failedJobs, now);
    }

    Health cleared() {
        return new Health(List.of(), lastTried);
    }

    Health after(String job, Outcome outcome, double seconds, double now, Branches branches) {
        if (outcome == Outcome.FAILED && seconds <= QUICK_SECONDS) {
            List<String> all =
                    Stream.concat(failedJobs.stream(), Stream.of(job)).toList();
            return broken() ? triedAt(now) : new Health(branches.oneForEachProject(all), now);
        }
        return outcome == Outcome.DONE || outcome.failed() && !broken() ? cleared() : this;
    }
}
