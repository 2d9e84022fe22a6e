package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.history.Rotation;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/** The next agent by name after the pool's previous choice. */
record RoundRobin(Rotation rotation) implements AgentChooser {
    @Override
    public AgentState choose(Task task, Pool pool, List<AgentState> candidates) {
        String previous = rotation.previous(pool);
        for (AgentState agent : candidates) {
            if (previous == null || agent.name().compareTo(previous) > 0) {
                return agent;
            }
        }
        return candidates.get(0);
    }
}
