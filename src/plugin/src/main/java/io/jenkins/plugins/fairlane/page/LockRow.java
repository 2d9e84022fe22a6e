package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.lock.WaitingSteps;
import java.util.List;
import java.util.Objects;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * A {@code lock} step that waits, for a viewer who may read its job.
 *
 * @param position in Lockable Resources' one queue for all locks, from 1
 * @param priority its build's
 * @param lockPriority the step's own, where more goes first; 0 if it sets none
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record LockRow(
        @Exported int position,
        @Exported TaskView task,
        @Exported String lock,
        @Exported int priority,
        @Exported int lockPriority,
        @Exported boolean inversePrecedence,
        boolean setsOrder,
        @Exported long waitingSince) {
    static List<LockRow> matching(String search, Viewer viewer) {
        return WaitingSteps.all().stream()
                .filter(step -> viewer.sees(step.task()))
                .map(step -> of(step, viewer))
                .filter(row -> QueueFilter.matches(
                        search, row.task.name(), row.task.job(), row.task.block(), row.lock, row.priorityName()))
                .toList();
    }

    private static LockRow of(WaitingSteps.Waiting step, Viewer viewer) {
        return new LockRow(
                step.position(),
                Objects.requireNonNull(viewer.view(step.task())),
                step.lock(),
                step.task().spec().priority(),
                step.lockPriority(),
                step.inversePrecedence(),
                step.setsOrder(),
                Overview.millis(step.task().submitted()));
    }

    public String priorityName() {
        return Priorities.describe(priority);
    }
}
