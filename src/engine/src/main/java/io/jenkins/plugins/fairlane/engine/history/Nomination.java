package io.jenkins.plugins.fairlane.engine.history;

import java.util.List;

/**
 * Room on an agent that preemption has freed, or is freeing, for one task.
 *
 * @param victims the ids of the preempted tasks
 */
public record Nomination(String agent, List<String> victims, double made) {
    public Nomination {
        victims = List.copyOf(victims);
    }
}
