package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import org.jspecify.annotations.Nullable;

/** For a task that Jenkins may start on some of its agents, whatever keeps it from the enforced ones. */
public record PartlyEnforcedReason(Reason whereEnforced) implements Reason {
    @Override
    public String wording() {
        return "waits for an executor where Fairlane does not enforce; where it does, this task "
                + whereEnforced.wording();
    }

    @Override
    public Obstacle obstacle() {
        return Obstacle.EXECUTORS;
    }

    @Override
    public @Nullable Task heldFor() {
        return whereEnforced.heldFor();
    }
}
