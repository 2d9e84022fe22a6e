package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.report.usage.TimeToResult;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * One task's wait and end in a schedule, counted as the daily totals count a recorded run's.
 *
 * @param since when its wait began, before any time that it was blocked; not a number if nobody knows
 * @param until when it started, timed out or was cancelled
 * @param entry what the workload says of it
 */
record TaskTimes(ScenarioTask entry, double since, double until, double ended, Outcome outcome) {
    /**
     * Tasks that are stuck in the queue for good have no times.
     *
     * @param real whether it is what really happened, where an unknown wait stays unknown
     */
    static Stream<TaskTimes> in(Schedule schedule, List<ScenarioTask> entries, boolean real) {
        Function<Task, ScenarioTask> entryOf = task -> entries.get((int) task.sequence());
        ToDoubleFunction<Task> since = task -> real && entryOf.apply(task).hasUnknownWait()
                ? Double.NaN
                : task.submitted() - entryOf.apply(task).queueing().blocked();
        Stream<TaskTimes> ran = schedule.lastRuns()
                .map(run -> new TaskTimes(
                        entryOf.apply(run.task()),
                        since.applyAsDouble(run.task()),
                        run.start(),
                        run.end(),
                        run.outcome()));
        Stream<TaskTimes> left = schedule.unstarted().stream()
                .filter(one -> !Double.isNaN(one.left()))
                .map(one -> new TaskTimes(
                        entryOf.apply(one.task()),
                        since.applyAsDouble(one.task()),
                        one.left(),
                        one.left(),
                        Outcome.ABORTED));
        return Stream.concat(ran, left);
    }

    /** Not a number if nobody knows. */
    double waited() {
        return until - since;
    }

    TimeToResult span() {
        ScenarioTask.Recorded recorded = entry.recorded();
        if (recorded != null && recorded.buildUnfinished()) {
            return TimeToResult.ENDLESS;
        }
        return new TimeToResult(since - (recorded == null ? 0 : recorded.buildAge()), ended, outcome);
    }
}
