package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/**
 * A task and its agent.
 *
 * @param pool the pool whose machine method chose the agent
 */
public record Start(Task task, Host host, Pool pool, List<Overtake> overtakes) {
    /** A start that passes nobody. */
    public static Start of(Task task, Fleet fleet, Host host) {
        return new Start(task, host, fleet.agentsOf(task.label()).home(), List.of());
    }
}
