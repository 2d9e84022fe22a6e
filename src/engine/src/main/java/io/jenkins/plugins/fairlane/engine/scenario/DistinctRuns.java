package io.jenkins.plugins.fairlane.engine.scenario;

import java.util.HashMap;
import java.util.Map;

/** Keeps a job's runs apart from those of a deleted job of the same name, whose builds had the same numbers. */
final class DistinctRuns {
    private final Map<String, Integer> generations = new HashMap<>();
    private final Map<String, String> latestIds = new HashMap<>();

    /** @param run the next in the order of submission */
    RecordedRun of(RecordedRun run) {
        if (suffixed(run.id(), run).equals(latestIds.get(run.id()))) {
            generations.merge(run.job(), 1, Integer::sum);
        }
        String id = suffixed(run.id(), run);
        latestIds.put(run.id(), id);
        return run.renamed(id, suffixed(run.build(), run), latestIds.getOrDefault(run.parent(), run.parent()));
    }

    private String suffixed(String name, RecordedRun run) {
        Integer generation = generations.get(run.job());
        return generation == null ? name : name + " (" + (generation + 1) + ")";
    }
}
