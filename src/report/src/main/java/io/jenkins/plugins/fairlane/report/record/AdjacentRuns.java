package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.report.usage.TimeToResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The builds that reach over an end of a period. As in the daily totals, each counts whole where its last task ends. */
final class AdjacentRuns {
    private final Map<String, TimeToResult> outside = new HashMap<>();
    private final Map<String, RecordedRun> firstInside = new HashMap<>();

    /** @param inside in the order of submission */
    AdjacentRuns(List<RecordedRun> inside, List<RecordedRun> adjacent) {
        adjacent.forEach(run -> outside.merge(run.build(), run.span(), TimeToResult::plus));
        inside.stream()
                .filter(run -> outside.containsKey(run.build()))
                .forEachOrdered(run -> firstInside.putIfAbsent(run.build(), run));
    }

    /** 0 but for the first task of a build that began before the period. */
    double ageOfBuildAt(RecordedRun run) {
        double age = run.equals(firstInside.get(run.build()))
                ? run.waitingSince() - outside.get(run.build()).from()
                : 0;
        return age > 0 ? age : 0;
    }

    boolean buildGoesOnAfter(RecordedRun run) {
        TimeToResult rest = outside.get(run.build());
        return rest != null && rest.until() > run.ended();
    }
}
