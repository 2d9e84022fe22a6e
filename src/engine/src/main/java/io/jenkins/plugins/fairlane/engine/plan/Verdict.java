package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import java.util.List;
import java.util.stream.Stream;

/**
 * Like tasks that stay in the queue, and what keeps them there.
 *
 * @param tasks at least one, all with the same label, team and size; the list is not to be changed
 * @param reason its wording is for people, and is worked out when somebody reads it
 */
public record Verdict(List<Task> tasks, Reason reason) {
    public static List<Verdict> onAll(TaskQueue tasks, Reason reason) {
        return tasks.groups().stream()
                .map(group -> new Verdict(group.tasks(), reason))
                .toList();
    }

    /** One of the tasks. */
    public Task example() {
        return tasks.get(0);
    }

    public Stream<Verdict> forEachTask() {
        return tasks.stream().map(task -> new Verdict(List.of(task), reason));
    }

    public Obstacle obstacle() {
        return reason.obstacle();
    }
}
