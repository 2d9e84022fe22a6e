package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.TaskPriorities;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A waiting task's priority as people are told it.
 *
 * @param priority as it counts now
 * @param source completes "priority 2, from ..."
 */
public record PriorityStatus(int priority, String source) {

    /** By task id. */
    public static Map<String, PriorityStatus> ofWaiting(Snapshot snapshot) {
        TaskPriorities priorities = new Farm(snapshot, new Memory()).priorities();
        // Thousands of tasks have one of a few.
        Map<PriorityStatus, PriorityStatus> shared = new HashMap<>();
        return snapshot.waiting().stream()
                .collect(Collectors.toMap(
                        Task::id,
                        task -> shared.computeIfAbsent(of(task, priorities), first -> first),
                        (one, same) -> one));
    }

    private static PriorityStatus of(Task task, TaskPriorities priorities) {
        TaskSpec spec = task.spec();
        int unaged = priorities.unaged(task);
        int aged = task.promoted() ? unaged : priorities.aged(task.with(null));
        int traded = task.promoted() ? unaged : priorities.aged(task);
        int priority = task.promoted() ? unaged : Math.max(Priorities.BEST, priorities.inherited(task));
        return new PriorityStatus(
                priority,
                spec.prioritySource().wording()
                        + (spec.priority() == spec.requestedPriority()
                                ? ""
                                : ", lowered to the " + (spec.loweredByRule() ? "rule's" : "team's") + " best")
                        + (unaged == spec.priority()
                                ? ""
                                : ", lowered from " + spec.priority() + " while another team has waited an hour")
                        + (aged == unaged ? "" : ", aged from " + unaged)
                        + (traded == aged
                                ? ""
                                : (traded < aged ? ", raised from " : ", lowered from ") + aged
                                        + " by Run next within its team")
                        + (priority == traded
                                ? ""
                                : ", raised from " + traded + " for a task that waits for its outer block's agent"));
    }
}
