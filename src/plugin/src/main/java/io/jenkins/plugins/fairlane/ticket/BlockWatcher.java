package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Notes where a block's body ended, since its executor cannot tell how. */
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
        } else if (Blocks.startsBody(start)) {
            start.getParents().stream()
                    .findFirst()
                    .map(Ticket::of)
                    .ifPresent(ticket -> StateWriter.post(() -> ticket.advance(known -> known.bodyEnded(end))));
        }
    }
}
