package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An agent, with the truths about it that the scheduler is never told.
 *
 * @param speed a task takes its duration divided by this
 * @param overcommit its tasks' peaks may add up to so many times its memory before one is killed, as they need not coincide
 * @param failsAfter if given, every task fails after this long
 * @param averageSeconds its history at time 0
 * @param idleSeconds how long it has been idle at time 0
 * @param changes in the order of time
 */
public record ScenarioAgent(
        Agent agent,
        double speed,
        double overcommit,
        @Nullable Double failsAfter,
        @Nullable Double idleCpus,
        @Nullable Double averageSeconds,
        double idleSeconds,
        List<Outage> offline,
        List<Change> changes) {

    /** A sound agent of normal speed, with no past. */
    public static ScenarioAgent plain(Agent agent) {
        return new ScenarioAgent(agent, 1, 1, null, null, null, 0, List.of(), List.of());
    }

    /** As it is set up at that time. */
    public Agent at(double time) {
        Agent current = agent;
        for (Change change : changes) {
            current = change.at() <= time ? change.agent() : current;
        }
        return current;
    }

    public Agent atTheEnd() {
        return at(Double.POSITIVE_INFINITY);
    }

    /** With that change to each of its set-ups. */
    public ScenarioAgent setUp(UnaryOperator<Agent> change) {
        List<Change> later = changes.stream()
                .map(next -> new Change(next.at(), change.apply(next.agent())))
                .toList();
        return new ScenarioAgent(
                change.apply(agent),
                speed,
                overcommit,
                failsAfter,
                idleCpus,
                averageSeconds,
                idleSeconds,
                offline,
                later);
    }

    /** From then on the agent is set up like this. Tasks that are running go on. */
    public record Change(double at, Agent agent) {}

    /** A time for which an agent is offline. Tasks that run when it begins are lost. */
    public record Outage(double from, double until) {}
}
