package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/**
 * A task on an agent.
 *
 * @param awaitsNested whether it holds its executor for nested tasks, waiting or running
 */
public record Occupant(Running run, boolean awaitsNested) {
    public Task task() {
        return run.task();
    }

    public int load() {
        return run.task().load();
    }

    public boolean sharesBuildWith(Task other) {
        return task().build().id().equals(other.build().id());
    }
}
