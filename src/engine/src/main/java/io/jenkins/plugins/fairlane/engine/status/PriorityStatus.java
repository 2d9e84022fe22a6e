package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.policy.Terms;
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
        Terms terms = task.terms();
        int priority = task.promoted() ? terms.priority() : task.priorityAt(snapshot.now(), snapshot.policy());
        return new PriorityStatus(
                priority,
                terms.prioritySource().wording()
                        + (terms.priority() == terms.claimedPriority() ? "" : ", lowered to the team's best")
                        + (priority == terms.priority() ? "" : ", aged from " + terms.priority()));
    }
}
