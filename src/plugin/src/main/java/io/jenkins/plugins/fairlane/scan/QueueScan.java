package io.jenkins.plugins.fairlane.scan;

import hudson.model.Job;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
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
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The queue items that nothing but Fairlane keeps from running, sorted by what is to be done with them. It lasts from
 * pass to pass, and does more than look at an item only if that has come, gone or changed. For the writer.
 */
@Restricted(NoExternalUse.class)
public final class QueueScan {

    /** Other plugins may ask the dispatchers on any thread. */
    private final Map<Long, Entry> byItem = new ConcurrentHashMap<>();

    private final Map<String, Entry> byTask = new HashMap<>();

    private final List<Entry> came = new ArrayList<>();
    private final List<Entry> gone = new ArrayList<>();
    private final List<Entry> resumed = new ArrayList<>();
    private final Map<Queue.Item, Progress.Link> unready = new HashMap<>();
    private List<Entry> waiting = List.of();
    private Map<String, TaskLabel> labels = Map.of();
    private Set<String> leftToStock = Set.of();
    private TaskQueue tasks = TaskQueue.EMPTY;
    private @Nullable Fleet fleet;
    private long scans;
    private int parked;
    private boolean unchanged;

    public void take(List<Queue.BuildableItem> buildable, List<Queue.Item> parkedItems, double now) {
        // The tasks lack the changes of a scan after which nobody asked for them.
        fleet = came.isEmpty() && gone.isEmpty() ? fleet : null;
        unchanged = unready.isEmpty();
        came.clear();
        gone.clear();
        resumed.clear();
        unready.clear();
        leftToStock = new HashSet<>();
        labels = new HashMap<>(2 * labels.size());
        scans++;
        List<Entry> found = new ArrayList<>(buildable.size() + parkedItems.size());
        takeAll(buildable, found, now);
        int visible = found.size();
        takeAll(parkedItems, found, now);
        parked = found.size() - visible;
        if (found.size() - came.size() != waiting.size()) {
            waiting.stream().filter(entry -> entry.lastScan != scans).forEach(gone::add);
        }
        waiting = found;
        if (!came.isEmpty() || !gone.isEmpty()) {
            index();
            unchanged = false;
        }
        unchanged = unchanged && unready.isEmpty();
    }

    /** The tasks that the engine plans. It is the same queue for as long as they are the same. */
    public TaskQueue tasks(Fleet current) {
        TaskQueue before = fleet == null || hasTwins() ? TaskQueue.EMPTY : tasks;
        List<Entry> unsure = current == fleet && before == tasks ? came : waiting;
        fleet = null;
        tasks = before.with(
                gone.stream()
                        .map(Entry::id)
                        .filter(id -> !byTask.containsKey(id))
                        .toList(),
                unsure.stream()
                        .map(entry -> entry.resolve(current))
                        .filter(task -> !task.equals(before.get(task.id())))
                        .toList());
        came.clear();
        gone.clear();
        fleet = current;
        return tasks;
    }

    /** @param task the id of one of {@link #tasks} */
    public Entry entry(String task) {
        return Objects.requireNonNull(byTask.get(task), task);
    }

    /** Null unless the engine plans the item. For any thread. */
    public @Nullable Entry entry(Queue.Item item) {
        return byItem.get(item.getId());
    }

    /** Whether the latest scan was the first to find it. */
    public boolean isNew(Entry entry) {
        return entry.firstScan == scans;
    }

    /** The labels that the tasks wait for. They are read in the scan, since a block that starts takes its agent's. */
    public Map<String, TaskLabel> labels() {
        return labels;
    }

    /** The labels of the items that are not planned. */
    public Set<String> leftToStock() {
        return leftToStock;
    }

    /** Blocks that cannot be planned since a restart: their options are still being read, or their items are left over. */
    public Map<Queue.Item, Progress.Link> unready() {
        return unready;
    }

    /** How many of the tasks' items are parked. */
    public int parked() {
        return parked;
    }

    /** How many items are not left to stock Jenkins. */
    public int size() {
        return waiting.size() + unready.size();
    }

    /** Whether it found the same tasks as the scan before, the same ones parked, and nothing out of the ordinary. */
    public boolean unchanged() {
        return unchanged;
    }

    /** No later scan changes this list. */
    List<Entry> waiting() {
        return waiting;
    }

    /** Blocks that claim their executor back. They are never held, but their load counts. */
    List<Entry> resumed() {
        return resumed;
    }

    /** A queue mostly keeps its order, so each item is first looked for behind the one before it. */
    private void takeAll(List<? extends Queue.Item> items, List<Entry> found, double now) {
        int next = 0;
        for (Queue.Item item : items) {
            try {
                Entry known = next < waiting.size() && waiting.get(next).item == item ? waiting.get(next) : entry(item);
                next = known == null ? next : known.position + 1;
                Entry entry = read(item, known, now);
                if (entry != null) {
                    entry.lastScan = scans;
                    entry.position = found.size();
                    found.add(entry);
                    if (!labels.containsKey(entry.state.label())) {
                        labels.put(entry.state.label(), new TaskLabel(item.getAssignedLabel()));
                    }
                }
            } catch (RuntimeException failure) {
                // One item that cannot be read stays unplanned, and does not spoil the pass for the others.
                Problems.get().failed(Hook.SUBMISSION, failure);
            }
        }
    }

    /** Null unless the engine is to plan the item. */
    private @Nullable Entry read(Queue.Item item, @Nullable Entry known, double now) {
        if (!TicketOffice.needsExecutor(item)) {
            leaveToStock(item);
            return null;
        }
        Ticket ticket = known != null && known.isCurrentFor(item) ? known.ticket : TicketOffice.ticketOf(item);
        if (item.task instanceof Job<?, ?>) {
            // A job's label can be edited while it waits.
            ticket.update(state -> state.relabel(item.getAssignedLabel()));
        }
        if (known != null && known.ticket == ticket && known.isCurrent() && known.lastScan != scans) {
            follow(known, item);
            return known;
        }
        Progress.Link link = ticket.progress().link();
        if (Blocks.isResumed(item.task)) {
            resumed.add(new Entry(item, ticket, scans));
        } else if (link == Progress.Link.RECOVERING || link == Progress.Link.LEFT_OVER) {
            unready.put(item, link);
        } else if (ticket.state().spansAgents()) {
            leaveToStock(item);
        } else {
            ticket.update(state -> state.submit(now));
            Entry entry = new Entry(item, ticket, known == null ? scans : known.firstScan);
            came.add(entry);
            return entry;
        }
        return null;
    }

    /** Jenkins replaces an item when it blocks or releases it. */
    private void follow(Entry entry, Queue.Item item) {
        if (entry.item != item) {
            unchanged = unchanged && entry.parked() == isParked(item);
            entry.item = item;
        }
    }

    private void leaveToStock(Queue.Item item) {
        leftToStock.add(new TaskLabel(item.getAssignedLabel()).expression());
    }

    private void index() {
        for (Entry entry : gone) {
            byItem.remove(entry.item.getId());
            byTask.remove(entry.id());
        }
        for (Entry entry : came) {
            byItem.put(entry.item.getId(), entry);
            byTask.put(entry.id(), entry);
        }
        if (hasTwins()) {
            waiting.forEach(entry -> byTask.put(entry.id(), entry));
            fleet = null;
        }
    }

    /** After a crash two items can have one task's id, until Pipeline or a repair removes one. */
    private boolean hasTwins() {
        return byTask.size() != waiting.size();
    }

    private static boolean isParked(Queue.Item item) {
        return !(item instanceof Queue.BuildableItem);
    }

    /** A queue item, for as long as its ticket says the same. */
    public static final class Entry {
        private final Ticket ticket;
        private final TaskState state;
        private final Progress progress;
        private final long firstScan;
        private Queue.Item item;
        private long lastScan;
        private int position;
        private @Nullable Task task;

        private Entry(Queue.Item item, Ticket ticket, long firstScan) {
            this.item = item;
            this.ticket = ticket;
            this.state = ticket.state();
            this.progress = ticket.progress();
            this.firstScan = firstScan;
        }

        public Queue.Item item() {
            return item;
        }

        public Ticket ticket() {
            return ticket;
        }

        public String id() {
            return state.origin().id();
        }

        public boolean parked() {
            return isParked(item);
        }

        public Task task() {
            return Objects.requireNonNull(task);
        }

        private Task resolve(Fleet fleet) {
            task = ticket.task(fleet);
            return task;
        }

        /** Reloading the configuration reads the queue back from disk, with the same ids and new tickets. */
        private boolean isCurrentFor(Queue.Item queued) {
            return isCurrent() && (queued == item || Ticket.of(queued) == ticket);
        }

        private boolean isCurrent() {
            return ticket.state() == state && ticket.progress() == progress;
        }
    }
}
