package io.jenkins.plugins.fairlane.hooks;

import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.engine.pass.FailedPass;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Progress;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import org.jspecify.annotations.Nullable;

/** Answers for the items that a pass has no plan for. It reads only the item and the policy, as the rest may be what failed. */
final class UnplannedItems {
    private UnplannedItems() {}

    /** Null if the item is left to stock Jenkins. */
    static @Nullable Blockage check(Queue.Item item) {
        Policy policy = FairlaneSettings.get().policy();
        return policy.enforcedAnywhere()
                ? Hook.SUBMISSION.<@Nullable Blockage>call(() -> read(item, policy), () -> null)
                : null;
    }

    private static @Nullable Blockage read(Queue.Item item, Policy policy) {
        if (Blocks.isResumed(item.task)) {
            return null;
        }
        Ticket ticket = Ticket.of(item);
        Progress.Link link = ticket == null ? null : ticket.progress().link();
        if (link == Progress.Link.LEFT_OVER) {
            return Blockage.LEFT_OVER;
        }
        if (link == Progress.Link.RECOVERING) {
            return Blockage.RESUMING;
        }
        TaskState state = TaskState.blocked(item);
        // No pass plans a task that spans agents, so it would wait for ever.
        Reason reason = state.spansAgents() ? null : FailedPass.holds(state.specAnywhere(policy));
        return reason == null ? null : new Blockage(reason);
    }
}
