package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tasks of one of a replay's {@link Partitions}, and the latest plan for them. */
final class Partition {
    final Map<String, Running> running = new LinkedHashMap<>();
    final List<Task> waiting = new ArrayList<>();
    Plan plan = Plan.of(List.of(), List.of());

    void joinQueue(Task task) {
        waiting.add(-Collections.binarySearch(waiting, task, Task.BY_SUBMISSION) - 1, task);
    }

    void leaveQueue(Task task) {
        int position = Collections.binarySearch(waiting, task, Task.BY_SUBMISSION);
        if (position >= 0) {
            waiting.remove(position);
        }
    }
}
