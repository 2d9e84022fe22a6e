package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/**
 * A task on an agent.
 *
 * @param awaitsNested whether it holds its executor for nested tasks, waiting or running
 * @param takes its named resources, without those that it has from the blocks around it
 */
public record Occupant(Running run, boolean awaitsNested, Amounts takes) {
    public Task task() {
        return run.task();
    }

    public int load() {
        return run.task().load();
    }

    /** A block that waits for a nested task must not keep any nested task out, or limits could deadlock. */
    boolean isOverlookedBy(boolean nestedTask) {
        return nestedTask && awaitsNested;
    }

    public boolean sharesBuildWith(Task other) {
        String own = task().build().id();
        String others = other.build().id();
        // Ids of different builds tend to share a long prefix, and their hashes are cached.
        return own.hashCode() == others.hashCode() && own.equals(others);
    }
}
