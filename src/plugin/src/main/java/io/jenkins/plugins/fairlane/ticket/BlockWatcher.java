package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.actions.BodyInvocationAction;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Notes on a block's ticket when its body begins and ends, since the executor cannot tell how that went. */
@Extension
@Restricted(NoExternalUse.class)
public final class BlockWatcher implements GraphListener.Synchronous {
    @Override
    public void onNewHead(FlowNode node) {
        if (node instanceof BlockStartNode body) {
            ticketOfBody(body).ifPresent(ticket -> ticket.live().bodyBegan());
        } else if (node instanceof BlockEndNode<?> end) {
            ticketOfBody(end.getStartNode()).ifPresent(ticket -> ticket.live().bodyEnded(end));
            Ticket ofStep = Ticket.of(end.getStartNode());
            if (ofStep != null) {
                ofStep.live().markStepEnded();
                Resumption.get().notComing(ofStep.id());
            }
        }
    }

    /** A block step has two start nodes: its own, which carries the ticket, and then its body's. */
    private static Optional<Ticket> ticketOfBody(BlockStartNode start) {
        boolean body = start.getPersistentAction(BodyInvocationAction.class) != null;
        return body ? start.getParents().stream().findFirst().map(Ticket::of) : Optional.empty();
    }
}
