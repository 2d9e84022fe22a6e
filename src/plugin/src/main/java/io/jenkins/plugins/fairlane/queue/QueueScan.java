package io.jenkins.plugins.fairlane.queue;

import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.ticket.Progress;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The queue items of one pass that nothing but Fairlane keeps from running, sorted by what is to be done with them. */
final class QueueScan {
    private final Map<String, Entry> waiting;
    private final List<Entry> resumed = new ArrayList<>();
    private final List<Queue.Item> unknown = new ArrayList<>();
    private final List<Queue.Item> leftOver = new ArrayList<>();

    QueueScan(List<Queue.BuildableItem> buildable, List<Queue.Item> parked, double now) {
        waiting = new LinkedHashMap<>(2 * (buildable.size() + parked.size()));
        // One item that cannot be read is left to stock Jenkins, and does not spoil the pass for the others.
        Stream.<Queue.Item>concat(buildable.stream(), parked.stream())
                .filter(TicketOffice::needsExecutor)
                .forEach(item -> Hook.SUBMISSION.run(() -> take(item, now)));
    }

    /** Those that the engine plans. */
    Collection<Entry> waiting() {
        return waiting.values();
    }

    Entry entry(Task task) {
        return Objects.requireNonNull(waiting.get(task.id()), task.id());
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

    private void take(Queue.Item item, double now) {
        Ticket ticket = TicketOffice.ticketOf(item);
        Entry entry = new Entry(item, ticket);
        if (Blocks.isResumed(item.task)) {
            resumed.add(entry);
        } else if (ticket.progress().link() == Progress.Link.RECOVERING) {
            unknown.add(item);
        } else if (ticket.progress().link() == Progress.Link.LEFT_OVER) {
            leftOver.add(item);
        } else if (!ticket.state().spansAgents()) {
            if (!Blocks.isBlock(item.task)) {
                // A job's label can be edited while it waits.
                ticket.update(state -> state.relabel(item.getAssignedLabel()));
            }
            ticket.update(state -> state.submit(now));
            waiting.put(ticket.id(), entry);
        }
    }

    /** Copies what every pass asks of the item, which spares a long queue further trips to memory. */
    record Entry(Queue.Item item, Ticket ticket, long itemId, boolean parked) {
        Entry(Queue.Item item, Ticket ticket) {
            this(item, ticket, item.getId(), !(item instanceof Queue.BuildableItem));
        }
    }
}
