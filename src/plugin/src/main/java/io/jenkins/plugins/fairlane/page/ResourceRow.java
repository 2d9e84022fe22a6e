package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.status.FarmStatus.ResourceStatus;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * One named resource.
 *
 * @param capacity null if nothing limits it
 * @param waiting how many waiting tasks ask for it
 * @param holders the first few of those that the viewer may read
 * @param reservedFor null if it has no reservation, or the viewer may not read that task
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record ResourceRow(
        @Exported String name,
        @Exported @Nullable Long capacity,
        @Exported long inUse,
        @Exported int waiting,
        @Exported List<TaskView> holders,
        boolean reserved,
        @Exported @Nullable Long reservedTime,
        @Exported @Nullable TaskView reservedFor) {
    static ResourceRow of(ResourceStatus status, QueueStatus queue, Viewer viewer) {
        Reservation reservation = status.reservation();
        return new ResourceRow(
                status.name(),
                status.capacity(),
                status.inUse(),
                status.waiting(),
                viewer.firstFew(status.holders()),
                reservation != null,
                Overview.finiteMillis(queue.expectedStart(reservation)),
                reservation == null ? null : viewer.view(reservation.task()));
    }

    public long percentFull() {
        return capacity == null ? 0 : Math.min(100, 100 * inUse / Math.max(1, capacity));
    }
}
