package io.jenkins.plugins.fairlane.scan;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The tickets of one pass's tasks. Whoever first asks for one indexes them, which is seldom the pass itself. */
@Restricted(NoExternalUse.class)
public final class Tickets {
    private final List<QueueScan.Entry> waiting;
    private final List<ExecutorScan.Occupied> running;
    private volatile @Nullable Map<String, Ticket> byTask;

    public Tickets(QueueScan queued, ExecutorScan executors) {
        this.waiting = queued.waiting();
        this.running = executors.occupied();
    }

    /** @param task one that waits or runs in this pass */
    public Ticket of(Task task) {
        return Objects.requireNonNull(get(task.id()));
    }

    public @Nullable Ticket get(String task) {
        Map<String, Ticket> index = byTask;
        if (index == null) {
            // By the ids that the pass saw, since a block that is recovered gets another.
            index = new HashMap<>(2 * (waiting.size() + running.size()));
            for (ExecutorScan.Occupied held : running) {
                index.put(held.state().origin().id(), held.ticket());
            }
            for (QueueScan.Entry entry : waiting) {
                index.put(entry.id(), entry.ticket());
            }
            index = Map.copyOf(index);
            byTask = index;
        }
        return index.get(task);
    }
}
