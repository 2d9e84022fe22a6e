package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/**
 * A task that wants to start on an agent.
 *
 * @param victims the occupants that it would preempt; empty for an ordinary start
 */
public record Attempt(Task task, AgentState agent, List<Occupant> victims) {
    public Attempt(Task task, AgentState agent) {
        this(task, agent, List.of());
    }

    /** Whether this blocked task, which is earlier in the order, has a say in the attempt. */
    boolean answersTo(Task blocked, Farm farm) {
        if (!victims.isEmpty() && blocked.spec().priority() > task.spec().priority()) {
            return false;
        }
        Host host = agent.host();
        return !(host.ownedBy(task.team())
                && host.lentTo(blocked.team())
                && blocked.priorityAt(farm.now(), farm.policy()) >= task.priorityAt(farm.now(), farm.policy()));
    }
}
