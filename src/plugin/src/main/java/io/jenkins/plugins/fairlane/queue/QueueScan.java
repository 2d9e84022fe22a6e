package io.jenkins.plugins.fairlane.queue;

import hudson.model.Job;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.ticket.Progress;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The queue items of one pass that nothing but Fairlane keeps from running, sorted by what is to be done with them. */
final class QueueScan {
    private final List<Entry> waiting;
    private final Set<String> labels = new HashSet<>();
    private final List<Entry> resumed = new ArrayList<>();
    private final List<Queue.Item> unknown = new ArrayList<>();
    private final List<Queue.Item> leftOver = new ArrayList<>();
    private @Nullable Map<String, Entry> byTask;

    QueueScan(List<Queue.BuildableItem> buildable, List<Queue.Item> parked, double now) {
        waiting = new ArrayList<>(buildable.size() + parked.size());
        for (List<? extends Queue.Item> items : List.of(buildable, parked)) {
            for (Queue.Item item : items) {
                try {
                    take(item, now);
                } catch (RuntimeException failure) {
                    // One item that cannot be read is left to stock Jenkins, and does not spoil the pass for the
                    // others.
                    Problems.get().failed(Hook.SUBMISSION, failure);
                }
            }
        }
    }

    /** Those that the engine plans. */
    List<Entry> waiting() {
        return waiting;
    }

    /** The labels that those wait for. */
    Set<String> labels() {
        return labels;
    }

    Entry entry(Task task) {
        if (byTask == null) {
            byTask = new HashMap<>(2 * waiting.size());
            waiting.forEach(entry -> byTask.put(entry.ticket().id(), entry));
        }
        return Objects.requireNonNull(byTask.get(task.id()), task.id());
    }

    /** Blocks that claim their executor back. They are never held, but their load counts. */
    List<Entry> resumed() {
        return resumed;
    }

    /** Blocks whose options are still being read after a restart. */
    List<Queue.Item> unknown() {
        return unknown;
    }

    /** Items of blocks that had started before a crash. Pipeline removes each when its block or its build ends. */
    List<Queue.Item> leftOver() {
        return leftOver;
    }

    int size() {
        return waiting.size() + unknown.size() + leftOver.size();
    }

    /** Whether it has the same items, with the same ones parked, and none that is out of the ordinary. */
    boolean isSameAs(QueueScan earlier) {
        boolean same = size() == waiting.size()
                && earlier.size() == waiting.size()
                && earlier.waiting.size() == waiting.size();
        for (int at = 0; same && at < waiting.size(); at++) {
            Entry one = waiting.get(at);
            Entry other = earlier.waiting.get(at);
            same = one.ticket() == other.ticket() && one.parked() == other.parked();
        }
        return same;
    }

    private void take(Queue.Item item, double now) {
        if (!TicketOffice.needsExecutor(item)) {
            return;
        }
        Ticket ticket = TicketOffice.ticketOf(item);
        if (Blocks.isResumed(item.task)) {
            resumed.add(new Entry(item, ticket));
        } else if (ticket.progress().link() == Progress.Link.RECOVERING) {
            unknown.add(item);
        } else if (ticket.progress().link() == Progress.Link.LEFT_OVER) {
            leftOver.add(item);
        } else if (!ticket.state().spansAgents()) {
            if (item.task instanceof Job<?, ?>) {
                // A job's label can be edited while it waits.
                ticket.update(state -> state.relabel(item.getAssignedLabel()));
            }
            if (ticket.state().submitted() == null) {
                ticket.update(state -> state.submit(now));
            }
            waiting.add(new Entry(item, ticket));
            labels.add(ticket.state().label());
        }
    }

    /** Copies what every pass asks of the item, which spares a long queue further trips to memory. */
    record Entry(Queue.Item item, Ticket ticket, long itemId, boolean parked) {
        Entry(Queue.Item item, Ticket ticket) {
            this(item, ticket, item.getId(), !(item instanceof Queue.BuildableItem));
        }
    }
}
