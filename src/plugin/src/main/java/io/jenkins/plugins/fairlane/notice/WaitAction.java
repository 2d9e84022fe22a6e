package io.jenkins.plugins.fairlane.notice;

import hudson.Extension;
import hudson.model.AbstractProject;
import hudson.model.Actionable;
import hudson.model.InvisibleAction;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.ActionFactory;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.status.EventLog;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import io.jenkins.plugins.fairlane.status.WaitingItem;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** On a job's or a running build's page: its waiting tasks, a timeout, and when the build should end. Jenkins asks for actions often, so it works only when shown. */
@Restricted(NoExternalUse.class)
public final class WaitAction extends InvisibleAction {
    private static final int MOST_SHOWN = 5;
    private static final double TIMEOUT_SHOWN_SECONDS = 24 * 3600;

    private final Optional<QueueStatus> status = StatusUpdater.get().enforced();
    private final Job<?, ?> job;
    private final @Nullable Run<?, ?> build;

    private WaitAction(Job<?, ?> job, @Nullable Run<?, ?> build) {

        this.job = job;
        this.build = build;
    }

    /** One more than are shown, if there are more. */
    public List<WaitingItem> waits() {
        String name = job.getFullName();
        return status.stream()
                .flatMap(QueueStatus::waitingUnderFairlane)
                .filter(item -> item.task().job().equals(name))
                .filter(item -> build == null || item.task().build().id().equals(build.getExternalizableId()))
                .limit(MOST_SHOWN + 1)
                .toList();
    }

    public int mostShown() {
        return MOST_SHOWN;
    }

    /** Of a job's latest request that timed out, where there is no build whose log could tell; else null. */
    public @Nullable String timeout() {
        double now = SchedulerClock.get().now();
        return EventLog.get().latest(EventLog.Kind.TIMEOUT).stream()
                .filter(event -> job instanceof AbstractProject<?, ?>
                        && event.task().job().equals(job.getFullName())
                        && now - event.time() < TIMEOUT_SHOWN_SECONDS)
                .findFirst()
                .map(event -> "Fairlane took a build out of the queue " + TimeSpans.rough(now - event.time())
                        + " ago: it " + event.detail() + ".")
                .orElse(null);
    }

    /** Null for a job. What a Pipeline has yet to ask for is known only from how long its earlier builds took. */
    public @Nullable String end() {
        if (build == null) {
            return null;
        }
        Ticket whole = build.getAction(Ticket.class);
        String id = whole == null
                ? build.getExternalizableId()
                : whole.state().origin().build().id();
        Double tasks = status.orElseThrow().expectedEnds().get(id);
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

    @Extension
    public static final class Factory extends ActionFactory<Actionable, WaitAction> {
        public Factory() {
            super(Actionable.class, WaitAction.class);
        }

        @Override
        public Collection<WaitAction> createFor(Actionable target) {
            if (target instanceof Job<?, ?> job) {
                WaitAction action = new WaitAction(job, null);
                return action.waits().isEmpty() && action.timeout() == null ? List.of() : List.of(action);
            }
            if (target instanceof Run<?, ?> build && build.isBuilding()) {
                WaitAction action = new WaitAction(build.getParent(), build);
                return action.status.isEmpty() ? List.of() : List.of(action);
            }
            return List.of();
        }
    }
}
