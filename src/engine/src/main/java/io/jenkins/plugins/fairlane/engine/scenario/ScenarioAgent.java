package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An agent, with the truths about it that the scheduler is never told.
 *
 * @param speed a task takes its duration divided by this
 * @param failsAfter if given, every task fails after this long
 * @param averageSeconds its history at time 0
 * @param idleSeconds how long it has been idle at time 0
 */
public record ScenarioAgent(
        Agent agent,
        double speed,
        @Nullable Double failsAfter,
        @Nullable Double idleCpus,
        @Nullable Double averageSeconds,
        double idleSeconds,
        List<Outage> offline) {

    /** A sound agent of normal speed, with no past. */
    public static ScenarioAgent plain(Agent agent) {
        return new ScenarioAgent(agent, 1, null, null, null, 0, List.of());
    }

    /** Its labels, and the names of its pools, which work as labels too. */
    public Set<String> labelsUnder(Policy policy) {
        Set<String> labels = new HashSet<>(agent.labels());
        policy.poolsOf(agent.labels()).forEach(pool -> labels.add(pool.name()));
        return labels;
    }

    /** A time for which an agent is offline. Tasks that run when it begins are lost. */
    public record Outage(double from, double until) {}
}
