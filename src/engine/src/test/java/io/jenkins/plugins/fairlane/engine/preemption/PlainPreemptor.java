package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Searches every agent for every taker. */
public final class PlainPreemptor {
    private PlainPreemptor() {}

    /** @param allowed whether backfill and owners let a preemption be made */
    public static @Nullable Attempt find(Task taker, Shape shape, Farm farm, Predicate<Attempt> allowed) {
        if (farm.snapshot().phase() != Phase.NORMAL
                || PreemptionRule.entitledFrom(taker, farm.policy()) > farm.now() + Task.TIME_TOLERANCE) {
            return null;
        }
        List<Victims> sets = new ArrayList<>();
        for (AgentState agent : shape.agents()) {
            if ((agent.draining() || shape.lacksResources())
                    && Fit.on(agent, taker, shape).fits()
                    && shape.fitOfTotals().fits()) {
                return null;
            }
            Victims victims = farm.deadlocks().allows(taker, agent)
                    ? new VictimSearch(farm, taker, shape, agent).best(null)
                    : null;
            if (victims != null && allowed.test(victims.attempt())) {
                sets.add(victims);
            }
        }
        return sets.stream().min(Victims.PREFERENCE).map(Victims::attempt).orElse(null);
    }
}
