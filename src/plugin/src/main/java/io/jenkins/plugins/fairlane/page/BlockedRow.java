package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.status.BlockedItem;
import java.util.Objects;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A task that Jenkins or another plugin holds back. */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record BlockedRow(
        @Exported long id,
        @Exported TaskView task,
        @Exported String team,
        @Exported String reason,
        @Exported long waitingSince) {
    static BlockedRow of(BlockedItem item, Viewer viewer) {
        return new BlockedRow(
                item.id(),
                Objects.requireNonNull(viewer.view(item.task())),
                item.task().team().name(),
                item.sentence(),
                Overview.millis(item.waitingSince()));
    }
}
