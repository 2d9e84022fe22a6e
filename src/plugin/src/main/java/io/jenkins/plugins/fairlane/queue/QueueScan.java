package io.jenkins.plugins.fairlane.queue;

import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;

/** The queue items of one pass that nothing but Fairlane keeps from running, sorted by what is to be done with them. */
final class QueueScan {
    private final Map<String, Entry> waiting;
    private final List<Entry> resumed = new ArrayList<>();
    private final List<Queue.Item> unknown = new ArrayList<>();
    private final List<Queue.Item> leftOver = new ArrayList<>();

    QueueScan(List<Queue.BuildableItem> buildable, List<Queue.Item> parked, double now) {
        waiting = new LinkedHashMap<>(2 * (buildable.size() + parked.size()));
        buildable.forEach(item -> take(item, now));
        parked.forEach(item -> take(item, now));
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

    /** One item that cannot be read is left to stock Jenkins, and does not spoil the pass for the others. */
    private void take(Queue.Item item, double now) {
        if (!TicketOffice.needsExecutor(item)) {
            return;
        }
        try {
            Ticket ticket = TicketOffice.ticketOf(item);
            Entry entry = new Entry(item, ticket);
            if (TicketOffice.isResumed(item)) {
                resumed.add(entry);
            } else if (ticket.live().recovering()) {
                unknown.add(item);
            } else if (ticket.live().leftOver()) {
                leftOver.add(item);
            } else if (!ticket.spansAgents()) {
                if (!(item.task instanceof PlaceholderTask)) {
                    // A job's label can be edited while it waits.
                    ticket.relabel(item.getAssignedLabel());
                }
                ticket.submit(now);
                waiting.put(ticket.id(), entry);
            }
        } catch (RuntimeException failure) {
            Problems.get().fellBack(Hook.INTAKE, failure);
        }
    }

    /** Copies what every pass asks of the item, which spares a long queue further trips to memory. */
    record Entry(Queue.Item item, Ticket ticket, long itemId, boolean parked) {
        Entry(Queue.Item item, Ticket ticket) {
            this(item, ticket, item.getId(), !(item instanceof Queue.BuildableItem));
        }
    }
}
