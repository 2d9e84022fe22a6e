package io.jenkins.plugins.fairlane.report.record;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Keeps a job's runs apart from those of a deleted job of the same name, whose builds had the same numbers. */
final class DistinctRuns {
    private final Set<String> ids = new HashSet<>();
    private final Map<String, Integer> generations = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private final Map<String, String> latestIds = new HashMap<>();

    /** @param run the next in the order of submission */
    RecordedRun of(RecordedRun run) {
        String task = run.details().number() == null ? run.id() : run.buildName() + "/" + run.block();
        if (!seen.add(suffixed(task, run))) {
            generations.merge(run.job(), 1, Integer::sum);
            seen.add(suffixed(task, run));
        }
        // Queue ids begin anew after a crash.
        String id = suffixed(run.id(), run);
        while (!ids.add(id)) {
            id = id.concat("+");
        }
        latestIds.put(run.id(), id);
        return run.renamed(
                id,
                run.build().equals(run.id()) && run.details().number() == null ? id : suffixed(run.buildName(), run),
                latestIds.getOrDefault(run.parent(), run.parent()));
    }

    private String suffixed(String name, RecordedRun run) {
        Integer generation = generations.get(run.job());
        return generation == null ? name : name + " (" + (generation + 1) + ")";
    }
}
