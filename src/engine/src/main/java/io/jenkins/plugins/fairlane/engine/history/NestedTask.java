package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a nested task has needed, in terms that hold for the next build too.
 *
 * @param label null if no agent of its own had it, as with a pod's generated label
 * @param clouds those that could bring it an agent
 * @param sameAgent whether it asked by name for the agent of the block that it was in
 */
public record NestedTask(@Nullable String label, List<String> clouds, boolean sameAgent, int load) {
    public static NestedTask of(Task task, @Nullable String agentOfParent, Fleet fleet) {
        if (task.label().equals(agentOfParent)) {
            return new NestedTask(null, List.of(), true, task.load());
        }
        LabelAgents agents = fleet.agentsOf(task.label());
        return new NestedTask(
                agents.hosts().stream().anyMatch(host -> host.cloud() == null) ? task.label() : null,
                agents.clouds().stream()
                        .map(cloud -> cloud.requireCloud().name())
                        .toList(),
                false,
                task.load());
    }

    /** Whether any agent or cloud was there for it. */
    boolean hadAgents() {
        return label != null || sameAgent || !clouds.isEmpty();
    }
}
