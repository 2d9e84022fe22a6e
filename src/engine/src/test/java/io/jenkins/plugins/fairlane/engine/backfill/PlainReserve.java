package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.BackfillState;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Works out every agent's earliest start for each reservation, and knows of no hold beforehand. */
public final class PlainReserve extends Reservations {

    public PlainReserve(Farm farm) {
        super(farm);
    }

    @Override
    public void blocked(Task task, Shape shape) {
        BackfillState state = farm.memory().backfill().of(task);
        AvailabilityProfile fresh = new AvailabilityProfile(farm);
        ToDoubleFunction<AgentState> soonest = agent -> fresh.soonest(Fit.on(agent, task, shape), agent);
        List<AgentState> preferred = new ArrayList<>();
        shape.agents().stream()
                .filter(agent -> agent.name().equals(state.reservedAgent()))
                .forEach(preferred::add);
        if (farm.fitsByBuild(task)) {
            preferred.addAll(farm.build(task).agents());
        }
        reserve(
                task,
                shape,
                () -> shape.agents().stream()
                        .filter(this::canBeReserved)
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
    public Task holdBack(Task task, Shape shape, List<AgentState> agents) {
        return agents.stream()
                .map(agent -> holdBack(new Attempt(task, agent)))
                .toList()
                .get(0);
    }
}
