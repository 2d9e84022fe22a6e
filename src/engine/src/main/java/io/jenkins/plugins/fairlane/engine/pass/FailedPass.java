package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import org.jspecify.annotations.Nullable;

/**
 * What may not start without a plan. A resource or maxBuilds keeps builds from harming each other, and nobody is
 * counting them. Every other limit only shares out the farm, and is not worth stopping it for.
 */
public final class FailedPass {
    private FailedPass() {}

    /** Null if the task is left to stock Jenkins. */
    public static @Nullable Reason holds(TaskSpec spec) {
        if (spec.resources().isEmpty() && !spec.limitsBuilds()) {
            return null;
        }
        return Reason.of(
                Obstacle.ROOM,
                "waits because it %s, and Fairlane has failed to plan the queue;"
                        + " an administrator can let it start without that limit by setting mode: off",
                spec.resources().isEmpty() ? "has maxBuilds" : "asks for a resource");
    }
}
