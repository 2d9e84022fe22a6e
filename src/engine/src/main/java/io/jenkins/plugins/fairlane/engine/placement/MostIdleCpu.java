package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.CpuSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;

/** The agent with the most idle CPUs. Samples lag, so each task started since costs one. */
record MostIdleCpu(Map<String, CpuSample> samples) implements AgentChooser {
    @Override
    public AgentState choose(Task task, Pool pool, List<AgentState> candidates) {
        return AgentChooser.cheapest(candidates, agent -> -idleCpus(agent));
    }

    private double idleCpus(AgentState agent) {
        CpuSample sample = samples.get(agent.name());
        if (sample == null) {
            return Double.NEGATIVE_INFINITY;
        }
        double idle = sample.idleCpus();
        for (Occupant occupant : agent.occupants()) {
            idle -= occupant.run().started() >= sample.taken() ? 1 : 0;
        }
        return idle;
    }
}
