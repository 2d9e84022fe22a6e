package io.jenkins.plugins.fairlane.recording;

import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.report.record.RecordedAgent;
import io.jenkins.plugins.fairlane.report.record.RecordedCloud;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Knows the agents and clouds as the record last had them. For the writer. */
final class FleetChanges {
    private Map<String, RecordedAgent> agents = Map.of();
    private final Map<String, RecordedCloud> clouds = new HashMap<>();

    /** @param all whether those that have not changed get a line too */
    void note(Snapshot snapshot, boolean all, Consumer<RecordLine> record) {
        Map<String, RecordedAgent> current = new HashMap<>();
        for (RecordedAgent agent : RecordedAgent.in(snapshot)) {
            RecordedAgent known = agents.get(agent.name());
            current.put(agent.name(), agent);
            if (all || known == null || !agent.equals(known.at(agent.time(), known.online()))) {
                record.accept(RecordLine.of(agent));
            }
        }
        agents.values().stream()
                .filter(agent -> !current.containsKey(agent.name()))
                .forEach(gone -> record.accept(RecordLine.of(gone.at(snapshot.now(), false))));
        agents = current;
        for (RecordedCloud cloud : RecordedCloud.in(snapshot)) {
            RecordedCloud known = clouds.get(cloud.name());
            if (all || known == null || !cloud.isKnownFrom(known)) {
                clouds.put(cloud.name(), cloud);
                record.accept(RecordLine.of(cloud));
            }
        }
    }
}
