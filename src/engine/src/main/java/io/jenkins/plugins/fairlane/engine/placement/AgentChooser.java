package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A machine method: the last word among agents that are equally suitable. */
interface AgentChooser {
    /** @param candidates at least one, in the order of their names */
    AgentState choose(Task task, Pool pool, List<AgentState> candidates);

    /** The candidate with the least cost; then with fewer running tasks; then the first. */
    static AgentState cheapest(List<AgentState> candidates, ToDoubleFunction<AgentState> cost) {
        AgentState best = candidates.get(0);
        double least = cost.applyAsDouble(best);
        for (AgentState agent : candidates) {
            double own = cost.applyAsDouble(agent);
            if (own < least
                    || own == least
                            && agent.occupants().size() < best.occupants().size()) {
                best = agent;
                least = own;
            }
        }
        return best;
    }

    /** All the candidates with the least cost, in their order. */
    static List<AgentState> allCheapest(List<AgentState> candidates, ToDoubleFunction<AgentState> cost) {
        List<AgentState> best = new ArrayList<>();
        double least = Double.POSITIVE_INFINITY;
        for (AgentState agent : candidates) {
            double own = cost.applyAsDouble(agent);
            if (own < least) {
                best.clear();
                least = own;
            }
            if (own <= least) {
                best.add(agent);
            }
        }
        return best;
    }
}
