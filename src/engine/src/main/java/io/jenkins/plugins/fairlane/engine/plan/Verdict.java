package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Like tasks that stay in the queue, and what keeps them there.
 *
 * @param tasks at least one, all with the same label, team and size; the list is not to be changed
 * @param reason for people; scheduling goes by the other methods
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

    /** The blocked task for which backfill keeps the room. */
    public @Nullable Task heldFor() {
        return reason.heldFor();
    }

    /** The cloud that they wait for. */
    public @Nullable Cloud cloud() {
        return reason.cloud();
    }

    /** The agent that is being brought for them. */
    public @Nullable String agent() {
        return reason.agent();
    }

    /** Whether the agents that are brought for them do not come online. */
    public boolean agentFails() {
        return reason.agentFails();
    }
}
