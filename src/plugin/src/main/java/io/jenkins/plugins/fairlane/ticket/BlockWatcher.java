package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import org.jenkinsci.plugins.workflow.actions.BodyInvocationAction;
import org.jenkinsci.plugins.workflow.actions.ErrorAction;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tells how a block's body ended, since its executor cannot. */
@Extension
@Restricted(NoExternalUse.class)
public final class BlockWatcher implements GraphListener.Synchronous {
    @Override
    public void onNewHead(FlowNode node) {
        if (node instanceof BlockEndNode<?> end && TicketOffice.isOpen()) {
            Hook.EVENT.run(() -> ended(end));
        }
    }

    /** A block step has two start nodes: its own, which carries the ticket, and then its body's. */
    private static void ended(BlockEndNode<?> end) {
        BlockStartNode start = end.getStartNode();
        Ticket ofStep = Ticket.of(start);
        if (ofStep != null) {
            Resumption.get().notComing(ofStep.id());
        } else if (start.getPersistentAction(BodyInvocationAction.class) != null) {
            Outcome outcome = outcome(end.getError());
            start.getParents().stream()
                    .findFirst()
                    .map(Ticket::of)
                    .ifPresent(ticket -> StateWriter.post(
                            () -> ticket.advance(known -> known.outcome() == null ? known.ending(outcome) : known)));
        }
    }

    private static Outcome outcome(@Nullable ErrorAction error) {
        if (error == null) {
            return Outcome.DONE;
        }
        return error.getError() instanceof InterruptedException ? Outcome.ABORTED : Outcome.FAILED;
    }
}
