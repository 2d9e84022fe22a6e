package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.preemption.PreemptionRule;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A running task that has opted in to preemption, and yet would give way to nobody.
 *
 * @param reason continues "This task"
 */
public record ImmuneTask(Running run, String reason) {
    /** @param whyUnstoppable words a task's not being {@link Running#stoppable}, or gives null to leave it out */
    public static List<ImmuneTask> in(
            Snapshot snapshot, Memory memory, Function<Task, @Nullable String> whyUnstoppable) {
        if (!snapshot.policy().preemptsAnywhere()) {
            return List.of();
        }
        Farm farm = new Farm(snapshot, memory);
        List<ImmuneTask> immune = new ArrayList<>();
        for (AgentState agent : farm.agents()) {
            for (Occupant occupant : agent.host().enforced() ? agent.occupants() : List.<Occupant>of()) {
                String reason = PreemptionRule.whyImmune(occupant, agent.host(), farm, whyUnstoppable);
                if (reason != null) {
                    immune.add(new ImmuneTask(occupant.run(), reason));
                }
            }
        }
        return immune;
    }
}
