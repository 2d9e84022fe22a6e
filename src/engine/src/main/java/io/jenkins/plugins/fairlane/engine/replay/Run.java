package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import org.jspecify.annotations.Nullable;

/**
 * One run of a task on an agent.
 *
 * @param end infinity if the replay ended first
 * @param overtook how many blocked tasks it passed
 * @param preemptedFor the id of the task that preempted it
 */
public record Run(
        Task task,
        String agent,
        double start,
        double end,
        Outcome outcome,
        int overtook,
        @Nullable String preemptedFor) {
    public double seconds() {
        return end - start;
    }

    /** Since its task was first submitted. */
    public double waited() {
        return start - task.submitted();
    }

    Run of(Task other) {
        return new Run(other, agent, start, end, outcome, overtook, preemptedFor);
    }

    Run ended(double time, Outcome how, @Nullable String taker) {
        return new Run(task, agent, start, time, how, overtook, taker);
    }
}
