package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a schedule: small, however many tasks there were.
 *
 * @param unstarted the first few tasks that never ran
 * @param match null unless it replays a record on the farm and under a scheduler that may have made it
 */
public record Result(
        String name,
        Role role,
        Figures overall,
        Map<String, Figures> byTeam,
        Map<Integer, Figures> byPriority,
        Overload overload,
        Utilization use,
        List<Schedule.Unstarted> unstarted,
        @Nullable Match match) {
    private static final int MOST_UNSTARTED = 10;

    /** @param specs give each task's team and priority, by its sequence */
    static Result of(String name, Role role, Schedule schedule, TaskSpec[] specs, @Nullable Match match) {
        Occupancy occupancy = new Occupancy(schedule);
        double capacity = occupancy.capacity();
        return new Result(
                name,
                role,
                Tally.overall(schedule, capacity),
                Tally.by(task -> specs[(int) task.sequence()].team().name(), schedule, capacity),
                Tally.by(task -> specs[(int) task.sequence()].priority(), schedule, capacity),
                occupancy.overload(),
                occupancy.utilization(),
                schedule.unstarted().stream().limit(MOST_UNSTARTED).toList(),
                match);
    }
}
