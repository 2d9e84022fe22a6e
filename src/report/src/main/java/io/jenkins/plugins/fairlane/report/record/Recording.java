package io.jenkins.plugins.fairlane.report.record;

import java.util.List;
import java.util.Set;

/**
 * A part of the record.
 *
 * @param agents in the order of time, as are the clouds
 * @param existing the names of the agents that exist now
 */
public record Recording(
        List<RecordedAgent> agents, List<RecordedCloud> clouds, List<RecordedRun> runs, Set<String> existing) {}
