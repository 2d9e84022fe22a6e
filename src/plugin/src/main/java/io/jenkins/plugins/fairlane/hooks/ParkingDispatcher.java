package io.jenkins.plugins.fairlane.hooks;

import hudson.Extension;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Parks items. It goes last, so that a parked item is one that every other plugin would let run. */
@Extension(ordinal = -1_000_000)
@Restricted(NoExternalUse.class)
public final class ParkingDispatcher extends QueueTaskDispatcher {
    private final QueueHooks hooks = QueueHooks.get();

    @Override
    public @Nullable CauseOfBlockage canRun(Queue.Item item) {
        return hooks.canRun(item);
    }
}
