package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.status.Share;
import io.jenkins.plugins.fairlane.status.Activity;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.WaitingItem;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * The jobs that one folder inside a team holds, or the rest of that team.
 *
 * @param share its part of the farm's running load, from 0 to 1
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record FolderRow(
        @Exported String name,
        @Exported int running,
        @Exported int waiting,
        @Exported long load,
        double entitledLoad,
        @Exported double share,
        @Exported double entitlement) {
    /** The busiest are those with most tasks, running or waiting. */
    static Map<String, List<FolderRow>> byTeam(QueueStatus status, Viewer viewer, FolderLimit limit) {
        List<Share> parts = status.shares().stream().flatMap(Share::folders).toList();
        Map<String, List<FolderRow>> rows = new TreeMap<>();
        double total = TeamRow.total(status);
        limit.lines(parts, Share::teamFolder, part -> part.running() + part.waiting(), viewer)
                .forEach((team, lines) -> rows.put(
                        team,
                        lines.entrySet().stream()
                                .map(line -> of(line.getKey(), line.getValue(), total))
                                .toList()));
        return rows;
    }

    private static FolderRow of(String name, List<Share> parts, double total) {
        long load = parts.stream().mapToLong(Share::load).sum();
        double entitled = parts.stream().mapToDouble(Share::entitledLoad).sum();
        return new FolderRow(
                name,
                parts.stream().mapToInt(Share::running).sum(),
                parts.stream().mapToInt(Share::waiting).sum(),
                load,
                entitled,
                load / total,
                entitled / total);
    }

    /** To its tasks on the page, below Jenkins' root; null for the rest. */
    public @Nullable String link() {
        return Activity.OTHER_TEAMS.equals(name) ? null : WaitingItem.linkTo(name + "/");
    }
}
