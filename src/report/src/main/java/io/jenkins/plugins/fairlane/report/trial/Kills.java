package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What a schedule killed for memory. A killed build ends early and makes room, so kills pass for speed.
 *
 * @param work the durations of the tasks that were killed, in seconds
 */
record Kills(long count, double work) {
    /** Of all the tasks and of all their work. Any change to a replay moves kills by about as much. */
    private static final double CHANCE = 0.001;

    static Kills in(Schedule schedule, List<ScenarioTask> entries) {
        ToDoubleFunction<Run> duration =
                run -> entries.get((int) run.task().sequence()).duration();
        DoubleSummaryStatistics killed = schedule.runs().stream()
                .filter(run -> run.outcome() == Outcome.KILLED)
                .mapToDouble(duration)
                .summaryStatistics();
        return new Kills(killed.getCount(), killed.getSum());
    }

    /** How many more of a group's tasks are killed than before; 0 if chance explains it. */
    static int more(Figures before, Figures after) {
        int more = after.killed() - before.killed();
        return more > CHANCE * after.tasks() ? more : 0;
    }

    /** Whether these are more than the others, or of longer tasks, beyond chance. */
    boolean exceed(Kills others, List<ScenarioTask> entries) {
        return count > 0
                && (count - others.count > CHANCE * entries.size()
                        || work - others.work
                                > CHANCE
                                        * entries.stream()
                                                .mapToDouble(ScenarioTask::duration)
                                                .sum());
    }
}
