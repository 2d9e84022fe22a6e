package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Checks that every task can be reached: ids are unique, and no task waits for itself or for one that is missing. */
final class References {
    private final Map<String, Integer> positions;
    /** By event, the events that wait for it. A task's submission is event 2n, and its end 2n + 1. */
    private final Map<Integer, List<Integer>> followers = new HashMap<>();

    private final int[] awaited;

    private References(int taskCount) {
        positions = new HashMap<>(2 * taskCount);
        awaited = new int[2 * taskCount];
    }

    static void check(List<ScenarioTask> tasks) {
        References references = new References(tasks.size());
        for (ScenarioTask task : tasks) {
            if (references.positions.put(task.id(), references.positions.size()) != null) {
                throw fault(task, "another task has the same id");
            }
        }
        tasks.forEach(references::link);
        references.requireNoCycle(tasks);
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
            throw fault(task, key + " must be the id of a task, not " + Key.quote(id));
        }
        return position;
    }

    private void requireNoCycle(List<ScenarioTask> tasks) {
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
        for (int position = 0; position < tasks.size(); position++) {
            if (awaited[2 * position] > 0) {
                throw fault(
                        tasks.get(position),
                        "its parent or after leads into a cycle of tasks that wait for each other");
            }
        }
    }

    private static InvalidInputException fault(ScenarioTask task, String cause) {
        return new InvalidInputException(cause).in("task " + Key.quote(task.id()));
    }
}
