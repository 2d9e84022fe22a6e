package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.model.Action;
import hudson.model.Executor;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.Hook;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Marks builds that are queued by one which will wait for them. */
@Extension
@Restricted(NoExternalUse.class)
public final class UpstreamMarker extends Queue.QueueDecisionHandler {
    @Override
    public boolean shouldSchedule(Queue.Task task, List<Action> actions) {
        Hook.SUBMISSION.run(() -> {
            Upstream upstream = StepWatcher.get().takeUpstream(actions);
            upstream = upstream == null ? ofCurrentBuildStep() : upstream;
            // Plugins that repeat a build may copy its actions.
            actions.removeIf(Upstream.class::isInstance);
            if (upstream != null && TicketOffice.isOpen()) {
                actions.add(upstream);
            }
        });
        return true;
    }

    /**
     * A freestyle build step that queues a build may well wait for it, and nothing says whether it does. Assuming so
     * keeps a cap from deadlocking the two; the priority is not inherited on a mere assumption.
     */
    private static @Nullable Upstream ofCurrentBuildStep() {
        if (Thread.currentThread() instanceof Executor executor
                && executor.getCurrentExecutable() instanceof Run<?, ?> run
                && run.isBuilding()) {
            Ticket ticket = run.getAction(Ticket.class);
            return ticket == null ? null : new Upstream(ticket.id(), null, false);
        }
        return null;
    }
}
