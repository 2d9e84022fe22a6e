package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/** Room on an agent that preemption has freed, or is freeing, for one task. */
public record Grant(String agent, List<Task> victims, double made) {
    /** Whether this is a victim's stopped run, and not its next one. */
    public boolean stops(Task running) {
        return victims.stream()
                .anyMatch(victim -> victim.id().equals(running.id()) && victim.preemptions() == running.preemptions());
    }
}
