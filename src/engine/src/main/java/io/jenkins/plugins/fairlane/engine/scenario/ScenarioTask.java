package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.CauseKind;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A task, with the truths about it that the scheduler is never told.
 *
 * @param submit the earliest time at which it is submitted
 * @param parent the task that it is nested in
 * @param after the tasks that must end before it is submitted
 * @param delay how long after its parent's start and those ends it is submitted
 * @param tail how long it keeps its executor after its last nested task has ended
 * @param outcome how it ends on a sound agent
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
        Set<CauseKind> causes,
        Outcome outcome,
        double tail) {

    public ScenarioTask submittedAt(double time, List<String> following) {
        return new ScenarioTask(
                id, duration, time, job, block, build, label, parent, following, delay, options, causes, outcome, tail);
    }
}
