package io.jenkins.plugins.fairlane.repair;

import hudson.Extension;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.pipeline.Feature;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jenkinsci.plugins.workflow.actions.QueueItemAction;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionListener;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Queues a waiting block again that queue.xml had not heard of. Pipeline does that too, but looks for the block's item
 * by id alone, and after a crash Jenkins hands out the same ids again.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class LostBlocks extends FlowExecutionListener {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    @Override
    public void onResumed(FlowExecution execution) {
        lookSoon(execution, Set.of());
    }

    private static void lookSoon(FlowExecution execution, Set<FlowNode> suspects) {
        if (FairlaneSettings.get().policy().enforcedAnywhere() && Feature.REPAIR.isOn() && !execution.isComplete()) {
            Hook.REPAIR.later(BETWEEN_LOOKS, () -> look(execution, suspects));
        }
    }

    /** @param suspects looked lost the time before; Pipeline may have been just about to queue them itself */
    private static void look(FlowExecution execution, Set<FlowNode> suspects) throws Exception {
        Set<FlowNode> lost = new HashSet<>();
        // Until resumption is over, asking for an item's step could load its build a second time.
        boolean undecided = Resumption.get().underWay();
        for (FlowNode head : undecided ? List.<FlowNode>of() : execution.getCurrentHeads()) {
            QueueItemAction queued = head.getPersistentAction(QueueItemAction.class);
            Queue.Item item = queued == null ? null : queued.itemInQueue();
            if (queued != null && item == null) {
                undecided = true;
            } else if (item != null && !isFor(item, head) && lost.add(head) && suspects.contains(head)) {
                Blocks.queueAgain(head);
            }
        }
        if (undecided || !lost.isEmpty()) {
            lookSoon(execution, lost);
        }
    }

    private static boolean isFor(Queue.Item item, FlowNode step) throws IOException, InterruptedException {
        FlowNode own = Blocks.nodeOf(item.task);
        return own != null && own.equals(step) && own.getExecution() == step.getExecution();
    }
}
