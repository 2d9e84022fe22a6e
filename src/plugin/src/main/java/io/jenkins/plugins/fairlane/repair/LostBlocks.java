package io.jenkins.plugins.fairlane.repair;

import hudson.Extension;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Background;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.util.Timer;
import org.jenkinsci.plugins.workflow.actions.QueueItemAction;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionListener;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Queues a waiting block again that queue.xml had not heard of. Pipeline does that too, but looks for the block's item
 * by id alone, and after a crash Jenkins hands out the same ids again.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class LostBlocks extends FlowExecutionListener {
    private static final Logger LOGGER = Logger.getLogger(LostBlocks.class.getName());
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    @Override
    public void onResumed(FlowExecution execution) {
        Background.run(() -> look(execution, Set.of()));
    }

    /** @param suspects looked lost the time before; Pipeline may have been just about to queue them itself */
    private static void look(FlowExecution execution, Set<FlowNode> suspects) {
        Set<FlowNode> lost = new HashSet<>();
        boolean undecided = false;
        try {
            for (FlowNode head : execution.getCurrentHeads()) {
                QueueItemAction queued = head.getPersistentAction(QueueItemAction.class);
                Queue.Item item = queued == null ? null : queued.itemInQueue();
                if (queued != null && item == null) {
                    undecided = true;
                } else if (item != null && !isFor(item, head)) {
                    lost.add(head);
                }
            }
            if (!FairlaneSettings.get().policy().enforced()) {
                return;
            }
            if (!Resumption.get().underWay()) {
                queueAgain(execution, lost.stream().filter(suspects::contains).toList());
            }
        } catch (Exception failure) {
            LOGGER.log(Level.WARNING, failure, () -> "Could not check the waiting blocks of " + execution);
            return;
        }
        if ((undecided || !lost.isEmpty()) && !execution.isComplete()) {
            Timer.get()
                    .schedule(
                            () -> Background.run(() -> look(execution, lost)),
                            BETWEEN_LOOKS.toMillis(),
                            TimeUnit.MILLISECONDS);
        }
    }

    private static boolean isFor(Queue.Item item, FlowNode step) throws IOException, InterruptedException {
        FlowNode own = item.task instanceof PlaceholderTask block ? block.getNode() : null;
        return own != null && own.equals(step) && own.getExecution() == step.getExecution();
    }

    private static void queueAgain(FlowExecution execution, List<FlowNode> blocks) throws Exception {
        for (StepExecution step : blocks.isEmpty()
                ? List.<StepExecution>of()
                : execution.getCurrentExecutions(true).get()) {
            FlowNode node = step.getContext().get(FlowNode.class);
            if (step instanceof ExecutorStepExecution block && node != null && blocks.contains(node)) {
                node.removeActions(QueueItemAction.class);
                block.start();
            }
        }
    }
}
