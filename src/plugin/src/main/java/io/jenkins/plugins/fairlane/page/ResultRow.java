package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.report.usage.TimeToResult;
import io.jenkins.plugins.fairlane.status.BuildResults;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * The time to result of the last day's builds.
 *
 * @param team null for all builds
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record ResultRow(
        @Exported @Nullable String team,
        @Exported int builds,
        @Exported long meanSeconds,
        @Exported long medianSeconds,
        @Exported long p95Seconds,
        @Exported long maxSeconds) {
    static ResultRow overall(QueueStatus status) {
        return of(null, status.finished());
    }

    static List<ResultRow> byTeam(QueueStatus status, Viewer viewer) {
        Function<BuildResults.Finished, String> team =
                build -> viewer.teamName(build.team(), status.activity(), status.policy());
        return status.finished().stream()
                .collect(Collectors.groupingBy(team, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(builds -> of(builds.getKey(), builds.getValue()))
                .toList();
    }

    private static ResultRow of(@Nullable String team, List<BuildResults.Finished> builds) {
        TimeToResult times = TimeToResult.of(builds.stream().mapToDouble(BuildResults.Finished::seconds));
        return new ResultRow(
                team,
                times.builds(),
                Math.round(times.mean()),
                Math.round(times.median()),
                Math.round(times.p95()),
                Math.round(times.max()));
    }
}
