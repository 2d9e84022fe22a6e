package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What will really become of a task.
 *
 * @param task with the earliest time of its submission
 * @param duration at normal speed; infinity for a task that never ends
 * @param used its mean CPUs and its peak memory, as far as those are known
 * @param cancelAfter from its submission; infinity for never
 * @param revision null unless it is a pull request's, and that is known
 */
public record TaskScript(
        Task task,
        double duration,
        Size used,
        Outcome outcome,
        List<String> after,
        double delay,
        double tail,
        double cancelAfter,
        @Nullable String revision) {
    /** For a task that follows no other, and is left to run. */
    public TaskScript(Task task, double duration) {
        this(task, duration, Size.NONE, Outcome.DONE, List.of(), 0, 0, Double.POSITIVE_INFINITY, null);
    }
}
