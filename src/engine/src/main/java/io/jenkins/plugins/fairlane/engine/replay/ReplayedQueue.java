package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** A replay's waiting tasks. Changes are gathered, and applied when a pass asks for the queue. */
final class ReplayedQueue {
    private final Map<String, Task> arrived = new LinkedHashMap<>();
    private final Set<String> gone = new HashSet<>();
    private TaskQueue waiting;

    ReplayedQueue(TaskQueue first) {
        this.waiting = first;
    }

    TaskQueue tasks() {
        waiting = waiting.with(gone, arrived.values());
        gone.clear();
        arrived.clear();
        return waiting;
    }

    void add(Task task) {
        arrived.put(task.id(), task);
    }

    /** Puts it in the place of the task with its id, if that waits. */
    void update(Task task) {
        if (arrived.containsKey(task.id()) || waiting.get(task.id()) != null && !gone.contains(task.id())) {
            add(task);
        }
    }

    void remove(Task task) {
        arrived.remove(task.id());
        gone.add(task.id());
    }
}
