package io.jenkins.plugins.fairlane.queue;

import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Label;
import hudson.model.queue.WorkUnit;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.ticket.Progress;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts what runs where from the executors themselves, every pass, so that no counter can drift. */
final class ExecutorScan {
    private Map<Executor, Ticket> known = Map.of();

    Result take(Computer[] computers, List<QueueScan.Entry> resumed, double now) {
        Map<Executor, Ticket> found = new IdentityHashMap<>(known.size());
        List<Occupied> occupied = new ArrayList<>(known.size());
        Set<String> offline = new HashSet<>();
        for (Computer computer : computers) {
            String agent = AgentNames.of(computer);
            if (computer.isOffline() || !computer.isAcceptingTasks()) {
                offline.add(agent);
            }
            int first = occupied.size();
            for (Executor executor : computer.getExecutors()) {
                Ticket ticket = ticketOn(executor, agent, now);
                if (ticket != null) {
                    found.put(executor, ticket);
                    if (ticket.state().spansAgents() || !isCounted(ticket, occupied, first)) {
                        occupied.add(Occupied.of(ticket, agent, now));
                    }
                }
            }
        }
        for (QueueScan.Entry entry : resumed) {
            Label own = entry.item().getAssignedLabel();
            occupied.add(Occupied.of(entry.ticket(), own == null ? "" : own.getName(), now));
        }
        known = found;
        return new Result(occupied, offline);
    }

    void forget() {
        known = Map.of();
    }

    /** An executor serves one task and is then replaced. Like core, this must not touch one that is interrupted. */
    private @Nullable Ticket ticketOn(Executor executor, String agent, double now) {
        Ticket ticket = known.get(executor);
        WorkUnit unit = ticket != null || executor.isInterrupted() ? null : executor.getCurrentWorkUnit();
        if (unit != null) {
            ticket = TicketOffice.ticketOf(unit.context.item);
            if (ticket.state().assignment() == null && executor.getCurrentExecutable() != null) {
                // It began while Fairlane was off, or not installed.
                ticket.update(state -> state.start(agent, now - executor.getElapsedTime() / 1000.0));
            }
        }
        return ticket;
    }

    /** A task with several executors on one agent is counted once, as it knows how many it has. */
    private static boolean isCounted(Ticket ticket, List<Occupied> occupied, int from) {
        for (int i = from; i < occupied.size(); i++) {
            if (occupied.get(i).ticket() == ticket) {
                return true;
            }
        }
        return false;
    }

    record Result(List<Occupied> occupied, Set<String> offline) {}

    /** An agent's executors that one task holds. */
    record Occupied(Ticket ticket, String agent, double started) {
        static Occupied of(Ticket ticket, String agent, double now) {
            ticket.update(state -> state.start(agent, now));
            return new Occupied(
                    ticket,
                    agent,
                    Objects.requireNonNull(ticket.state().assignment()).started());
        }

        Running running(Fleet fleet) {
            Progress progress = ticket.progress();
            return new Running(ticket.task(fleet), agent, started, progress.stoppable(), progress.idle());
        }
    }
}
