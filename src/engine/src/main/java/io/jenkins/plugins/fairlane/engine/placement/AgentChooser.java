package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.history.Rotation;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The machine methods: the last word among agents that are equally suitable. */
record AgentChooser(Farm farm, Rotation rotation, ExpectedWait expectedWait) {

    /** @param candidates at least one, in the order of their names */
    AgentState choose(Task task, Pool pool, List<AgentState> candidates) {
        return switch (pool.machineMethod()) {
            case EXPECTED_WAIT ->
                expectedWait.choose(task, candidates, pool.namesMachineMethod() ? candidates : leastBooked(candidates));
            case ROUNDROBIN, ROUNDROBIN_JOBLOAD -> nextByName(rotation.previous(pool), candidates);
            case JOB_LOAD -> {
                List<AgentState> lightest = allCheapest(candidates, AgentState::load);
                yield lightest.get(rotation.draw(lightest.size()));
            }
            case CPU -> cheapest(candidates, agent -> -idleCpus(agent));
        };
    }

    /** Agents whose size is not known cannot be compared, and all stay. */
    private static List<AgentState> leastBooked(List<AgentState> candidates) {
        double least = Double.POSITIVE_INFINITY;
        for (AgentState agent : candidates) {
            least = agent.bookedPart() < least ? agent.bookedPart() : least;
        }
        double most = least;
        return Double.isInfinite(least)
                ? candidates
                : candidates.stream()
                        .filter(agent -> !(agent.bookedPart() > most))
                        .toList();
    }

    private static AgentState nextByName(@Nullable String previous, List<AgentState> candidates) {
        return candidates.stream()
                .filter(agent -> previous == null || agent.name().compareTo(previous) > 0)
                .findFirst()
                .orElse(candidates.get(0));
    }

    /** Samples lag, so each task started since the latest costs one. */
    private static double idleCpus(AgentState agent) {
        AgentSample sample = agent.sample();
        if (Double.isNaN(sample.idleCpus())) {
            return Double.NEGATIVE_INFINITY;
        }
        double idle = sample.idleCpus();
        for (Occupant occupant : agent.occupants()) {
            idle -= occupant.run().started() >= sample.taken() ? 1 : 0;
        }
        return idle;
    }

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
