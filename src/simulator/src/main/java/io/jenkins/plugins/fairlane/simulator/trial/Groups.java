package io.jenkins.plugins.fairlane.simulator.trial;

import io.jenkins.plugins.fairlane.engine.policy.Terms;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Each task's team and priority under one policy, so that a group has the same tasks under every contender. */
public final class Groups {
    private final Terms[] terms;

    public Groups(Schedule schedule, int taskCount) {
        terms = new Terms[taskCount];
        Stream.concat(
                        schedule.runs().stream().map(Run::task),
                        schedule.unstarted().stream().map(Schedule.Unstarted::task))
                .forEach(task -> terms[(int) task.sequence()] = task.terms());
    }

    <K extends Comparable<K>> Map<K, Figures> figures(Schedule schedule, Function<Terms, K> group) {
        Map<K, Tally> tallies = new HashMap<>();
        Function<Task, Tally> tally = task ->
                tallies.computeIfAbsent(group.apply(terms[(int) task.sequence()]), key -> new Tally(schedule.fleet()));
        schedule.runs().forEach(run -> tally.apply(run.task()).add(run));
        schedule.unstarted().forEach(task -> tally.apply(task.task()).add(task));
        Map<K, Figures> figures = new TreeMap<>();
        tallies.forEach((key, sum) -> figures.put(key, sum.figures()));
        return figures;
    }
}
