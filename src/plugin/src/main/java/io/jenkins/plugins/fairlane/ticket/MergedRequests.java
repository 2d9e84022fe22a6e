package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.model.AbstractProject;
import hudson.model.Action;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Shows the rules the causes that Jenkins merges into a queued build, of which no listener hears. A Pipeline's blocks
 * read theirs from the build.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class MergedRequests extends Queue.QueueDecisionHandler {
    @Override
    public boolean shouldSchedule(Queue.Task task, List<Action> actions) {
        Hook.SUBMISSION.run(() -> {
            if (task instanceof AbstractProject<?, ?> job && job.isInQueue() && TicketOffice.isOpen()) {
                // This thread holds the queue lock until it has merged them.
                StateWriter.postAndPass(() -> Queue.getInstance().getItems(task).forEach(MergedRequests::readAgain));
            }
        });
        return true;
    }

    private static void readAgain(Queue.Item item) {
        Ticket ticket = Ticket.of(item);
        if (ticket != null) {
            BuildFacts facts = Origin.ofItem(item).request(null).build();
            ticket.update(state -> state.withFacts(facts));
        }
    }
}
