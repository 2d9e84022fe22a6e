package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.status.Share;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * One team.
 *
 * @param share its part of the running load, from 0 to 1
 * @param entitlement the part that its weight and demand entitle it to
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record TeamRow(
        @Exported String name,
        @Exported double weight,
        @Exported @Nullable Integer maxExecutors,
        @Exported int running,
        @Exported int waiting,
        @Exported long load,
        @Exported double share,
        @Exported double entitlement) {

    static List<TeamRow> of(QueueStatus status, Viewer viewer) {
        double total =
                Math.max(1, status.shares().stream().mapToLong(Share::load).sum());
        return status.shares().stream()
                .filter(share -> viewer.knowsTeam(share.team().name(), status.policy()))
                .map(share -> new TeamRow(
                        share.team().name(),
                        share.team().weight(),
                        Overview.limit(share.team().maxExecutors()),
                        share.running(),
                        share.waiting(),
                        share.load(),
                        share.load() / total,
                        share.entitledLoad() / total))
                .toList();
    }

    public String weightText() {
        return Keys.plain(weight);
    }

    public long sharePercent() {
        return Math.round(100 * share);
    }

    public long entitlementPercent() {
        return Math.round(100 * entitlement);
    }
}
