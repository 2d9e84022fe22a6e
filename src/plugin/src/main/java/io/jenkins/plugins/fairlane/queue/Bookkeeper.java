package io.jenkins.plugins.fairlane.queue;

import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.dispatch.Dispatch.Offer;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Refusals;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.scan.ExecutorScan;
import io.jenkins.plugins.fairlane.ticket.Assignment;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.Measured;
import io.jenkins.plugins.fairlane.ticket.Progress;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import jenkins.util.Timer;
import org.jspecify.annotations.Nullable;

/** Tells the memory what really happened since the last pass, as Jenkins may not have carried out all of its plan. */
final class Bookkeeper {
    private static final long FIRST_PATIENCE_MILLIS = 50;
    private static final long LONGEST_PATIENCE_MILLIS = 1000;

    /** Those that have been learned from before their executors ended. */
    private final Set<Ticket> killed = new HashSet<>();

    private List<Offer> offers = List.of();

    private @Nullable Plan toAdopt;
    private Set<Ticket> running = Set.of();
    private Set<Ticket> lingering = Set.of();
    private long patienceMillis;
    private @Nullable Future<?> nextLook;
    private Map<String, Host> slots = Map.of();
    private List<ExecutorScan.Occupied> followed = List.of();

    /** @param whole whether these are all of the plan's starts, so that its reservations hold once they are made */
    void offered(List<Offer> starts, Plan plan, boolean whole, Memory memory) {
        offers = starts;
        toAdopt = whole && !starts.isEmpty() ? plan : null;
        if (whole && starts.isEmpty()) {
            memory.adopt(plan);
        }
    }

    /** Returns whether starts were offered and Jenkins made none of them. */
    boolean settle(List<ExecutorScan.Occupied> occupied, Fleet fleet, Memory memory, Refusals refusals, double now) {
        Map<Ticket, Start> made = new HashMap<>();
        List<Start> missed = new ArrayList<>();
        for (Offer offer : offers) {
            Assignment assignment = offer.ticket().state().assignment();
            if (assignment != null
                    && assignment.agent.equals(offer.start().host().name())) {
                memory.started(offer.start(), assignment.started);
                made.put(offer.ticket(), offer.start());
            } else if (!Queue.isBlockedByShutdown(offer.item().task)) {
                // Jenkins may have begun to quiet down since the plan was made, which is no refusal.
                missed.add(offer.start());
            }
        }
        if (toAdopt != null && made.size() == offers.size()) {
            memory.adopt(toAdopt);
        }
        refusals.settle(made.values(), missed, now);
        boolean stalled = !offers.isEmpty() && made.isEmpty();
        offers = List.of();
        toAdopt = null;
        if (occupied != followed || !Endings.get().unread().isEmpty()) {
            followRunning(occupied, made, fleet, memory);
        }
        return stalled;
    }

    private void followRunning(
            List<ExecutorScan.Occupied> occupied, Map<Ticket, Start> made, Fleet fleet, Memory memory) {
        Set<Ticket> holding = Collections.newSetFromMap(new IdentityHashMap<>(occupied.size()));
        for (ExecutorScan.Occupied held : occupied) {
            if (holding.add(held.ticket()) && !running.contains(held.ticket())) {
                ScheduleListener.tell(
                        listener -> listener.started(held.ticket(), held.running(fleet), made.get(held.ticket())));
            }
        }
        for (Iterator<Ticket> ended = Endings.get().unread().iterator(); ended.hasNext(); ) {
            Ticket ticket = ended.next();
            // Until a block has been recovered, its stage and its label may be unknown.
            boolean known = ticket.progress().link() != Progress.Link.RECOVERING;
            if (known && !holding.contains(ticket) && fleet.knows(ticket.state().label())) {
                ended.remove();
                learnFrom(ticket, made.get(ticket), fleet, memory);
            }
        }
        lookAgainAt(Endings.get().unread().stream().filter(holding::contains).collect(Collectors.toSet()));
        running = holding;
        slots = slotsAmong(occupied, fleet);
        followed = occupied;
    }

    /**
     * Jenkins gives up on removing an executor while a pass holds the lock, and asks for no pass once it has caught up.
     * That can take any time, so this looks again, ever more seldom, until the executor is gone.
     */
    private void lookAgainAt(Set<Ticket> endedButHolding) {
        if (nextLook != null) {
            nextLook.cancel(false);
        }
        patienceMillis = lingering.containsAll(endedButHolding)
                ? Math.min(2 * patienceMillis, LONGEST_PATIENCE_MILLIS)
                : FIRST_PATIENCE_MILLIS;
        lingering = endedButHolding;
        nextLook = lingering.isEmpty()
                ? null
                : Timer.get().schedule(StateWriter::requestPass, patienceMillis, TimeUnit.MILLISECONDS);
    }

    /** A one-shot agent may be gone by the time that its task is known to have ended. */
    private static Map<String, Host> slotsAmong(List<ExecutorScan.Occupied> occupied, Fleet fleet) {
        return fleet.clouds().isEmpty()
                ? Map.of()
                : occupied.stream()
                        .map(held -> fleet.host(held.agent()))
                        .filter(host -> host != null && host.isSlot())
                        .collect(Collectors.toMap(Host::name, host -> host, (one, same) -> one));
    }

    /** Nothing is learned while Fairlane is off. */
    void forget() {
        offers = List.of();
        toAdopt = null;
        running = Set.of();
        followed = List.of();
        killed.clear();
        Endings.get().unread().forEach(Ticket::release);
        Endings.get().unread().clear();
    }

    /** Does nothing if a pass has learned from the task already. */
    void learnKill(Ticket ticket, Task task, Memory memory) {
        Measured used = ticket.progress().measured();
        Assignment assignment = ticket.state().assignment();
        if (used != null && assignment != null && killed.add(ticket)) {
            learnSize(new Running(task, assignment.agent, assignment.started), used, Outcome.KILLED, memory);
        }
    }

    private static void learnSize(Running run, Measured used, Outcome outcome, Memory memory) {
        if (used.whole()) {
            memory.measured(run, used.size(), outcome);
        } else {
            memory.measuredInPart(run, used.size(), outcome);
        }
    }

    private void learnFrom(Ticket ticket, @Nullable Start planned, Fleet fleet, Memory memory) {
        Assignment assignment = Objects.requireNonNull(ticket.state().assignment());
        Running run = new Running(ticket.task(fleet), assignment.agent, assignment.started);
        Outcome outcome = Objects.requireNonNull(assignment.outcome);
        double time = Objects.requireNonNull(assignment.ended);
        if (!running.contains(ticket)) {
            ScheduleListener.tell(listener -> listener.started(ticket, run, planned));
        }
        memory.ended(run, slots.getOrDefault(run.agent(), fleet.host(run.agent())), outcome, time);
        Measured used = ticket.progress().measured();
        if (!killed.remove(ticket) && used != null) {
            learnSize(run, used, outcome, memory);
        }
        ScheduleListener.tell(listener -> listener.ended(ticket, run, outcome, time));
        ticket.release();
    }
}
