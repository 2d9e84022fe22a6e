package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import io.jenkins.plugins.fairlane.ticket.Reissuer;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.AtomNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps the scheduler informed of which blocks could give way, and gives a re-run the ticket of the run before. */
@Extension
@Restricted(NoExternalUse.class)
public final class BlockFollower implements GraphListener.Synchronous, Reissuer {
    @Override
    public void onNewHead(FlowNode node) {
        NodeBlock block = NodeBlock.around(node);
        if (block == null) {
            return;
        }
        List<FlowNode> heads = block.headsBeside(node);
        block.publish(heads);
        StopMark mark = block.mark();
        // A step that ends by itself just as it is interrupted makes Pipeline drop the interruption.
        if (mark != null && node instanceof AtomNode && !OtherErrors.stopArrived(block, mark, heads)) {
            Evictions.get().inBackground(() -> new BlockVictim(block).stopAgain());
        }
    }

    @Override
    public Ticket ticketFor(StepContext context, Ticket fresh) throws IOException, InterruptedException {
        NodeBlock previous = new NodeBlock(Objects.requireNonNull(context.get(FlowNode.class))).previous();
        return previous == null ? fresh : previous.ticket().afterPreemption();
    }

    @Override
    public void recovered(FlowNode step) {
        NodeBlock block = new NodeBlock(step);
        if (block.wrapper() != null) {
            block.publish(block.heads());
        }
    }
}
