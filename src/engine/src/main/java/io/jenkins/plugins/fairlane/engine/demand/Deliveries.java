package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The agents that clouds have brought: which have yet to come online, and what kind each label gets. Not thread-safe. */
public final class Deliveries {
    /** How long an agent that never connects counts as being on its way. */
    private static final double PATIENCE_SECONDS = 600;
    /** How long an agent that is gone stands for the next ones, since the cloud's template may have changed. */
    private static final double SAMPLE_SECONDS = 3600;

    private final Map<String, Delivery> booting = new HashMap<>();
    private final Map<String, Sample> samples = new HashMap<>();

    /** @param labels those that it may have been ordered for */
    public void add(String agent, Set<String> labels, double now) {
        booting.put(agent, new Delivery(labels, now));
    }

    public void remove(String agent) {
        booting.remove(agent);
    }

    public boolean isBooting(String agent) {
        return booting.containsKey(agent);
    }

    /** The agent last brought for the label, which stands for the next ones. */
    public @Nullable Agent sample(String label) {
        Sample sample = samples.get(label);
        return sample == null ? null : sample.agent();
    }

    public void update(Snapshot snapshot) {
        double now = snapshot.now();
        booting.forEach((agent, delivery) -> delivery.labels().forEach(label -> resample(label, agent, snapshot)));
        booting.entrySet()
                .removeIf(entry -> snapshot.isOnline(entry.getKey())
                        || now - entry.getValue().time() > PATIENCE_SECONDS);
        if (!samples.isEmpty()) {
            Set<String> waitedFor = snapshot.labelsWaitedFor();
            Map.copyOf(samples).forEach((label, sample) -> {
                boolean gone = !resample(label, sample.agent().name(), snapshot);
                if (gone && (!waitedFor.contains(label) || now - sample.seen() > SAMPLE_SECONDS)) {
                    samples.remove(label);
                }
            });
        }
    }

    /** False if the agent is not in the fleet. */
    private boolean resample(String label, String agent, Snapshot snapshot) {
        Host host = snapshot.fleet().host(agent);
        if (host != null) {
            samples.put(label, new Sample(host.agent(), snapshot.now()));
        }
        return host != null;
    }

    private record Delivery(Set<String> labels, double time) {}

    private record Sample(Agent agent, double seen) {}
}
