package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import org.jspecify.annotations.Nullable;

/**
 * One stay of a task on an agent during a pass. It equals no other, since a victim may be placed again while it leaves.
 *
 * @param awaitsNested whether it holds its executor for nested tasks, waiting or running
 * @param takes its named resources, without those that it has from the blocks around it
 * @param booked its cores and memory
 */
public record Occupant(Running run, boolean awaitsNested, Amounts takes, Booked booked) {
    public Task task() {
        return run.task();
    }

    public int load() {
        return run.task().load();
    }

    /** The named resources with which it counts against these limits. */
    Amounts takesOf(Limits limits) {
        return limits.kind() == Limits.Kind.QUOTA ? takes : task().resources();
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

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return task().id().hashCode();
    }
}
