package io.jenkins.plugins.fairlane.dispatch;

import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.engine.pass.Gatekeeper;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.fleet.FleetReader;
import io.jenkins.plugins.fairlane.scan.QueueScan;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The checks that core makes before it offers an executor, authorization among them. As there, a throw refuses. */
@Restricted(NoExternalUse.class)
public final class JenkinsGatekeeper implements Gatekeeper {
    private final FleetReader fleet;
    private final QueueScan queued;

    /** By task id. It serves one pass, and reads each task's limits once. */
    private final Map<String, ForeignLimits> limits = new HashMap<>();

    public JenkinsGatekeeper(FleetReader fleet, QueueScan queued) {
        this.fleet = fleet;
        this.queued = queued;
    }

    @Override
    public List<Task> rivalsOf(Task task, List<Task> waiting) {
        ForeignLimits own = limitsOf(task);
        return own.isEmpty()
                ? List.of()
                : waiting.stream()
                        .filter(other ->
                                !other.id().equals(task.id()) && own.isRivalledBy(limitsOf(other), other.job()))
                        .toList();
    }

    @Override
    public boolean accepts(Task task, String agent) {
        Node node = fleet.node(agent);
        QueueScan.Entry entry = queued.entry(task.id());
        if (node == null) {
            return false;
        }
        try {
            CauseOfBlockage refusal = refusalOn(node, asBuildable(entry.item()));
            keep(refusal, node, entry.ticket());
            return refusal == null;
        } catch (RuntimeException | LinkageError failure) {
            entry.ticket().refused(null);
            return false;
        }
    }

    private ForeignLimits limitsOf(Task task) {
        QueueScan.Entry entry = queued.entry(task.id());
        return limits.computeIfAbsent(
                task.id(),
                id -> ForeignLimits.of(entry.item().task, entry.ticket().state().origin()));
    }

    /** A busy agent is asked only for the sake of a preemption, and Jenkins would never hear its answer. */
    private static void keep(@Nullable CauseOfBlockage cause, Node node, Ticket ticket) {
        Ticket.Refusal refusal = cause == null ? null : new Ticket.Refusal(node.getNodeName(), cause);
        Ticket.Refusal earlier = ticket.refusal();
        if (refusal != null && refusal.isShownByJenkins()) {
            ticket.refused(refusal);
        } else if (earlier != null && earlier.agent().equals(node.getNodeName())) {
            ticket.refused(null);
        }
    }

    private static @Nullable CauseOfBlockage refusalOn(Node node, Queue.BuildableItem item) {
        CauseOfBlockage refusal = node.canTake(item);
        for (QueueTaskDispatcher dispatcher : QueueTaskDispatcher.all()) {
            if (refusal == null && !(dispatcher instanceof Exempt)) {
                refusal = dispatcher.canTake(node, item);
            }
        }
        return refusal;
    }

    private static Queue.BuildableItem asBuildable(Queue.Item item) {
        if (item instanceof Queue.BuildableItem buildable) {
            return buildable;
        }
        return item instanceof Queue.WaitingItem waiting
                ? new Queue.BuildableItem(waiting)
                : new Queue.BuildableItem((Queue.NotWaitingItem) item);
    }

    /** A dispatcher that answers from the plan, and so is not asked while that is made. */
    public interface Exempt {}
}
