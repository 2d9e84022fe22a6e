package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.Standing;
import io.jenkins.plugins.fairlane.engine.plan.Holds;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** FlexPrio with foresight: each blocked task is promised one agent and a time, and its other agents stay open. */
final class Reserve implements Backfill {
    private final Farm farm;
    private final Ledger ledger;
    private final Durations durations;
    private final Outlook outlook;
    private final @Nullable Reservation[] byAgent;
    private final List<Reservation> reservations = new ArrayList<>();
    private final Map<Shape, Openings> openings = new IdentityHashMap<>();
    private final Map<Shape, List<Refusal>> refusals = new IdentityHashMap<>();
    private final Set<String> owners;
    private final Set<String> promisedBuilds = new HashSet<>();
    private boolean exclusiveTaskPromised;

    Reserve(Farm farm, Ledger ledger) {
        this.farm = farm;
        this.ledger = ledger;
        this.durations = new Durations(farm);
        this.outlook = new Outlook(farm, durations);
        this.byAgent = new Reservation[farm.agents().size()];
        this.owners = farm.policy().pools().stream()
                .map(Pool::owner)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    @Override
    public void blocked(Task task, Shape shape) {
        int overtakesLeft = ledger.open(task);
        Standing standing = farm.memory().standings().of(task);
        Collection<AgentState> preferred = preferredAgents(task, standing);
        Openings free = openings(shape);
        Openings.Opening opening = free.soonest(task, preferred);
        if (opening == null) {
            return;
        }
        Double earlier = standing.promisedTime();
        double soonest = Math.max(farm.now(), opening.time());
        double time = earlier == null ? soonest : Math.min(earlier, soonest);
        Reservation reservation = new Reservation(task, shape, time, overtakesLeft, farm, outlook);
        reservations.add(reservation);
        promisedBuilds.add(task.build().id());
        exclusiveTaskPromised |= task.terms().exclusive();
        while (opening != null) {
            reservation.hold(opening.agent());
            byAgent[opening.agent().host().index()] = reservation;
            opening = reservation.wantsAnotherAgent() ? free.soonest(task, preferred) : null;
        }
    }

    @Override
    public boolean ignores(Task task, Shape shape) {
        return openings(shape).isEmpty() && !ledger.needsQueueLength(task);
    }

    @Override
    public Verdict judge(Attempt attempt) {
        Reservation reservation = byAgent[attempt.agent().host().index()];
        return reservation == null ? Verdict.CLEAR : reservation.judge(attempt);
    }

    @Override
    public Overtake carryOut(Attempt attempt) {
        Reservation reservation = byAgent[attempt.agent().host().index()];
        Overtake overtake = reservation == null ? Overtake.NONE : reservation.carryOut(attempt);
        if (overtake.counted()) {
            // The promised time may have moved, and with it what is free.
            refusals.clear();
        }
        return overtake;
    }

    @Override
    public Task holdBack(Task task, Shape shape, List<AgentState> agents) {
        for (AgentState agent : agents) {
            Reservation reservation =
                    Objects.requireNonNull(byAgent[agent.host().index()]);
            if (reservation.holdsBackFirstTime()) {
                ledger.heldBackFor(reservation.task());
            }
        }
        Task holder = holderOf(agents.get(0));
        if (agents.size() == shape.fitting(task, farm).size() && isTypical(task, shape)) {
            Durations.Expected expected = durations.of(task);
            Refusal refusal = new Refusal(expected.estimate(), expected.prediction(), holder);
            List<Refusal> known = refusals.computeIfAbsent(shape, absent -> new ArrayList<>());
            known.removeIf(other -> refusal.covers(other.estimate(), other.prediction()));
            known.add(refusal);
        }
        return holder;
    }

    /** A task is held wherever a task of its shape that looked no longer was. */
    @Override
    public @Nullable Task knownHolder(Task task, Shape shape) {
        List<Refusal> known = refusals.get(shape);
        if (known == null || !isTypical(task, shape)) {
            return null;
        }
        Durations.Expected expected = durations.of(task);
        for (Refusal refusal : known) {
            if (refusal.covers(expected.estimate(), expected.prediction())) {
                return refusal.holder();
            }
        }
        return null;
    }

    @Override
    public boolean favoursBuildOf(Task task) {
        boolean exclusivity =
                farm.hasExclusivity() || exclusiveTaskPromised || task.terms().exclusive();
        return exclusivity && promisedBuilds.contains(task.build().id());
    }

    @Override
    public OptionalDouble competingWork(Task task) {
        Double seconds = farm.memory().jobs().prediction(task);
        return OptionalDouble.of(seconds == null ? Double.POSITIVE_INFINITY : seconds * task.load());
    }

    /** Rounded up to a whole second, so that a thousand promises do not ask for a thousand passes. */
    @Override
    public double nextChange() {
        double next = Double.POSITIVE_INFINITY;
        for (Reservation reservation : reservations) {
            next = Math.min(next, reservation.nextWidening());
        }
        return Math.ceil(next);
    }

    @Override
    public Holds holds() {
        return ledger.holds(reservations.stream().map(Reservation::promise).toList());
    }

    /** Whether only its shape and its duration decide where it is held. */
    private boolean isTypical(Task task, Shape shape) {
        return (owners.isEmpty() || !owners.contains(task.team().name()))
                && !favoursBuildOf(task)
                && shape.onlyForOwnBuild(task, farm).isEmpty();
    }

    private Task holderOf(AgentState agent) {
        return Objects.requireNonNull(byAgent[agent.host().index()]).task();
    }

    /** The agent promised before, so that what has drained is not given up for a tie, and those that its build has to itself. */
    private Collection<AgentState> preferredAgents(Task task, Standing standing) {
        String promised = standing.promisedAgent();
        AgentState before = promised == null ? null : farm.agent(promised);
        List<AgentState> preferred = new ArrayList<>(1);
        if (before != null) {
            preferred.add(before);
        }
        if (farm.hasExclusivity() || task.terms().exclusive()) {
            preferred.addAll(new LinkedHashSet<>(farm.build(task).agents()));
        }
        return preferred;
    }

    private Openings openings(Shape shape) {
        Openings known = openings.get(shape);
        if (known == null) {
            known = new Openings(shape, farm.now(), outlook, this::canBePromised);
            openings.put(shape, known);
        }
        return known;
    }

    private boolean canBePromised(AgentState agent) {
        return byAgent[agent.host().index()] == null && !agent.host().agent().oneShot();
    }

    private record Refusal(double estimate, double prediction, Task holder) {
        boolean covers(double otherEstimate, double otherPrediction) {
            return otherEstimate >= estimate && otherPrediction >= prediction;
        }
    }
}
