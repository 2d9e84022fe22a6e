package io.jenkins.plugins.fairlane.queue;

import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.engine.pass.Gatekeeper;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.limits.ForeignLimits;
import io.jenkins.plugins.fairlane.limits.Rivals;
import java.util.List;

/** The checks that core makes before it offers an executor, authorization among them. As there, a throw refuses. */
record JenkinsGatekeeper(FleetReader fleet, WaitingTasks queued, Rivals rivals) implements Gatekeeper {
    JenkinsGatekeeper(FleetReader fleet, WaitingTasks queued) {
        this(fleet, queued, new Rivals(task -> {
            QueueScan.Entry entry = queued.entry(task);
            return ForeignLimits.of(entry.item().task, entry.ticket().state().origin());
        }));
    }

    @Override
    public List<Task> rivalsOf(Task task, List<Task> waiting) {
        return rivals.of(task, waiting);
    }

    @Override
    public boolean accepts(Task task, String agent) {
        Node node = fleet.node(agent);
        Queue.BuildableItem item = asBuildable(queued.entry(task).item());
        try {
            if (node == null || node.canTake(item) != null) {
                return false;
            }
            for (QueueTaskDispatcher dispatcher : QueueTaskDispatcher.all()) {
                if (!(dispatcher instanceof PlanDispatcher) && dispatcher.canTake(node, item) != null) {
                    return false;
                }
            }
            return true;
        } catch (RuntimeException | LinkageError failure) {
            return false;
        }
    }

    private static Queue.BuildableItem asBuildable(Queue.Item item) {
        if (item instanceof Queue.BuildableItem buildable) {
            return buildable;
        }
        return item instanceof Queue.WaitingItem waiting
                ? new Queue.BuildableItem(waiting)
                : new Queue.BuildableItem((Queue.NotWaitingItem) item);
    }
}
