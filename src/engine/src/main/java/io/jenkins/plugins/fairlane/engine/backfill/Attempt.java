package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/**
 * A task that wants to start on an agent.
 *
 * @param victims the tasks that it would preempt, there or for a resource; empty for an ordinary start
 */
public record Attempt(Task task, AgentState agent, List<Occupant> victims) {
    public Attempt(Task task, AgentState agent) {
        this(task, agent, List.of());
    }

    /**
     * Whether this blocked task, which is earlier in the order and wants the agent, has a say in the attempt. It has
     * none against a taker of better priority. A borrower has none against the owner, unless its own priority is better
     * and the pool keeps nothing idle.
     */
    boolean answersTo(Task blocked, Farm farm) {
        if (outranks(blocked, farm) || farm.priorities().passes(task, blocked)) {
            return false;
        }
        Host host = agent.host();
        return !(host.ownedBy(task.team())
                && host.lentTo(blocked.team())
                && (host.pool().keepIdle() > 0
                        || farm.priorities().aged(blocked) >= farm.priorities().aged(task)));
    }

    /**
     * The same for one that wants these resources, wherever it runs. Once they are free, it holds back no awaited task, whose
     * block may have the very executor that it waits for.
     */
    boolean depletes(Task blocked, Amounts wanted, Farm farm) {
        return !outranks(blocked, farm)
                && farm.quotas().contested(task, wanted) != null
                && (!farm.nesting().isAwaited(task)
                        || !farm.priorities().leads(task) && farm.quotas().lacks(wanted));
    }

    /** Whether the task fits the same agents as any other of its shape, and answers to the same blocked tasks there. */
    static boolean isTypical(Task task, Shape shape, Farm farm) {
        return !shape.labelAgents().hasOwner(task.team())
                && !farm.nesting().isAwaited(task)
                && shape.onlyForOwnBuild(task).isEmpty();
    }

    private boolean outranks(Task blocked, Farm farm) {
        return !victims.isEmpty()
                && !blocked.promoted()
                && farm.priorities().unaged(blocked) > farm.priorities().unaged(task);
    }
}
