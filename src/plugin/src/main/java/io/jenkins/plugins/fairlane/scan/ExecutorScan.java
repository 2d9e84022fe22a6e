package io.jenkins.plugins.fairlane.scan;

import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Label;
import hudson.model.queue.WorkUnit;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.RunningTasks;
import io.jenkins.plugins.fairlane.ticket.Progress;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Counts what runs where from the executors themselves, every pass, so that no counter can drift. */
@Restricted(NoExternalUse.class)
public final class ExecutorScan {
    /** The executors that were busy, in the order of the scan, and what each held. */
    private List<Executor> busy = List.of();

    private List<Occupied> held = List.of();
    private List<Occupied> occupied = List.of();
    private boolean withResumed;
    private Set<String> labels = Set.of();

    private RunningTasks running = RunningTasks.NONE;
    private @Nullable Fleet fleet;

    /** @param queued has the blocks that claim their executors back */
    public void take(Computer[] computers, QueueScan queued, double now) {
        if (queued.resumed().isEmpty() && !withResumed && isUnchanged(computers)) {
            return;
        }
        Map<Executor, Occupied> known = new IdentityHashMap<>(busy.size());
        for (int at = 0; at < busy.size(); at++) {
            known.put(busy.get(at), held.get(at));
        }
        List<Executor> busyNow = new ArrayList<>(known.size());
        List<Occupied> heldNow = new ArrayList<>(known.size());
        for (Computer computer : computers) {
            String agent = AgentNames.of(computer);
            for (Executor executor : computer.getExecutors()) {
                Occupied current = read(executor, known.get(executor), agent, now);
                if (current != null) {
                    busyNow.add(executor);
                    heldNow.add(current);
                }
            }
        }
        busy = busyNow;
        held = heldNow;
        List<Occupied> all = onceForEachTask(held);
        for (QueueScan.Entry entry : queued.resumed()) {
            Label own = entry.item().getAssignedLabel();
            all.add(Occupied.of(entry.ticket(), own == null ? "" : own.getName(), now));
        }
        occupied = all;
        withResumed = !queued.resumed().isEmpty();
        labels = all.stream().map(one -> one.state().label()).collect(Collectors.toSet());
        fleet = null;
    }

    /** It is the same list while the same tasks run and their tickets say the same. */
    public List<Occupied> occupied() {
        return occupied;
    }

    /** Those tasks as the engine sees them. */
    public RunningTasks running(Fleet current) {
        if (fleet != current) {
            running = new RunningTasks(
                    occupied.stream().map(held -> held.running(current)).toList());
            fleet = current;
        }
        return running;
    }

    /** The labels that those tasks asked for. */
    public Set<String> labels() {
        return labels;
    }

    /** The tickets that running tasks already have, without a scan. */
    public static Stream<Ticket> tickets() {
        return Stream.of(Jenkins.get().getComputers())
                .flatMap(computer -> computer.getExecutors().stream())
                .filter(executor -> !executor.isInterrupted())
                .map(Ticket::of)
                .filter(Objects::nonNull);
    }

    /** Jenkins keeps its computers and their executors in order, so this needs no look-up. */
    private boolean isUnchanged(Computer[] computers) {
        int next = 0;
        for (Computer computer : computers) {
            String agent = AgentNames.of(computer);
            for (Executor executor : computer.getExecutors()) {
                boolean wasBusy = next < busy.size() && busy.get(next) == executor;
                if (wasBusy ? !held.get(next++).isCurrentOn(agent) : workOf(executor) != null) {
                    return false;
                }
            }
        }
        return next == busy.size();
    }

    /** Like core, this must not touch an executor that is interrupted. */
    private static @Nullable WorkUnit workOf(Executor executor) {
        return executor.isInterrupted() ? null : executor.getCurrentWorkUnit();
    }

    /** An executor serves one task and is then replaced. */
    private static @Nullable Occupied read(Executor executor, @Nullable Occupied before, String agent, double now) {
        if (before != null) {
            return before.isCurrentOn(agent) ? before : Occupied.of(before.ticket(), agent, now);
        }
        WorkUnit unit = workOf(executor);
        if (unit == null) {
            return null;
        }
        Ticket ticket = TicketOffice.ticketOf(unit.context.item);
        if (ticket.state().assignment() == null && executor.getCurrentExecutable() != null) {
            // It began while Fairlane was off, or not installed.
            long wall = System.currentTimeMillis();
            double elapsed = SchedulerClock.get().secondsBetween(wall - executor.getElapsedTime(), wall);
            ticket.update(state -> state.start(agent, now - elapsed));
        }
        return Occupied.of(ticket, agent, now);
    }

    /** A task with several executors on one agent knows how many it has. */
    private static List<Occupied> onceForEachTask(List<Occupied> held) {
        Set<Ticket> counted = new HashSet<>();
        List<Occupied> occupied = new ArrayList<>(held);
        occupied.removeIf(one -> one.state().executors() > 1 && !counted.add(one.ticket()));
        return occupied;
    }

    /** An agent's executors that one task holds, and what its ticket said then. */
    public record Occupied(Ticket ticket, String agent, TaskState state, Progress progress) {
        static Occupied of(Ticket ticket, String agent, double now) {
            ticket.update(state -> state.start(agent, now));
            return new Occupied(ticket, agent, ticket.state(), ticket.progress());
        }

        boolean isCurrentOn(String name) {
            return ticket.state() == state && ticket.progress() == progress && agent.equals(name);
        }

        public Running running(Fleet fleet) {
            double started = Objects.requireNonNull(state.assignment()).started;
            return new Running(ticket.task(fleet), agent, started, progress.stoppable(), progress.idle());
        }
    }
}
