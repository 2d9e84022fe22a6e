package io.jenkins.plugins.fairlane.notice;

import hudson.Extension;
import hudson.model.InvisibleAction;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import jenkins.model.TransientActionFactory;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** On a job's or a running build's page: its waiting tasks, and when the build should end. Jenkins asks for actions often, so it works only when shown. */
@Restricted(NoExternalUse.class)
public final class WaitAction extends InvisibleAction {
    private static final int MOST_SHOWN = 5;

    private final QueueStatus status;
    private final Job<?, ?> job;
    private final @Nullable Run<?, ?> build;

    private WaitAction(QueueStatus status, Job<?, ?> job, @Nullable Run<?, ?> build) {
        this.status = status;
        this.job = job;
        this.build = build;
    }

    /** One more than are shown, if there are more. */
    public List<WaitNotice> waits() {
        return WaitNotice.ofJob(
                        status,
                        job.getFullName(),
                        task -> build == null || task.build().id().equals(build.getExternalizableId()))
                .limit(MOST_SHOWN + 1)
                .toList();
    }

    public int mostShown() {
        return MOST_SHOWN;
    }

    /** Null for a job. What a Pipeline has yet to ask for is known only from how long its earlier builds took. */
    public @Nullable String end() {
        if (build == null) {
            return null;
        }
        Ticket whole = build.getAction(Ticket.class);
        Double tasks = status.expectedEnds()
                .get(
                        whole == null
                                ? build.getExternalizableId()
                                : whole.state().origin().build().id());
        double usual = whole == null && build.getEstimatedDuration() > 0
                ? SchedulerClock.get().timeOfStamp(build.getStartTimeInMillis()) + build.getEstimatedDuration() / 1000.0
                : 0;
        double end = Math.max(usual, Objects.requireNonNullElse(tasks, 0.0));
        double left = end - SchedulerClock.get().now();
        if (Double.isInfinite(end) || tasks == null && left < 0) {
            return "It is not known when this build will end.";
        }
        return (whole == null && usual == 0 ? "Its present blocks are expected" : "Expected") + " to end in about "
                + TimeSpans.rough(left) + ", at " + TimeSpans.clock(end) + ".";
    }

    /** @param <T> a job or a build */
    private abstract static class Factory<T> extends TransientActionFactory<T> {
        @Override
        public Class<WaitAction> actionType() {
            return WaitAction.class;
        }
    }

    @Extension
    @SuppressWarnings("rawtypes") // a class literal has no type arguments
    public static final class OfJobs extends Factory<Job> {
        @Override
        public Class<Job> type() {
            return Job.class;
        }

        @Override
        public Collection<WaitAction> createFor(Job job) {
            return WaitNotice.enforcedStatus()
                    .filter(status -> !status.placesOf(job.getFullName()).isEmpty()
                            || !status.blockedOf(job.getFullName()).isEmpty())
                    .map(status -> new WaitAction(status, job, null))
                    .stream()
                    .toList();
        }
    }

    @Extension
    @SuppressWarnings("rawtypes") // a class literal has no type arguments
    public static final class OfBuilds extends Factory<Run> {
        @Override
        public Class<Run> type() {
            return Run.class;
        }

        @Override
        public Collection<WaitAction> createFor(Run build) {
            return WaitNotice.enforcedStatus()
                    .filter(any -> build.isBuilding())
                    .map(status -> new WaitAction(status, build.getParent(), build))
                    .stream()
                    .toList();
        }
    }
}
