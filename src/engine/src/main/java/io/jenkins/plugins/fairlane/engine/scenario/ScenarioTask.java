package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task, with the truths about it that the scheduler is never told.
 *
 * @param submit the earliest time at which it is submitted
 * @param parent the task that it is nested in
 * @param after the tasks that must end before it is submitted
 * @param delay how long after its parent's start and those ends it is submitted
 * @param outcome how it ends on a sound agent
 * @param tail how long it keeps its executor after its last nested task has ended
 * @param paused the part of its duration in which it only waits, as in {@code input}
 * @param recorded what really became of it, if it comes from a record
 */
public record ScenarioTask(
        String id,
        double duration,
        double submit,
        String job,
        String block,
        String build,
        String label,
        @Nullable String parent,
        List<String> after,
        double delay,
        Options options,
        BuildFacts facts,
        Outcome outcome,
        double tail,
        double paused,
        @Nullable Recorded recorded) {
    public ScenarioTask submittedAt(double time, List<String> following) {
        return new ScenarioTask(
                id, duration, time, job, block, build, label, parent, following, delay, options, facts, outcome, tail,
                paused, recorded);
    }

    /** @param submit null if nobody knows how long it waited */
    public record Recorded(String agent, @Nullable Double submit, double start, double end) {}
}
