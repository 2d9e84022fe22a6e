package io.jenkins.plugins.fairlane.scan;

import hudson.model.Job;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.ticket.Progress;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The queue items of one pass that nothing but Fairlane keeps from running, sorted by what is to be done with them.
 * A queue mostly keeps its order, so each item is first looked for where the scan before had it.
 */
@Restricted(NoExternalUse.class)
public final class QueueScan {
    private final List<Entry> waiting;
    private final int visible;
    private final Map<String, Queue.Item> labels;
    private final Set<String> leftToStock = new HashSet<>();
    private final List<Entry> resumed = new ArrayList<>();
    private final List<Queue.Item> unknown = new ArrayList<>();
    private final List<Queue.Item> leftOver = new ArrayList<>();
    private boolean unchanged;

    public QueueScan(
            List<Queue.BuildableItem> buildable, List<Queue.Item> parked, @Nullable QueueScan earlier, double now) {
        List<Entry> before = earlier == null ? List.of() : earlier.waiting;
        int visibleBefore = earlier == null ? 0 : earlier.visible;
        waiting = new ArrayList<>(buildable.size() + parked.size());
        unchanged = earlier != null && earlier.size() == before.size();
        takeAll(buildable, before.subList(0, visibleBefore), now);
        visible = waiting.size();
        takeAll(parked, before.subList(visibleBefore, before.size()), now);
        unchanged = unchanged && size() == waiting.size() && waiting.size() == before.size();
        if (unchanged) {
            labels = earlier.labels;
        } else {
            labels = new HashMap<>();
            waiting.forEach(entry -> labels.putIfAbsent(entry.label, entry.item));
        }
    }

    /** Those that the engine plans. */
    public List<Entry> waiting() {
        return waiting;
    }

    /** The labels that those wait for, each with one of its items. */
    public Map<String, Queue.Item> labels() {
        return labels;
    }

    /** The labels of the items that are not planned. */
    public Set<String> leftToStock() {
        return leftToStock;
    }

    /** Blocks that claim their executor back. They are never held, but their load counts. */
    public List<Entry> resumed() {
        return resumed;
    }

    /** Blocks whose options are still being read after a restart. */
    public List<Queue.Item> unknown() {
        return unknown;
    }

    /** Items of blocks that had started before a crash. Pipeline removes each when its block or its build ends. */
    public List<Queue.Item> leftOver() {
        return leftOver;
    }

    /** Whether all of them are planned, and none is parked. */
    public boolean allVisible() {
        return visible == size();
    }

    public int size() {
        return waiting.size() + unknown.size() + leftOver.size();
    }

    /** Whether it has the same tasks as the scan before, the same ones parked, and nothing out of the ordinary. */
    public boolean unchanged() {
        return unchanged;
    }

    private void takeAll(List<? extends Queue.Item> items, List<Entry> before, double now) {
        int next = 0;
        for (Queue.Item item : items) {
            try {
                if (TicketOffice.needsExecutor(item)) {
                    int at = next;
                    while (at < before.size() && before.get(at).itemId() != item.getId()) {
                        at++;
                    }
                    // What follows an item that is new, or left to stock Jenkins, is not searched for again.
                    next = at + 1;
                    take(item, at < before.size() ? before.get(at) : null, now);
                } else {
                    leaveToStock(item);
                }
            } catch (RuntimeException failure) {
                // One item that cannot be read stays unplanned, and does not spoil the pass for the others.
                Problems.get().failed(Hook.SUBMISSION, failure);
            }
        }
    }

    private void take(Queue.Item item, @Nullable Entry known, double now) {
        Ticket ticket =
                known != null && known.isCurrent() && known.isFor(item) ? known.ticket() : TicketOffice.ticketOf(item);
        if (item.task instanceof Job<?, ?>) {
            // A job's label can be edited while it waits.
            ticket.update(state -> state.relabel(item.getAssignedLabel()));
        }
        if (known != null && known.ticket() == ticket && known.isCurrent()) {
            waiting.add(known.item() == item ? known : new Entry(item, ticket));
        } else if (Blocks.isResumed(item.task)) {
            resumed.add(new Entry(item, ticket));
        } else if (ticket.progress().link() == Progress.Link.RECOVERING) {
            unknown.add(item);
        } else if (ticket.progress().link() == Progress.Link.LEFT_OVER) {
            leftOver.add(item);
        } else if (ticket.state().spansAgents()) {
            leaveToStock(item);
        } else {
            ticket.update(state -> state.submit(now));
            waiting.add(new Entry(item, ticket));
            unchanged = false;
        }
    }

    private void leaveToStock(Queue.Item item) {
        leftToStock.add(new TaskLabel(item.getAssignedLabel()).expression());
    }

    /** Copies what every pass asks of the item, which spares a long queue further trips to memory. */
    public static final class Entry {
        private final Queue.Item item;
        private final Ticket ticket;
        private final long itemId;
        private final boolean parked;
        private final TaskState state;
        private final String label;
        private final Progress progress;
        private @Nullable Fleet fleet;
        private @Nullable Task task;

        private Entry(Queue.Item item, Ticket ticket) {
            this.item = item;
            this.ticket = ticket;
            this.itemId = item.getId();
            this.parked = !(item instanceof Queue.BuildableItem);
            this.state = ticket.state();
            this.label = state.label();
            this.progress = ticket.progress();
        }

        public Queue.Item item() {
            return item;
        }

        public Ticket ticket() {
            return ticket;
        }

        String id() {
            return state.origin().id();
        }

        public long itemId() {
            return itemId;
        }

        public boolean parked() {
            return parked;
        }

        Task task(Fleet current) {
            if (task == null || fleet != current) {
                task = ticket.task(current);
                fleet = current;
            }
            return task;
        }

        /** Reloading the configuration reads the queue back from disk, with the same ids and new tickets. */
        private boolean isFor(Queue.Item queued) {
            return queued == item || Ticket.of(queued) == ticket;
        }

        private boolean isCurrent() {
            return ticket.state() == state && ticket.progress() == progress;
        }
    }
}
