package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Something notable that happened to a task.
 *
 * @param agent empty for a task that never had one
 * @param detail completes a sentence about the task, and names no other job
 * @param other the task that it passed or gave way to, or that Fairlane would have started instead
 */
@Restricted(NoExternalUse.class)
public record Event(
        double time,
        Kind kind,
        Task task,
        String agent,
        String detail,
        @Nullable Task other) {
    /** Each kind has its own short list, so that frequent events do not push out rare ones. */
    public enum Kind {
        OVERTAKE,
        PREEMPTION,
        TIMEOUT,
        DIFFERENCE
    }
}
