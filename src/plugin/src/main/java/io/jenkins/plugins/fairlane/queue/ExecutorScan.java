package io.jenkins.plugins.fairlane.queue;

import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Label;
import hudson.model.queue.WorkUnit;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.ticket.LiveState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts what runs where from the executors themselves, every pass, so that no counter can drift. */
final class ExecutorScan {
    private Map<Executor, Ticket> known = Map.of();

    Count take(Computer[] computers, List<QueueScan.Entry> resumed, double now) {
        Map<Executor, Ticket> found = new IdentityHashMap<>(known.size());
        Count count = new Count(new ArrayList<>(known.size()), new HashSet<>());
        for (Computer computer : computers) {
            String agent = AgentNames.of(computer);
            if (computer.isOffline() || !computer.isAcceptingTasks()) {
                count.offline().add(agent);
            }
            int first = count.seats().size();
            for (Executor executor : computer.getExecutors()) {
                Ticket ticket = ticketOn(executor);
                if (ticket == null) {

                    continue;
                }
                found.put(executor, ticket);
                if (ticket.spansAgents() || !isSeated(ticket, count.seats(), first)) {
                    count.seats()
                            .add(new Seat(
                                    ticket, agent, ticket.start(agent, now).started()));
                }
            }
        }
        for (QueueScan.Entry entry : resumed) {
            Label own = entry.item().getAssignedLabel();
            String agent = own == null ? "" : own.getName();
            count.seats()
                    .add(new Seat(
                            entry.ticket(),
                            agent,
                            entry.ticket().start(agent, now).started()));
        }
        known = found;
        return count;
    }

    void forget() {
        known = Map.of();
    }

    /** An executor serves one task and is then replaced. Like core, this must not touch one that is interrupted. */
    private @Nullable Ticket ticketOn(Executor executor) {
        Ticket ticket = known.get(executor);
        if (ticket != null || executor.isInterrupted()) {
            return ticket;
        }
        WorkUnit unit = executor.getCurrentWorkUnit();
        return unit == null ? null : TicketOffice.ticketOf(unit.context.item);
    }

    /** A task with several executors on one agent is counted once, as it knows how many it has. */
    private static boolean isSeated(Ticket ticket, List<Seat> seats, int from) {
        for (int i = from; i < seats.size(); i++) {
            if (seats.get(i).ticket() == ticket) {
                return true;
            }
        }
        return false;
    }

    record Count(List<Seat> seats, Set<String> offline) {}

    record Seat(Ticket ticket, String agent, double started) {
        Running running(Fleet fleet) {
            LiveState live = ticket.live();
            return new Running(ticket.task(fleet), agent, started, live.stoppable(), live.idle());
        }
    }
}
