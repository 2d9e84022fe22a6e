package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.report.record.Reconstruction.Recording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps a job's runs apart from those of a deleted job of the same name, whose builds had the same numbers. */
final class DistinctRuns {
    /** Each task's last run, in the order of submission, as are the adjacent ones. */
    final List<RecordedRun> inside = new ArrayList<>();

    final List<RecordedRun> adjacent = new ArrayList<>();
    final Set<String> buildsUnderWay;

    private final Set<String> ids = new HashSet<>();
    private final Map<String, Integer> generations = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private final Map<String, String> latestIds = new HashMap<>();

    DistinctRuns(Recording recording) {
        Map<String, String> latestBuilds = new HashMap<>();
        Stream.concat(
                        recording.runs().stream().map(run -> Map.entry(run, inside)),
                        recording.adjacent().stream().map(run -> Map.entry(run, adjacent)))
                .filter(next -> !next.getKey().outcome().runsAgain())
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparingDouble(RecordedRun::submitted).thenComparingLong(RecordedRun::sequence)))
                .forEachOrdered(next -> {
                    RecordedRun run = distinct(next.getKey());
                    next.getValue().add(run);
                    latestBuilds.put(next.getKey().build(), run.build());
                });
        latestBuilds.keySet().retainAll(recording.buildsUnderWay());
        buildsUnderWay = Set.copyOf(latestBuilds.values());
    }

    private RecordedRun distinct(RecordedRun run) {
        String task = run.details().number() == null ? run.id() : run.buildName() + "/" + run.block();
        if (!seen.add(suffixed(task, run))) {
            generations.merge(run.buildName(), 1, Integer::sum);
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
        Integer generation = generations.get(run.buildName());
        return generation == null ? name : name + " (" + (generation + 1) + ")";
    }
}
