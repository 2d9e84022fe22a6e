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
    /** Jenkins asks about one item for each agent in turn. */
    private volatile @Nullable Answer latest;

    void passBegins() {
        latest = null;
    }

    /** Null if the item is left to stock Jenkins. */
    @Nullable
    Blockage check(Queue.Item item) {
        Policy policy = FairlaneSettings.get().policy();
        if (!policy.enforced()) {
            return null;
        }
        Answer answer = latest;
        if (answer == null || answer.itemId() != item.getId()) {
            answer = new Answer(
                    item.getId(), Hook.SUBMISSION.<@Nullable Blockage>call(() -> read(item, policy), () -> null));
            latest = answer;
        }
        return answer.cause();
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
            return new Blockage(new Reason.Resuming());
        }
        TaskState state = TaskState.blocked(item);
        // No pass plans a task that spans agents, so it would wait for ever.
        Reason reason = state.spansAgents() ? null : FailedPass.holds(state.specAnywhere(policy));
        return reason == null ? null : new Blockage(reason);
    }

    private record Answer(long itemId, @Nullable Blockage cause) {}
}
