package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/**
 * Waiting tasks that are stuck for the same cause.
 *
 * @param obstacle what would still be in their way once everything that can end has ended
 * @param holders the running tasks that are in their way, and wait themselves
 */
public record Stall(Kind kind, Reason obstacle, List<Task> waiting, List<Task> holders) {
    /** Completes "This task ...". Like a reason, it names no other job. */
    public String wording() {
        return switch (kind) {
            case IMPOSSIBLE, AGENT_FAILS -> obstacle.wording();
            case CYCLE ->
                "is in a cycle of blocks that wait for each other: " + obstacle.contested()
                        + " is held by blocks that wait for nested tasks, which cannot start either";
            case BEHIND_CYCLE ->
                "can never start while " + obstacle.contested() + " is held by a cycle of waiting blocks";
            case HOLDERS_WAIT ->
                "is stuck: " + obstacle.contested()
                        + " is held by blocks that are all waiting themselves, for a lock, an input or a nested task";
        };
    }

    /** How tasks come to be stuck. */
    public enum Kind {
        /** No agent could take them, even if it were empty. */
        IMPOSSIBLE,
        /** They are nested in blocks that hold what they, or each other's nested tasks, need. */
        CYCLE,
        /** They need what such a cycle holds. */
        BEHIND_CYCLE,
        /** All that they could use is held by blocks that wait for something outside the scheduler's sight. */
        HOLDERS_WAIT,
        /** The agents that a cloud brings for them do not come online. */
        AGENT_FAILS;

        /** Whether it lasts until a build is aborted, or agents or settings change. */
        public boolean certain() {
            return this != HOLDERS_WAIT && this != AGENT_FAILS;
        }
    }
}
