package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.Util;
import hudson.model.AbstractProject;
import hudson.model.Action;
import hudson.model.Item;
import hudson.model.Queue;
import hudson.model.listeners.ItemListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Reads what a job's queued builds ask for again, when its form has been saved or Jenkins has merged another request
 * into one, of which no listener hears. A Pipeline's blocks keep what they began with.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class ChangedRequests extends Queue.QueueDecisionHandler {
    @Override
    public boolean shouldSchedule(Queue.Task task, List<Action> actions) {
        Hook.SUBMISSION.run(() -> {
            if (task instanceof AbstractProject<?, ?> job && job.isInQueue() && TicketOffice.isOpen()) {
                List<Queue.QueueAction> distinguishing = Util.filter(actions, Queue.QueueAction.class);
                Set<Long> alike = Queue.getInstance().getItems(task).stream()
                        .filter(item -> distinguishing.stream()
                                .noneMatch(action -> action.shouldSchedule(new ArrayList<>(item.getAllActions()))))
                        .map(Queue.Item::getId)
                        .collect(Collectors.toSet());
                // This thread holds the queue lock until it has merged them.
                StateWriter.postAndPass(() -> Queue.getInstance().getItems(task).stream()
                        .filter(item -> alike.contains(item.getId()))
                        .forEach(ChangedRequests::readAgain));
            }
        });
        return true;
    }

    private static void readAgain(Queue.Item item) {
        Ticket ticket = Ticket.of(item);
        if (ticket != null) {
            TaskRequest request = Origin.ofItem(item).request(null);
            ticket.update(state -> state.from(state.origin().asking(request), state.upstream()));
        }
    }

    @Extension
    public static final class OfForms extends ItemListener {
        @Override
        public void onUpdated(Item item) {
            if (item instanceof AbstractProject<?, ?> job && TicketOffice.isOpen()) {
                StateWriter.postAndPass(() -> Stream.of(Queue.getInstance().getItems())
                        .filter(queued ->
                                queued.task instanceof AbstractProject<?, ?> own && own.getRootProject() == job)
                        .forEach(ChangedRequests::readAgain));
            }
        }
    }
}
