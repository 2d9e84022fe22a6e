package io.jenkins.plugins.fairlane.ticket;

import hudson.ExtensionList;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.Background;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkinsci.plugins.workflow.actions.TimingAction;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionOwner;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;

/**
 * Reunites Pipeline blocks with their tickets after a restart. Jenkins queues a running block again without its
 * actions, and reading its flow node can block for minutes, so that happens in the background.
 */
final class Recovery {
    private static final Logger LOGGER = Logger.getLogger(Recovery.class.getName());

    private Recovery() {}

    /** Connects a block's ticket to its Pipeline, unless it is connected or about to be. */
    static void ensure(Ticket ticket, Queue.Task task) {
        LiveState live = ticket.live();
        if (task instanceof PlaceholderTask block && live.beginRecovery()) {
            Background.runAndPass(() -> {
                try {
                    recover(ticket, block);
                } catch (IOException | InterruptedException | ExecutionException | RuntimeException failure) {
                    LOGGER.log(
                            Level.WARNING,
                            failure,
                            () -> "Could not read the options of " + ticket.id() + "; it keeps the defaults");
                } finally {
                    live.endRecovery();
                }
            });
        }
    }

    private static void recover(Ticket ticket, PlaceholderTask block)
            throws IOException, InterruptedException, ExecutionException {
        FlowNode node = block.getNode();
        if (node == null) {
            return;
        }
        boolean hadStarted = !block.isContinued()
                && ticket.stint() == null
                && !node.getExecution().isCurrentHead(node);
        if (hadStarted && !programWaitsAt(node)) {
            ticket.live().markLeftOver();
            return;
        }
        FlowExecutionOwner owner = node.getExecution().getOwner();
        Ticket stored = Ticket.of(node);
        if (stored == null && owner.getExecutable() instanceof Run<?, ?> run) {
            stored = StepWatcher.ticketAt(run, node, Options.NONE);
        }
        // A ticket that came back with the queue is newer than the step's copy. After a crash, item ids can repeat.
        if (stored != null
                && (stored.itemId() != ticket.itemId() || !stored.id().equals(ticket.id()))) {
            // A step is stored before its item is free to run, and after a crash nothing else tells its place.
            long stepBegan = TimingAction.getStartTime(node);
            if (stepBegan > 0) {
                stored.submit(stepBegan / 1000.0);
            }
            ticket.takeOver(stored);
        }
        LiveState live = ticket.live();
        live.belongsTo(node);
        live.logTo(owner.getListener());
        if (block.isContinued()) {
            live.bodyBegan();
        } else if (hadStarted) {
            Resumption.get().notComing(ticket.id());
        }
        node.addOrReplaceAction(ticket);
        ExtensionList.lookup(Reissuer.class).forEach(reissuer -> reissuer.recovered(node));
    }

    /** A crash can come between the saves of the flow graph and of the program, which then starts the block anew. */
    private static boolean programWaitsAt(FlowNode node) throws IOException, InterruptedException, ExecutionException {
        for (StepExecution innermost :
                node.getExecution().getCurrentExecutions(true).get()) {
            if (node.equals(innermost.getContext().get(FlowNode.class))) {
                return true;
            }
        }
        return false;
    }
}
