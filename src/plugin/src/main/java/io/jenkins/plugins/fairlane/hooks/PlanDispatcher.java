package io.jenkins.plugins.fairlane.hooks;

import hudson.Extension;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.dispatch.JenkinsGatekeeper;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Refuses every pair that the plan does not have. It goes first, which spares the other dispatchers those pairs. */
@Extension(ordinal = 1_000_000)
@Restricted(NoExternalUse.class)
public final class PlanDispatcher extends QueueTaskDispatcher implements JenkinsGatekeeper.Exempt {
    private final QueueHooks hooks = QueueHooks.get();

    @Override
    public @Nullable CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
        return hooks.canTake(node, item);
    }
}
