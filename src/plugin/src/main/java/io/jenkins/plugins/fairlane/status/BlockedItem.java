package io.jenkins.plugins.fairlane.status;

import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A queue item that Jenkins or another plugin holds back, so that it has no place in the plan. */
@Restricted(NoExternalUse.class)
public record BlockedItem(long id, Task task, double waitingSince, CauseOfBlockage cause) implements WaitingItem {
    /** Jenkins' list of items needs no lock. */
    static List<BlockedItem> in(PassReport report) {
        Policy policy = report.snapshot().policy();
        List<BlockedItem> blocked = new ArrayList<>();
        for (Queue.Item item : Jenkins.get().getQueue().getItems()) {
            Ticket ticket = Ticket.of(item);
            // A parked item is blocked too, but has its place in the plan.
            if (item instanceof Queue.BlockedItem
                    && item.task.getOwnerTask() instanceof Job<?, ?>
                    && (ticket == null || report.tickets().get(ticket.id()) == null)) {
                CauseOfBlockage cause = item.getCauseOfBlockage();
                TaskState state = TaskState.blocked(item);
                if (cause != null && state.assignment() == null) {
                    blocked.add(new BlockedItem(
                            item.getId(), state.toTask(policy, policy.topLevel()), state.waitingSince(), cause));
                }
            }
        }
        blocked.sort(Comparator.comparingLong(BlockedItem::id));
        return blocked;
    }

    /** In the words of whoever blocks it, which may depend on who asks. */
    @Override
    public String sentence() {
        return cause.getShortDescription();
    }

    @Override
    public String place() {
        return "Blocked: it has no place or expected start until it is released.";
    }
}
