package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Checks that a scenario's names and ids are unique, and that no task waits for itself or names what is missing. */
final class References {
    private final List<ScenarioTask> tasks;
    private final Map<String, Integer> positions;
    /** By event, the events that wait for it. A task's submission is event 2n, and its end 2n + 1. */
    private final Map<Integer, List<Integer>> followers = new HashMap<>();

    private final int[] awaited;

    private References(List<ScenarioTask> tasks) {
        this.tasks = tasks;
        positions = new HashMap<>(2 * tasks.size());
        awaited = new int[2 * tasks.size()];
    }

    static void check(Scenario scenario) {
        Set<String> names = new HashSet<>();
        for (ScenarioAgent agent : scenario.agents()) {
            if (!names.add(agent.agent().name())) {
                throw fault("agent", agent.agent().name(), "another agent has the same name");
            }
        }
        for (Cloud cloud : scenario.clouds()) {
            if (!names.add(cloud.name()) || !names.add(Cloud.hostName(cloud.name()))) {
                throw fault("cloud", cloud.name(), "another cloud or an agent has the same name");
            }
        }
        References references = new References(scenario.tasks());
        for (ScenarioTask task : scenario.tasks()) {
            ScenarioTask.Recorded run = task.recorded();
            String agent = run == null ? null : run.agent();
            if (agent != null && !names.contains(agent)) {
                throw fault("task", task.id(), "recorded names an agent that the scenario lacks: " + Key.quote(agent));
            }
            if (references.positions.put(task.id(), references.positions.size()) != null) {
                throw fault("task", task.id(), "another task has the same id");
            }
        }
        scenario.tasks().forEach(references::link);
        references.requireNoCycle();
    }

    private void link(ScenarioTask task) {
        int submission = 2 * positions.get(task.id());
        awaited[submission + 1]++;
        String parent = task.parent();
        if (parent != null) {
            int parentSubmission = 2 * positionOf(parent, "parent", task);
            follow(parentSubmission, submission);
            follow(submission + 1, parentSubmission + 1);
        }
        task.after().forEach(earlier -> follow(2 * positionOf(earlier, "after", task) + 1, submission));
    }

    private void follow(int first, int then) {
        followers.computeIfAbsent(first, absent -> new ArrayList<>(1)).add(then);
        awaited[then]++;
    }

    private int positionOf(String id, String key, ScenarioTask task) {
        Integer position = positions.get(id);
        if (position == null) {
            throw fault("task", task.id(), key + " must be the id of a task, not " + Key.quote(id));
        }
        if (!tasks.get(position).isReplayed()) {
            throw fault("task", task.id(), key + " names " + Key.quote(id) + ", whose recorded has no agent");
        }
        return position;
    }

    private void requireNoCycle() {
        Deque<Integer> ready = new ArrayDeque<>();
        IntStream.range(0, awaited.length).filter(event -> awaited[event] == 0).forEach(ready::add);
        while (!ready.isEmpty()) {
            int event = ready.pop();
            if (event % 2 == 0 && --awaited[event + 1] == 0) {
                ready.push(event + 1);
            }
            for (int follower : followers.getOrDefault(event, List.of())) {
                if (--awaited[follower] == 0) {
                    ready.push(follower);
                }
            }
        }
        for (ScenarioTask task : tasks) {
            if (awaited[2 * positions.get(task.id())] > 0) {
                throw fault(
                        "task", task.id(), "its parent or after leads into a cycle of tasks that wait for each other");
            }
        }
    }

    private static InvalidInputException fault(String kind, String name, String cause) {
        return new InvalidInputException(cause).in(kind + " " + Key.quote(name));
    }
}
