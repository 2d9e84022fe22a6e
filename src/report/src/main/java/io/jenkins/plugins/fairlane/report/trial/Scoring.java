package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns the schedules of one workload into results. */
final class Scoring {
    private static final String RECORDED = "what really happened";
    private static final int MOST_UNSTARTED = 10;

    private final Scenario workload;
    private final Baseline baseline;
    /** By sequence, so that a group has the same tasks under every contender. */
    private final TaskSpec[] specs;

    private final @Nullable String[] folders;

    /** @param grouped gives every task its team, folder and priority */
    Scoring(Scenario workload, Baseline baseline, Schedule grouped) {
        this.workload = workload;
        this.baseline = baseline;
        specs = new TaskSpec[workload.tasks().size()];
        folders = new String[specs.length];
        Map<String, TeamFolder> byJob = new HashMap<>();
        grouped.tasks().forEach(task -> {
            specs[(int) task.sequence()] = task.spec();
            folders[(int) task.sequence()] = byJob.computeIfAbsent(
                            task.job(),
                            job -> TeamFolder.of(task, grouped.fleet().policy()))
                    .folder();
        });
    }

    Result ofRecord(Schedule real) {
        return result(RECORDED, Role.RECORDED, real, null, false, Double.NaN);
    }

    Result of(Contender contender, Schedule own) {
        Scenario farm = contender.scenario();
        boolean sameFarm =
                farm.agents().equals(workload.agents()) && farm.clouds().equals(workload.clouds());
        Match match = workload.isRecorded() && sameFarm && contender.role() != Role.BASELINE
                ? Match.of(workload.tasks(), own)
                : null;
        return result(
                contender.name(),
                contender.role(),
                contender.measured(own),
                match,
                baseline.isComparable(own),
                baseline.extraCost(contender, own));
    }

    /** For a workload whose tasks may have been changed, though not in their number or order. */
    Figures overall(Contender contender, Schedule own) {
        Schedule measured = contender.measured(own);
        double capacity = new Occupancy(measured).utilization().capacity();
        return Figures.of(measured, workload.tasks(), false, lacksTasks(own, false), capacity);
    }

    private boolean lacksTasks(Schedule schedule, boolean real) {
        return !workload.incomplete().isEmpty()
                || Baseline.unrunIn(schedule).findAny().isPresent()
                || !real && !workload.tasks().stream().allMatch(ScenarioTask::isReplayed);
    }

    private Result result(
            String name, Role role, Schedule schedule, @Nullable Match match, boolean comparable, double extraCost) {
        boolean real = role == Role.RECORDED;
        boolean lacking = lacksTasks(schedule, real) || !real && !comparable;
        Utilization use = new Occupancy(schedule).utilization();
        Function<Schedule, Figures> figures = part -> Figures.of(part, workload.tasks(), real, lacking, use.capacity());
        return new Result(
                name,
                role,
                figures.apply(schedule),
                by(task -> specs[task].team().name(), schedule, figures),
                by(task -> folders[task], schedule, figures),
                by(task -> specs[task].priority(), schedule, figures),
                use,
                schedule.unstarted().stream()
                        .filter(left -> !left.cancelled())
                        .limit(MOST_UNSTARTED)
                        .toList(),
                match,
                comparable,
                !real && !comparable && baseline.killsMore(schedule),
                extraCost);
    }

    /** @param group is given a task's sequence; null leaves the task out */
    private <K extends Comparable<K>> Map<K, Figures> by(
            IntFunction<@Nullable K> group, Schedule all, Function<Schedule, Figures> figures) {
        Map<@Nullable K, Schedule> parts = new HashMap<>();
        Function<Task, Schedule> partOf = task -> parts.computeIfAbsent(
                group.apply((int) task.sequence()),
                key -> new Schedule(all.fleet(), all.agents(), new ArrayList<>(), new ArrayList<>()));
        all.runs().forEach(run -> partOf.apply(run.task()).runs().add(run));
        all.unstarted().forEach(left -> partOf.apply(left.task()).unstarted().add(left));
        parts.remove(null);
        Map<K, Figures> byGroup = new TreeMap<>();
        parts.forEach((key, part) -> byGroup.put(key, figures.apply(part)));
        return byGroup;
    }
}
