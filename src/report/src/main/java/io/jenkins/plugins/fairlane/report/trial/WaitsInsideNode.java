package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The time for which a workload's tasks hold an executor while they only wait. */
final class WaitsInsideNode {
    private final Scenario scenario;
    private final Set<@Nullable String> parents;

    WaitsInsideNode(Scenario scenario) {
        this.scenario = scenario;
        parents = scenario.tasks().stream().map(ScenarioTask::parent).collect(Collectors.toSet());
    }

    Stream<Map.Entry<Task, Double>> secondsIn(Schedule schedule) {
        return schedule.lastRuns().map(run -> Map.entry(run.task(), heldInVain(run, schedule)));
    }

    /** The workload if that job gave its executor back before it waits. What follows comes as much later. */
    Scenario movedOutside(String job) {
        Map<String, ScenarioTask> own = scenario.tasks().stream()
                .filter(task -> task.job().equals(job))
                .collect(Collectors.toMap(ScenarioTask::id, task -> task));
        Map<String, List<String>> nested = scenario.tasks().stream()
                .filter(task -> own.containsKey(task.parent()))
                .collect(Collectors.groupingBy(
                        ScenarioTask::parent, Collectors.mapping(ScenarioTask::id, Collectors.toList())));
        List<ScenarioTask> tasks = new ArrayList<>();
        for (ScenarioTask task : scenario.tasks()) {
            Set<String> earlier = new LinkedHashSet<>(task.after());
            Deque<String> open = new ArrayDeque<>(earlier);
            double pause = task.after().stream()
                    .map(own::get)
                    .filter(Objects::nonNull)
                    .mapToDouble(ScenarioTask::paused)
                    .max()
                    .orElse(0);
            while (!open.isEmpty()) {
                nested.getOrDefault(open.pop(), List.of()).stream()
                        .filter(earlier::add)
                        .forEach(open::add);
            }
            boolean released = own.containsKey(task.parent());
            if (released) {
                earlier.add(task.parent());
            }
            boolean waits = own.containsKey(task.id());
            tasks.add(new ScenarioTask(
                    task.id(),
                    waits ? task.duration() - task.paused() + task.tail() : task.duration(),
                    task.submit(),
                    task.job(),
                    task.block(),
                    task.build(),
                    task.label(),
                    released ? null : task.parent(),
                    List.copyOf(earlier),
                    released && task.after().isEmpty() ? 0 : task.delay() + pause,
                    task.options(),
                    task.facts(),
                    task.outcome(),
                    waits ? 0 : task.tail(),
                    waits ? 0 : task.paused(),
                    task.used(),
                    task.queueing(),
                    task.recorded()));
        }
        return scenario.with(scenario.agents(), scenario.clouds(), tasks);
    }

    /** In a pause, or while its nested tasks wait and run. */
    private double heldInVain(Run run, Schedule schedule) {
        ScenarioTask task = scenario.tasks().get((int) run.task().sequence());
        ScenarioAgent agent = schedule.agents().get(run.agent());
        double speed = agent == null ? 1 : agent.speed();
        return parents.contains(task.id())
                ? Math.max(0, run.seconds() - task.duration() / speed - task.tail())
                : task.paused() / speed;
    }
}
