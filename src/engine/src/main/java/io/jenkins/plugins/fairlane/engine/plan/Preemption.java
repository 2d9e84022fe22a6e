package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import java.util.List;

/**
 * Tasks to be stopped, and the start that their room is for.
 *
 * @param elsewhere those of the victims that are not on the taker's agent, and are stopped for a resource that they hold
 */
public record Preemption(Start taker, List<Running> victims, List<Running> elsewhere) {
    /** The agent or cloud that the victim is to leave. */
    public String hostOf(Running victim) {
        return elsewhere.contains(victim) ? victim.agent() : taker.host().name();
    }
}
