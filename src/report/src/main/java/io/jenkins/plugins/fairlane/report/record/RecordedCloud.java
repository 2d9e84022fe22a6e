package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A cloud as it was from some time on. The plugin stores it under these names.
 *
 * @param labels those of its one-shot agents that make them members of a pool
 * @param maxAgents null if it has no cap
 */
public record RecordedCloud(
        double time,
        String name,
        List<String> labels,
        @Nullable Integer maxAgents,
        double startSeconds) {
    public static List<RecordedCloud> in(Snapshot snapshot) {
        List<RecordedCloud> clouds = new ArrayList<>();
        for (Host slots : snapshot.fleet().clouds()) {
            Cloud cloud = slots.requireCloud();
            List<String> labels = snapshot.fleet().hosts().stream()
                    .filter(host -> host.isSlot() && cloud.equals(host.cloud()))
                    .flatMap(host -> host.pools().stream()
                            .flatMap(pool -> pool.labels().stream())
                            .filter(host.agent().labels()::contains))
                    .distinct()
                    .sorted()
                    .toList();
            clouds.add(new RecordedCloud(
                    snapshot.now(),
                    cloud.name(),
                    labels,
                    cloud.maxAgents() == Policy.UNLIMITED ? null : cloud.maxAgents(),
                    cloud.startSeconds()));
        }
        return clouds;
    }

    /** Whether it says nothing new after the earlier one. */
    public boolean isKnownFrom(RecordedCloud earlier) {
        return earlier.labels.containsAll(labels)
                && Objects.equals(maxAgents, earlier.maxAgents)
                && startSeconds == earlier.startSeconds;
    }
}
