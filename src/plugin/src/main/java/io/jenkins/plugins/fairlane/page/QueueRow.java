package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.NoEstimateReason;
import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import io.jenkins.plugins.fairlane.status.BlockedItem;
import io.jenkins.plugins.fairlane.status.QueuePlace;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * One waiting task. Times are milliseconds since 1970.
 *
 * @param id of its queue item
 * @param priority as it counts now, after aging
 * @param mayChange whether the viewer may have it run next, or undo that
 * @param movesWithinTeam whether that would take it past its own team's tasks only
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record QueueRow(
        @Exported int position,
        @Exported long id,
        @Exported TaskView task,
        @Exported int priority,
        @Exported String priorityFrom,
        @Exported boolean runNext,
        @Exported boolean withinTeam,
        boolean mayChange,
        boolean movesWithinTeam,
        boolean capped,
        @Exported String team,
        @Exported @Nullable String folder,
        @Exported String label,
        @Exported int load,
        @Exported Map<String, Long> resources,
        @Exported String reason,
        @Exported boolean stuck,
        @Exported long waitingSince,
        @Exported @Nullable Long expectedStart,
        @Exported @Nullable String noEstimateBecause) {

    static QueueRow of(QueuePlace place, Viewer viewer, QueueStatus status) {
        Task task = place.task();
        NoEstimateReason noEstimate = place.expected().noEstimateReason();
        return new QueueRow(
                place.position(),
                place.id(),
                Objects.requireNonNull(viewer.view(task)),
                place.priority().priority(),
                place.priority().source(),
                Promotion.isAskedFor(task),
                Promotion.isAskedFor(task) && !task.promoted(),
                status.isEnforcedFor(task) && viewer.mayMove(task),
                !viewer.runsAnyNext,
                place.reason() != null && place.reason().obstacle().capped(),
                task.team().name(),
                TeamFolder.of(task, status.policy()).folder(),
                task.label(),
                task.load(),
                task.resources().byName(),
                place.why(),
                place.stall() != null,
                Overview.millis(place.waitingSince()),
                Overview.finiteMillis(place.expected().start()),
                noEstimate == null ? null : noEstimate.wording());
    }

    public String priorityName() {
        return Priorities.describe(priority);
    }

    /** A task that Jenkins or another plugin holds back. */
    @ExportedBean(defaultVisibility = Overview.ALWAYS)
    public record BlockedRow(
            @Exported long id,
            @Exported TaskView task,
            @Exported String team,
            @Exported @Nullable String folder,
            @Exported String reason,
            @Exported long waitingSince) {
        static BlockedRow of(BlockedItem item, Viewer viewer, QueueStatus status) {
            return new BlockedRow(
                    item.id(),
                    Objects.requireNonNull(viewer.view(item.task())),
                    item.task().team().name(),
                    TeamFolder.of(item.task(), status.policy()).folder(),
                    item.sentence(),
                    Overview.millis(item.waitingSince()));
        }
    }
}
