package io.jenkins.plugins.fairlane.recording;

import hudson.model.Job;
import io.jenkins.plugins.fairlane.report.usage.Gap;
import io.jenkins.plugins.fairlane.report.usage.JobName;
import java.time.LocalDate;
import jenkins.scm.api.SCMHead;
import jenkins.scm.api.mixin.ChangeRequestSCMHead;

/** Tells from the numbers that a job's builds skip, newest first, when it had builds that can no longer be read. */
final class MissingBuilds {
    private final Job<?, ?> job;
    private final double until;
    private final GapFile gaps;

    /** When the last build that was found began. */
    private double newer = Double.POSITIVE_INFINITY;

    /** The number that comes next if none is missing; -1 before the first. */
    private int expected = -1;

    /** @param until builds from then on are known already, in seconds since 1970 */
    MissingBuilds(Job<?, ?> job, double until, GapFile gaps) {
        this.job = job;
        this.until = until;
        this.gaps = gaps;
    }

    /** For one that was read before a restart, or has just begun. */
    void passed(int number) {
        expected = number - 1;
    }

    void unreadable(int number) {
        expected = Math.max(expected, number);
    }

    void found(int number, double began) {
        if (number < expected && began < until) {
            note(job.getFullName(), Days.dayOf(began));
        }
        newer = began;
        expected = number - 1;
    }

    /** @param oldest whether the job has no older build than those that were looked at */
    void ended(boolean oldest) {
        if (oldest && (expected < 0 ? job.getNextBuildNumber() - 1 : expected) > 0) {
            note(job.getFullName(), LocalDate.MIN);
        }
        // Jenkins deletes a pull request's job when it is closed, and leaves no trace of it.
        if (SCMHead.HeadByItem.findHead(job) instanceof ChangeRequestSCMHead) {
            newer = until;
            note(job.getParent().getFullName() + "/*", LocalDate.MIN);
        }
    }

    private void note(String name, LocalDate from) {
        gaps.add(new Gap(Gap.Cause.DISCARDED, from, Days.dayOf(Math.min(newer, until)), JobName.of(name)));
    }
}
