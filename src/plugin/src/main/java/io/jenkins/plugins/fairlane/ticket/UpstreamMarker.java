package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.model.AbstractProject;
import hudson.model.Action;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.Hook;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Marks builds that are queued by one which will or may wait for them. */
@Extension
@Restricted(NoExternalUse.class)
public final class UpstreamMarker extends Queue.QueueDecisionHandler {
    @Override
    public boolean shouldSchedule(Queue.Task task, List<Action> actions) {
        Hook.SUBMISSION.run(() -> {
            Upstream upstream = StepWatcher.get().takeUpstream(actions);
            upstream = upstream == null ? ofCurrentBuild(task) : upstream;
            // Plugins that repeat a build may copy its actions.
            actions.removeIf(Upstream.class::isInstance);
            if (upstream != null && TicketOffice.isOpen()) {
                actions.add(upstream);
            }
        });
        return true;
    }

    /** Nothing says beforehand whether a freestyle build step will wait. A matrix build does, for its configurations. */
    private static @Nullable Upstream ofCurrentBuild(Queue.Task task) {
        Run<?, ?> build = Triggers.currentBuild();
        if (build == null) {
            return null;
        }
        if (build.getAction(Ticket.class) != null) {
            return Upstream.BUILD_STEP;
        }
        return task instanceof AbstractProject<?, ?> child
                        && child != build.getParent()
                        && child.getRootProject() == build.getParent()
                ? StepWatcher.upstreamOf(build)
                : null;
    }
}
