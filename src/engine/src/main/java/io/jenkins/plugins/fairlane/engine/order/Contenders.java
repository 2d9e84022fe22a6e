package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.policy.Account;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first level of the tree of shares at which a label's agents are contested. Those above it are left out of the
 * order. An organisation has less load on a label with fewer agents, which would put that label's tasks before all its
 * other repositories. That still happens while another top-level folder waits for the same agents.
 */
final class Contenders {
    private final Farm farm;
    private final Map<LabelState, Integer> firstLevels = new IdentityHashMap<>();
    private @Nullable Map<LabelState, Waiting> byLabel;

    Contenders(Farm farm) {
        this.farm = farm;
    }

    int firstLevel(LabelState label) {
        return waiting().isEmpty() ? 0 : firstLevels.computeIfAbsent(label, this::sharedLevels);
    }

    private int sharedLevels(LabelState label) {
        Waiting own = waiting().get(label);
        Waiting all = own;
        for (Map.Entry<LabelState, Waiting> other : waiting().entrySet()) {
            if (all.sharedLevels() > 0
                    && (own.forResources() && other.getValue().forResources()
                            || label.labelAgents().overlaps(other.getKey().labelAgents()))) {
                all = all.and(other.getValue());
            }
        }
        return all.sharedLevels();
    }

    /** Empty if no account lies in another. */
    private Map<LabelState, Waiting> waiting() {
        if (byLabel == null) {
            byLabel = new IdentityHashMap<>();
            List<TaskGroup> groups = farm.waiting().groups();
            if (groups.stream().anyMatch(group -> group.oldest().account().parent() != null)) {
                for (TaskGroup group : groups) {
                    Task task = group.oldest();
                    Waiting one = new Waiting(
                            task.account(),
                            task.account().depth(),
                            !task.resources().isEmpty());
                    byLabel.merge(farm.label(task.label()), one, Waiting::and);
                }
            }
        }
        return byLabel;
    }

    /** Some tasks, whose accounts all lie in so many of one's levels. */
    private record Waiting(Account example, int sharedLevels, boolean forResources) {
        Waiting and(Waiting other) {
            int levels = Math.min(Math.min(sharedLevels, other.sharedLevels), example.levelsSharedWith(other.example));
            return new Waiting(example, levels, forResources || other.forResources);
        }
    }
}
