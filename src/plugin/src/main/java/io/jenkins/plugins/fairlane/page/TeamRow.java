package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.status.Share;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * One team, with the teams below it.
 *
 * @param share its part of the running load, from 0 to 1
 * @param entitlement the part that its weight and demand entitle it to
 * @param level how many teams lie above it
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record TeamRow(
        @Exported String name,
        @Exported @Nullable String parent,
        int level,
        @Exported double weight,
        @Exported @Nullable Integer maxExecutors,
        @Exported int running,
        @Exported int waiting,
        @Exported long load,
        @Exported double share,
        @Exported double entitlement,
        @Exported List<FolderRow> folders) {

    /** Each before those below it. */
    static List<TeamRow> of(QueueStatus status, Viewer viewer, FolderLimit limit) {
        double total = total(status);
        Map<String, List<FolderRow>> folders = FolderRow.byTeam(status, viewer, limit);
        return status.shares().stream()
                .flatMap(Share::teams)
                .filter(share -> viewer.knowsTeam(share.team().name(), status.policy()))
                .map(share -> new TeamRow(
                        share.name(),
                        parentOf(share.name(), status.policy()),
                        share.team().path().size() - 1,
                        share.team().weight(),
                        Overview.limit(share.team().maxExecutors()),
                        share.running(),
                        share.waiting(),
                        share.load(),
                        share.load() / total,
                        share.entitledLoad() / total,
                        folders.getOrDefault(share.name(), List.of())))
                .toList();
    }

    /** What shares are parts of. */
    static double total(QueueStatus status) {
        return Math.max(1, status.shares().stream().mapToLong(Share::load).sum());
    }

    static @Nullable String parentOf(String team, Policy policy) {
        return policy.isFolderTeam(team) ? null : policy.parentOf(team);
    }

    public String weightText() {
        return Keys.plain(weight);
    }
}
