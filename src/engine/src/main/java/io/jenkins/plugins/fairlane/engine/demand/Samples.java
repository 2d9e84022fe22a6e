package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** For each label, the agent that a cloud last brought for it. Jenkins does not say what the next one will be like. */
final class Samples {
    /** How long an agent that is gone stands for the next ones, since the cloud's template may have changed. */
    private static final double SECONDS = 3600;

    private final Map<String, Agent> byLabel = new HashMap<>();
    private final Map<String, Double> lastSeen = new HashMap<>();

    void add(String label, Agent agent, double now) {
        byLabel.put(label, agent);
        lastSeen.put(label, now);
    }

    @Nullable
    Agent of(String label) {
        return byLabel.get(label);
    }

    Map<String, Agent> review(Fleet fleet, Predicate<String> waitedFor, double now) {
        for (Map.Entry<String, Agent> sample : Map.copyOf(byLabel).entrySet()) {
            String label = sample.getKey();
            Host host = fleet.host(sample.getValue().name());
            if (host != null) {
                add(label, host.agent(), now);
            } else if (!waitedFor.test(label) || now - lastSeen.get(label) > SECONDS) {
                byLabel.remove(label);
                lastSeen.remove(label);
            }
        }
        return Map.copyOf(byLabel);
    }
}
