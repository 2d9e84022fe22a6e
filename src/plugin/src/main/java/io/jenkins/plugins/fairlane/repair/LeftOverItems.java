package io.jenkins.plugins.fairlane.repair;

import hudson.Extension;
import hudson.model.Action;
import hudson.model.InvisibleAction;
import hudson.model.Queue;
import hudson.model.queue.QueueListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.List;
import java.util.Objects;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Lets a running block claim its executor back although queue.xml still lists it as waiting. Jenkins would merge the
 * claim with that left-over item and start the block a second time, which fails its build.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class LeftOverItems extends Queue.QueueDecisionHandler {
    @Override
    public boolean shouldSchedule(Queue.Task task, List<Action> actions) {
        if (Blocks.isResumed(task) && FairlaneSettings.get().policy().enforcedAnywhere()) {
            Hook.REPAIR.run(() -> Queue.getInstance().getItems(task).stream()
                    .filter(item -> !Blocks.isResumed(item.task))
                    .map(Ticket::of)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(leftOver -> actions.add(new ApartFrom(leftOver))));
        }
        return true;
    }

    /** The marker has done its work once the claim is queued, and must not be stored. */
    @Extension
    public static final class Tidier extends QueueListener {
        @Override
        public void onEnterWaiting(Queue.WaitingItem item) {
            item.removeActions(ApartFrom.class);
        }
    }

    private static final class ApartFrom extends InvisibleAction implements Queue.QueueAction {
        private final Ticket leftOver;

        ApartFrom(Ticket leftOver) {
            this.leftOver = leftOver;
        }

        @Override
        public boolean shouldSchedule(List<Action> ofQueuedItem) {
            return ofQueuedItem.contains(leftOver);
        }
    }
}
