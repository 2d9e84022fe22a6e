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
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** Works out every agent's earliest start for each reservation, and knows of no hold beforehand. */
public final class PlainReserve implements Backfill {
    private final Farm farm;
    private final OvertakeLedger ledger;
    private final Reservations reservations;

    public PlainReserve(Farm farm) {
        this.farm = farm;
        this.ledger = new OvertakeLedger(farm);
        this.reservations = new Reservations(farm, ledger, new AvailabilityProfile(farm));
    }

    @Override
    public void blocked(Task task, Shape shape) {
        BackfillState state = farm.memory().backfill().of(task);
        AvailabilityProfile profile = new AvailabilityProfile(farm);
        ToDoubleFunction<AgentState> soonest = agent -> profile.soonest(Fit.on(agent, task, shape), agent);
        List<AgentState> preferred = new ArrayList<>();
        shape.agents().stream()
                .filter(agent -> agent.name().equals(state.reservedAgent()))
                .forEach(preferred::add);
        if (farm.hasExclusivity() || task.spec().exclusive()) {
            preferred.addAll(farm.build(task).agents());
        }
        reservations.add(
                task,
                shape,
                () -> shape.agents().stream()
                        .filter(reservations::canBeReserved)
                        .min(Comparator.comparingDouble(
                                        (AgentState agent) -> Math.max(farm.now(), soonest.applyAsDouble(agent)))
                                .thenComparing(agent -> !preferred.contains(agent))
                                .thenComparingDouble(soonest)
                                .thenComparingInt(preferred::indexOf))
                        .map(agent -> new EarliestStarts.Slot(agent, soonest.applyAsDouble(agent), 0))
                        .orElse(null));
    }

    @Override
    public boolean ignores(Task task, Shape shape) {
        return false;
    }

    @Override
    public Clearance judge(Attempt attempt) {
        return reservations.judge(attempt);
    }

    @Override
    public List<Overtake> carryOut(Attempt attempt) {
        return reservations.carryOut(attempt);
    }

    @Override
    public Task holdBack(Task task, Shape shape, List<AgentState> agents) {
        return agents.stream()
                .map(agent -> reservations.holdBack(new Attempt(task, agent)))
                .toList()
                .get(0);
    }

    @Override
    public OptionalDouble competingWork(Task task) {
        return new Reserve(farm).competingWork(task);
    }

    @Override
    public double nextChange() {
        return reservations.stream()
                .mapToDouble(reservation -> Math.ceil(reservation.nextWidening()))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    @Override
    public BackfillResult result() {
        return ledger.result(
                reservations.stream().map(ReservationState::toReservation).toList());
    }
}
