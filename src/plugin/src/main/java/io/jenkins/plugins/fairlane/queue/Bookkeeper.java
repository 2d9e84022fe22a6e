package io.jenkins.plugins.fairlane.queue;

import hudson.model.Queue;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.Stint;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells the memory what really happened since the last pass, as Jenkins may not have carried out all of its plan. */
final class Bookkeeper {
    /** Longer than the vetoes last that are raised only while another build is starting. */
    private static final double FUTILE_AFTER_SECONDS = 10;

    private List<Offer> offers = List.of();
    private Map<Ticket, Miss> misses = Map.of();
    private @Nullable Plan toAdopt;
    private Set<Ticket> running = Set.of();

    /** @param whole whether these are all of the plan's starts, so that its promises hold once they are made */
    void offered(List<Offer> starts, Plan plan, boolean whole, Memory memory) {
        offers = starts;
        toAdopt = whole && !starts.isEmpty() ? plan : null;
        if (whole && starts.isEmpty()) {
            memory.adopt(plan);
        }
    }

    /** The starts that have been offered in every pass for a while, on agents where nothing started instead. */
    List<Start> futileStarts(double now) {
        return misses.values().stream()
                .filter(miss -> now - miss.since() >= FUTILE_AFTER_SECONDS)
                .map(Miss::start)
                .toList();
    }

    /** Returns whether starts were offered and Jenkins made none of them. */
    boolean settle(List<Census.Seat> seats, Fleet fleet, Memory memory, double now) {
        Map<Ticket, Start> made = new IdentityHashMap<>();
        for (Offer offer : offers) {
            Stint stint = offer.ticket().stint();
            if (stint != null && stint.agent().equals(offer.start().host().name())) {
                memory.started(offer.start(), stint.started());
                made.put(offer.ticket(), offer.start());
            }
        }
        if (toAdopt != null && made.size() == offers.size()) {
            memory.adopt(toAdopt);
        }
        noteMisses(made, now);
        boolean stalled = !offers.isEmpty() && made.isEmpty();
        offers = List.of();
        toAdopt = null;

        Set<Ticket> seated = Collections.newSetFromMap(new IdentityHashMap<>(seats.size()));
        for (Census.Seat seat : seats) {
            if (seated.add(seat.ticket()) && !running.contains(seat.ticket())) {
                Listeners.tell(
                        listener -> listener.started(seat.ticket(), seat.running(fleet), made.get(seat.ticket())));
            }
        }
        for (Iterator<Ticket> ended = Endings.get().unread().iterator(); ended.hasNext(); ) {
            Ticket ticket = ended.next();
            if (!seated.contains(ticket) && fleet.knows(ticket.label())) {
                ended.remove();
                learnFrom(ticket, made.get(ticket), fleet, memory);
            }
        }
        running = seated;
        return stalled;
    }

    /** Nothing is learned while Fairlane is off. */
    void forget() {
        offers = List.of();
        toAdopt = null;
        running = Set.of();
        Endings.get().unread().removeIf(ticket -> {
            ticket.release();
            return true;
        });
    }

    private void noteMisses(Map<Ticket, Start> made, double now) {
        Set<String> used =
                made.values().stream().map(start -> start.host().name()).collect(Collectors.toSet());
        Map<Ticket, Miss> current = new IdentityHashMap<>();
        for (Offer offer : offers) {
            String agent = offer.start().host().name();
            if (!used.contains(agent) && !Queue.isBlockedByShutdown(offer.item().task)) {
                Miss earlier = misses.get(offer.ticket());
                boolean again = earlier != null && earlier.start().host().name().equals(agent);
                current.put(offer.ticket(), new Miss(offer.start(), again ? earlier.since() : now));
            }
        }
        misses = current;
    }

    private void learnFrom(Ticket ticket, @Nullable Start planned, Fleet fleet, Memory memory) {
        Stint stint = Objects.requireNonNull(ticket.stint());
        Running run = new Running(ticket.task(fleet), stint.agent(), stint.started());
        Outcome outcome = Objects.requireNonNull(stint.outcome());
        double time = Objects.requireNonNull(stint.ended());
        if (!running.contains(ticket)) {
            Listeners.tell(listener -> listener.started(ticket, run, planned));
        }
        memory.ended(run, fleet.host(stint.agent()), outcome, time);
        Listeners.tell(listener -> listener.ended(ticket, run, outcome, time));
        ticket.release();
    }

    record Offer(Queue.Item item, Ticket ticket, Start start) {}

    private record Miss(Start start, double since) {}
}
