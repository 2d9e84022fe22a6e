package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.history.Rotation;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/** At random among the agents with the least load. */
record JobLoad(Rotation rotation) implements AgentChooser {
    @Override
    public AgentState choose(Task task, Pool pool, List<AgentState> candidates) {
        List<AgentState> lightest = AgentChooser.allCheapest(candidates, AgentState::load);
        return lightest.get(rotation.draw(lightest.size()));
    }
}
