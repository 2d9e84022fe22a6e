package io.jenkins.plugins.fairlane.simulator.trial;

import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import java.util.Map;

/** What is kept of a contender's schedule: small, however many tasks there were. */
public record Result(
        String name,
        Figures overall,
        Map<String, Figures> byTeam,
        Map<Integer, Figures> byPriority,
        Overload overload,
        Utilization use) {

    public static Result of(String name, Schedule schedule, Groups groups) {
        return new Result(
                name,
                Figures.of(schedule),
                groups.figures(schedule, spec -> spec.team().name()),
                groups.figures(schedule, TaskSpec::priority),
                Overload.of(schedule),
                Utilization.of(schedule));
    }
}
