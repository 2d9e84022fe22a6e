package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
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

        Utilization use,
        List<Schedule.Unstarted> unstarted,
        @Nullable Match match) {
    private static final int MOST_UNSTARTED = 10;

    /** @param specs give each task's team and priority, by its sequence */
    static Result of(String name, Role role, Schedule schedule, TaskSpec[] specs, @Nullable Match match) {
        Utilization use = new Occupancy(schedule).utilization();
        return new Result(
                name,
                role,
                Figures.of(schedule, use.capacity()),
                by(task -> specs[(int) task.sequence()].team().name(), schedule, use.capacity()),
                by(task -> specs[(int) task.sequence()].priority(), schedule, use.capacity()),
                use,
                schedule.unstarted().stream().limit(MOST_UNSTARTED).toList(),
                match);
    }

    private static <K extends Comparable<K>> Map<K, Figures> by(
            Function<Task, K> group, Schedule all, double capacity) {
        Map<K, Schedule> parts = new HashMap<>();
        Function<Task, Schedule> partOf = task -> parts.computeIfAbsent(
                group.apply(task),
                key -> new Schedule(all.fleet(), all.agents(), new ArrayList<>(), new ArrayList<>()));
        all.runs().forEach(run -> partOf.apply(run.task()).runs().add(run));
        all.unstarted().forEach(left -> partOf.apply(left.task()).unstarted().add(left));
        Map<K, Figures> figures = new TreeMap<>();
        parts.forEach((key, part) -> figures.put(key, Figures.of(part, capacity)));
        return figures;
    }
}
