package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/**
 * A waiting task's priority as people are told it.
 *
 * @param priority as it counts now, after aging
 * @param source completes "priority 2, from ..."
 */
public record PriorityStatus(int priority, String source) {
    public static PriorityStatus of(Task task, Snapshot snapshot) {
        TaskSpec spec = task.spec();
        int priority = task.promoted() ? spec.priority() : task.priorityAt(snapshot.now(), snapshot.policy());
        return new PriorityStatus(
                priority,
                spec.prioritySource().wording()
                        + (spec.priority() == spec.requestedPriority()
                                ? ""
                                : ", lowered to the " + (spec.loweredByRule() ? "rule's" : "team's") + " best")
                        + (priority == spec.priority() ? "" : ", aged from " + spec.priority()));
    }
}
