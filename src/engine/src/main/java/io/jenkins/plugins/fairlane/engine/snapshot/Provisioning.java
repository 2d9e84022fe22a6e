package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What clouds are doing at the time of a snapshot.
 *
 * @param launches by name, the agents that have been ordered and have run no task yet
 * @param leaving one-shot agents that are done and about to be deleted, whose slots count as free
 * @param denials the labels for which a cloud is not to be asked just now
 * @param failing the labels whose latest agent did not come online, also while a retry is due
 * @param samples by label, the agent last brought for it, which stands for the next ones
 */
public record Provisioning(
        Map<String, Launch> launches,
        Set<String> leaving,
        Map<Offer, Denial> denials,
        Set<Offer> failing,
        Map<String, Agent> samples) {
    public static final Provisioning NONE = new Provisioning(Map.of(), Set.of(), Map.of(), Set.of(), Map.of());

    public Provisioning withLeaving(Set<String> agents) {
        return new Provisioning(launches, agents, denials, failing, samples);
    }

    public @Nullable Denial denial(Cloud cloud, String label) {
        return denials.isEmpty() ? null : denials.get(new Offer(cloud.name(), label));
    }

    /** @param task the id of the task that it is meant for */
    public record Launch(@Nullable String task, double ordered) {
        private static final double LEAST_SECONDS = 120;
        private static final double TIMES_USUAL = 3;

        /** From then on it may never come, so it is flagged and counts against no cap. */
        public double lateAt(Cloud cloud) {
            return ordered + Math.max(LEAST_SECONDS, TIMES_USUAL * cloud.startSeconds());
        }
    }

    /** A label that a cloud serves. */
    public record Offer(String cloud, String label) {}

    /** @param failures how many of the label's agents in a row have failed to start; 0 if the cloud had no room */
    public record Denial(int failures) {
        public static final Denial NO_ROOM = new Denial(0);
    }
}
