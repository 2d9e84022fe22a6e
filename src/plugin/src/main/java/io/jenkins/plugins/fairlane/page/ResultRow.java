package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.report.usage.LastDay;
import io.jenkins.plugins.fairlane.report.usage.TimeStatistics;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
 * @param folder null for all of the team's
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record ResultRow(
        @Exported @Nullable String team,
        @Exported @Nullable String folder,
        @Exported int builds,
        @Exported long meanSeconds,
        @Exported long medianSeconds,
        @Exported long p95Seconds,
        @Exported long maxSeconds) {
    static ResultRow overall(QueueStatus status) {
        return of(null, null, status.lastDay().builds());
    }

    static List<ResultRow> byTeam(QueueStatus status, Viewer viewer) {
        Map<String, List<LastDay.Finished>> byTeam = new TreeMap<>(status.lastDay().builds().stream()
                .collect(Collectors.groupingBy(
                        build -> viewer.teamName(build.team(), status.activity(), status.policy()))));
        return byTeam.keySet().stream()
                .map(team -> of(team, null, byTeam.get(team)))
                .toList();
    }

    /** For the teams that have a row under their own name. The busiest are those with most builds. */
    static List<ResultRow> byFolder(QueueStatus status, Viewer viewer, FolderLimit limit) {
        List<LastDay.Finished> builds = status.lastDay().builds().stream()
                .filter(build -> viewer.teamName(build.team(), status.activity(), status.policy())
                        .equals(build.team()))
                .toList();
        List<ResultRow> rows = new ArrayList<>();
        new TreeMap<>(limit.lines(builds, LastDay.Finished::folder, build -> 1, viewer))
                .forEach((team, lines) -> lines.forEach((folder, own) -> rows.add(of(team, folder, own))));
        return rows;
    }

    private static ResultRow of(@Nullable String team, @Nullable String folder, List<LastDay.Finished> builds) {
        TimeStatistics times = TimeStatistics.of(builds.stream().mapToDouble(LastDay.Finished::seconds));
        return new ResultRow(
                team,
                folder,
                times.count(),
                Math.round(times.mean()),
                Math.round(times.median()),
                Math.round(times.p95()),
                Math.round(times.max()));
    }
}
