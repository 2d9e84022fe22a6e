package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An agent as it was from some time on. The plugin stores it under these names, as it does a {@link RecordedRun}.
 *
 * @param resources its own amounts as text; null if it has none
 * @param onlyByLabel whether it refuses tasks without a label
 */
public record RecordedAgent(
        double time,
        String name,
        List<String> labels,
        int executors,
        @Nullable Integer maxLoad,
        @Nullable String resources,
        boolean onlyByLabel,
        boolean online) {

    /** The lasting agents of a snapshot that have executors. */
    public static List<RecordedAgent> in(Snapshot snapshot) {
        Fleet fleet = snapshot.fleet();
        return fleet.hosts().stream()
                .filter(host -> host.executors() > 0
                        && !host.oneShot()
                        && !snapshot.provisioning().launches().containsKey(host.name()))
                .map(host -> new RecordedAgent(
                        snapshot.now(),
                        host.name(),
                        host.agent().labels().stream()
                                .filter(label -> !label.equals(host.name()))
                                .sorted()
                                .toList(),
                        host.executors(),
                        host.agent().maxLoad(),
                        host.agent().resources().isEmpty()
                                ? null
                                : host.agent().resources().toString(),
                        fleet.knows("") && !fleet.agentsOf("").contains(host),
                        snapshot.isOnline(host.name())))
                .toList();
    }

    public RecordedAgent at(double otherTime, boolean nowOnline) {
        return new RecordedAgent(otherTime, name, labels, executors, maxLoad, resources, onlyByLabel, nowOnline);
    }
}
