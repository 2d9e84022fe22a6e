package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An agent as it was from some time on. The plugin stores it under these names, as it does a {@link RecordedRun}.
 *
 * @param resources its own amounts as text; null if it has none
 * @param onlyByLabel whether it refuses tasks without a label
 * @param size null unless the agent itself states a figure
 * @param machine null unless it has been measured
 */
public record RecordedAgent(
        double time,
        String name,
        List<String> labels,
        int executors,
        @Nullable Integer maxLoad,
        @Nullable String resources,
        boolean onlyByLabel,
        boolean online,
        @Nullable Size size,
        @Nullable Machine machine) {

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
                        snapshot.isOnline(host.name()),
                        host.agent().size().isNone() ? null : host.size(),
                        host.agent().machine()))
                .toList();
    }

    public RecordedAgent at(double otherTime, boolean nowOnline) {
        return new RecordedAgent(
                otherTime, name, labels, executors, maxLoad, resources, onlyByLabel, nowOnline, size, machine);
    }

    /** What it has been measured at outlasts an outage, and holds before the first measurement too. */
    RecordedAgent orMeasured(@Nullable Machine other) {
        return machine != null || other == null
                ? this
                : new RecordedAgent(
                        time, name, labels, executors, maxLoad, resources, onlyByLabel, online, size, other);
    }

    /** Where its tasks run. An agent that states its size has that to itself. */
    @Nullable
    Machine runsOn() {
        return size == null ? machine : new Machine("agent " + name, size);
    }
}
