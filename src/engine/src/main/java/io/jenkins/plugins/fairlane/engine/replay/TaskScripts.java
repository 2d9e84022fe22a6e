package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.policy.BranchKind;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Build;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Settles the spec of a scenario's tasks under its policy. */
final class TaskScripts {
    private final Scenario scenario;
    private final Function<String, Pool> homes;
    /** For each build that another one waits for, the block that waits. */
    private final Map<String, ScenarioTask> upstreamBlocks = new HashMap<>();

    private final Map<String, Integer> inheritedPriorities = new HashMap<>();
    private final Map<TaskSpec, TaskSpec> distinctSpecs = new HashMap<>();

    /** @param homes gives the pool that a label belongs to */
    TaskScripts(Scenario scenario, Function<String, Pool> homes) {
        this.scenario = scenario;
        this.homes = homes;
        Map<String, ScenarioTask> byId = new HashMap<>();
        scenario.tasks().forEach(task -> byId.put(task.id(), task));
        for (ScenarioTask task : scenario.tasks()) {
            ScenarioTask parent = byId.get(task.parent());
            if (parent != null && !parent.build().equals(task.build())) {
                upstreamBlocks.putIfAbsent(task.build(), parent);
            }
        }
    }

    List<TaskScript> scripts() {
        List<TaskScript> scripts = new ArrayList<>(scenario.tasks().size());
        for (ScenarioTask entry : scenario.tasks()) {
            inherit(entry.build());
            long sequence = scripts.size();
            Task task = new Task(
                    entry.id(),
                    sequence,
                    entry.job(),
                    entry.block(),
                    new Build(entry.build(), entry.submit(), sequence),
                    entry.label(),
                    entry.submit(),
                    entry.parent(),
                    1,
                    distinctSpecs.computeIfAbsent(spec(entry), first -> first),
                    0,
                    null);
            scripts.add(new TaskScript(
                    task,
                    entry.duration(),
                    entry.used(),
                    entry.outcome(),
                    entry.after(),
                    entry.delay(),
                    entry.tail(),
                    entry.queueing().cancelAfter(),
                    entry.facts().branch() == BranchKind.PULL_REQUEST
                            ? entry.facts().revision()
                            : null));
        }
        return scripts;
    }

    /** Works from the top of a chain of builds down, without recursion, since a file may chain any number. */
    private void inherit(String build) {
        Deque<Map.Entry<String, ScenarioTask>> chain = new ArrayDeque<>();
        String downstream = build;
        for (ScenarioTask block = upstreamBlocks.remove(build);
                block != null;
                block = upstreamBlocks.remove(downstream)) {
            chain.push(Map.entry(downstream, block));
            downstream = block.build();
        }
        chain.forEach(link ->
                inheritedPriorities.put(link.getKey(), spec(link.getValue()).priority()));
    }

    private TaskSpec spec(ScenarioTask task) {
        TaskRequest request = new TaskRequest(
                task.options(), Options.NONE, Options.NONE, task.facts(), inheritedPriorities.get(task.build()));
        return TaskSpec.of(
                scenario.policy(), task.job(), request.at(task.block(), task.label()), homes.apply(task.label()));
    }
}
