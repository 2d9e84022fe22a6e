package io.jenkins.plugins.fairlane.status;

import hudson.Extension;
import hudson.model.AbstractProject;
import hudson.model.InvisibleAction;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import java.util.Collection;
import jenkins.model.TransientActionFactory;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tells on a job's page of its latest request that timed out, since there is no build whose log could. */
@Restricted(NoExternalUse.class)
public final class TimeoutNotice extends InvisibleAction {
    private static final double SHOWN_SECONDS = 24 * 3600;

    private final Event event;

    private TimeoutNotice(Event event) {
        this.event = event;
    }

    public String text() {
        return "Fairlane took a build out of the queue "
                + TimeSpans.rough(SchedulerClock.get().now() - event.time()) + " ago: it " + event.detail() + ".";
    }

    @Extension
    @SuppressWarnings("rawtypes") // a class literal has no type arguments
    public static final class Factory extends TransientActionFactory<AbstractProject> {
        @Override
        public Class<AbstractProject> type() {
            return AbstractProject.class;
        }

        @Override
        public Class<TimeoutNotice> actionType() {
            return TimeoutNotice.class;
        }

        @Override
        public Collection<TimeoutNotice> createFor(AbstractProject job) {
            return EventLog.get().latest(Event.Kind.TIMEOUT).stream()
                    .filter(event -> event.task().job().equals(job.getFullName())
                            && SchedulerClock.get().now() - event.time() < SHOWN_SECONDS)
                    .limit(1)
                    .map(TimeoutNotice::new)
                    .toList();
        }
    }
}
