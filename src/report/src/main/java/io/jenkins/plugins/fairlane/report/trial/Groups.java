package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Each task's team and priority under one policy, so that a group has the same tasks under every contender. */
final class Groups {
    private final TaskSpec[] spec;

    Groups(Schedule schedule, int taskCount) {
        spec = new TaskSpec[taskCount];
        Stream.concat(
                        schedule.runs().stream().map(Run::task),
                        schedule.unstarted().stream().map(Schedule.Unstarted::task))
                .forEach(task -> spec[(int) task.sequence()] = task.spec());
    }

    <K extends Comparable<K>> Map<K, Figures> figures(Schedule schedule, Function<TaskSpec, K> group) {
        Map<K, Tally> tallies = new HashMap<>();
        Function<Task, Tally> tally =
                task -> tallies.computeIfAbsent(group.apply(spec[(int) task.sequence()]), key -> new Tally(schedule));
        schedule.runs().forEach(run -> tally.apply(run.task()).add(run));
        schedule.unstarted().forEach(task -> tally.apply(task.task()).add(task));
        Map<K, Figures> figures = new TreeMap<>();
        double capacity = Capacity.of(schedule);
        tallies.forEach((key, sum) -> figures.put(key, sum.figures(capacity)));
        return figures;
    }
}
