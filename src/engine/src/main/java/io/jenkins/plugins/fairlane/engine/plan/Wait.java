package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/** A task that stays in the queue, and why. */
public record Wait(Task task, Reason reason) {
    /** Completes "This task ...", for one that has timed out. */
    public String timeoutWording() {
        return "did not start within maxWaitSeconds " + Keys.plain(task.spec().maxWaitSeconds()) + "; last reason: "
                + reason.wording();
    }
}
