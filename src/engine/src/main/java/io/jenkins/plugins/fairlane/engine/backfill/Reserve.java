package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.BackfillState;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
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
    private final OvertakeLedger ledger;
    private final Estimates estimates;
    private final AvailabilityProfile outlook;
    private final @Nullable ReservationState[] byAgent;
    private final List<ReservationState> promises = new ArrayList<>();
    private final Map<Shape, EarliestStarts> openings = new IdentityHashMap<>();
    private final Map<Shape, List<KnownHold>> knownHolds = new IdentityHashMap<>();
    private final Set<String> owners;
    private final Set<String> promisedBuilds = new HashSet<>();
    private boolean exclusiveTaskPromised;

    Reserve(Farm farm, OvertakeLedger ledger) {
        this.farm = farm;
        this.ledger = ledger;
        this.estimates = new Estimates(farm);
        this.outlook = new AvailabilityProfile(farm, estimates);
        this.byAgent = new ReservationState[farm.agents().size()];
        this.owners = farm.policy().pools().stream()
                .map(Pool::owner)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    @Override
    public void blocked(Task task, Shape shape) {
        int overtakesLeft = ledger.open(task);
        BackfillState standing = farm.memory().standings().of(task);
        Collection<AgentState> preferred = preferredAgents(task, standing);
        EarliestStarts free = openings(shape);
        EarliestStarts.Opening opening = free.soonest(task, preferred);
        if (opening == null) {
            return;
        }
        Double earlier = standing.promisedTime();
        double soonest = Math.max(farm.now(), opening.time());
        double time = earlier == null ? soonest : Math.min(earlier, soonest);
        ReservationState promise = new ReservationState(task, shape, time, overtakesLeft, farm, outlook);
        promises.add(promise);
        promisedBuilds.add(task.build().id());
        exclusiveTaskPromised |= task.spec().exclusive();
        while (opening != null) {
            promise.hold(opening.agent());
            byAgent[opening.agent().host().index()] = promise;
            opening = promise.wantsAnotherAgent() ? free.soonest(task, preferred) : null;
        }
    }

    @Override
    public boolean ignores(Task task, Shape shape) {
        return openings(shape).isEmpty() && !ledger.needsQueueLength(task);
    }

    @Override
    public Verdict judge(Attempt attempt) {
        ReservationState promise = byAgent[attempt.agent().host().index()];
        return promise == null ? Verdict.CLEAR : promise.judge(attempt);
    }

    @Override
    public Overtake carryOut(Attempt attempt) {
        ReservationState promise = byAgent[attempt.agent().host().index()];
        Overtake overtake = promise == null ? Overtake.NONE : promise.carryOut(attempt);
        if (overtake.counted()) {
            // The promised time may have moved, and with it what is free.
            knownHolds.clear();
        }
        return overtake;
    }

    @Override
    public Task holdBack(Task task, Shape shape, List<AgentState> agents) {
        for (AgentState agent : agents) {
            ReservationState promise =
                    Objects.requireNonNull(byAgent[agent.host().index()]);
            if (promise.holdsBackFirstTime()) {
                ledger.heldBackFor(promise.task());
            }
        }
        Task holder = holderOf(agents.get(0));
        if (agents.size() == shape.fitting(task, farm).size() && isTypical(task, shape)) {
            Estimates.Expected expected = estimates.of(task);
            KnownHold hold = new KnownHold(expected.estimate(), expected.prediction(), holder);
            List<KnownHold> known = knownHolds.computeIfAbsent(shape, absent -> new ArrayList<>());
            known.removeIf(other -> hold.covers(other.estimate(), other.prediction()));
            known.add(hold);
        }
        return holder;
    }

    /** A task is held wherever a task of its shape that looked no longer was. */
    @Override
    public @Nullable Task knownHolder(Task task, Shape shape) {
        List<KnownHold> known = knownHolds.get(shape);
        if (known == null || !isTypical(task, shape)) {
            return null;
        }
        Estimates.Expected expected = estimates.of(task);
        for (KnownHold hold : known) {
            if (hold.covers(expected.estimate(), expected.prediction())) {
                return hold.holder();
            }
        }
        return null;
    }

    @Override
    public boolean favoursBuildOf(Task task) {
        boolean exclusivity =
                farm.hasExclusivity() || exclusiveTaskPromised || task.spec().exclusive();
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
        for (ReservationState promise : promises) {
            next = Math.min(next, promise.nextWidening());
        }
        return Math.ceil(next);
    }

    @Override
    public BackfillResult holds() {
        return ledger.holds(promises.stream().map(ReservationState::toPromise).toList());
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
    private Collection<AgentState> preferredAgents(Task task, BackfillState standing) {
        String promised = standing.promisedAgent();
        AgentState before = promised == null ? null : farm.agent(promised);
        List<AgentState> preferred = new ArrayList<>(1);
        if (before != null) {
            preferred.add(before);
        }
        if (farm.hasExclusivity() || task.spec().exclusive()) {
            preferred.addAll(new LinkedHashSet<>(farm.build(task).agents()));
        }
        return preferred;
    }

    private EarliestStarts openings(Shape shape) {
        EarliestStarts known = openings.get(shape);
        if (known == null) {
            known = new EarliestStarts(shape, farm.now(), outlook, this::canBePromised);
            openings.put(shape, known);
        }
        return known;
    }

    private boolean canBePromised(AgentState agent) {
        return byAgent[agent.host().index()] == null && !agent.host().oneShot();
    }

    private record KnownHold(double estimate, double prediction, Task holder) {
        boolean covers(double otherEstimate, double otherPrediction) {
            return otherEstimate >= estimate && otherPrediction >= prediction;
        }
    }
}
