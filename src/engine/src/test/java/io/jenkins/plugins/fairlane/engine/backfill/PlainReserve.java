package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.BackfillState;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** Works out every agent's earliest start for each reservation. */
public final class PlainReserve implements Backfill {
    private final Farm farm;
    private final OvertakeLedger ledger;
    private final Widening widening = new Widening();
    private final Map<AgentState, ReservationState> byAgent = new LinkedHashMap<>();

    public PlainReserve(Farm farm) {
        this.farm = farm;
        this.ledger = new OvertakeLedger(farm);
    }

    @Override
    public void blocked(Task task, Shape shape) {
        int overtakesLeft = ledger.open(task);
        BackfillState state = farm.memory().backfill().of(task);
        AvailabilityProfile profile = new AvailabilityProfile(farm);
        ToDoubleFunction<AgentState> soonest = agent -> profile.soonest(Fit.on(agent, task, shape.nested()), agent);
        List<AgentState> preferred = new ArrayList<>();
        shape.agents().stream()
                .filter(agent -> agent.name().equals(state.reservedAgent()))
                .forEach(preferred::add);
        if (farm.hasExclusivity() || task.spec().exclusive()) {
            preferred.addAll(farm.build(task).agents());
        }
        List<AgentState> free = shape.agents().stream()
                .filter(agent -> !byAgent.containsKey(agent) && !agent.host().oneShot())
                .sorted(Comparator.comparingDouble(
                                (AgentState agent) -> Math.max(farm.now(), soonest.applyAsDouble(agent)))
                        .thenComparing(agent -> !preferred.contains(agent))
                        .thenComparingDouble(soonest)
                        .thenComparingInt(preferred::indexOf))
                .toList();
        if (free.isEmpty()) {
            return;
        }
        double time = Math.min(
                Math.max(farm.now(), soonest.applyAsDouble(free.get(0))),
                Objects.requireNonNullElse(state.reservedTime(), Double.POSITIVE_INFINITY));
        ReservationState reservation = new ReservationState(task, shape, time, overtakesLeft, farm, profile);
        for (AgentState agent : free) {
            reservation.hold(agent);
            byAgent.put(agent, reservation);
            if (!reservation.wantsAnotherAgent(widening)) {
                break;
            }
        }
    }

    @Override
    public boolean ignores(Task task, Shape shape) {
        return false;
    }

    @Override
    public Verdict judge(Attempt attempt) {
        ReservationState reservation = byAgent.get(attempt.agent());
        return reservation == null ? Verdict.CLEAR : reservation.judge(attempt);
    }

    @Override
    public Overtake carryOut(Attempt attempt) {
        ReservationState reservation = byAgent.get(attempt.agent());
        return reservation == null ? Overtake.NONE : reservation.carryOut(attempt);
    }

    @Override
    public Task holdBack(Task task, Shape shape, List<AgentState> agents) {
        agents.forEach(agent -> ledger.heldBackFor(byAgent.get(agent).task()));
        return byAgent.get(agents.get(0)).task();
    }

    @Override
    public OptionalDouble competingWork(Task task) {
        return new Reserve(farm).competingWork(task);
    }

    @Override
    public BackfillResult result() {
        return ledger.result(byAgent.values().stream()
                .distinct()
                .map(ReservationState::toReservation)
                .toList());
    }
}
