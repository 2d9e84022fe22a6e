package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.pipeline.Feature;
import io.jenkins.plugins.fairlane.ticket.Reissuer;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import java.util.List;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.AtomNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps the scheduler informed of which blocks could give way, and gives a re-run the ticket of the run before. */
@Extension
@Restricted(NoExternalUse.class)
public final class BlockFollower implements GraphListener.Synchronous, Reissuer {
    @Override
    public void onNewHead(FlowNode node) {
        if (Feature.PREEMPTION.isOn()) {
            Hook.PREEMPTION.run(() -> follow(node));
        }
    }

    private static void follow(FlowNode node) {
        Milestones.get().notice(node);
        NodeBlock block = NodeBlock.around(node);
        if (block == null) {
            return;
        }
        List<FlowNode> heads = block.headsBeside(node);
        block.publish(heads);
        StopMark mark = block.mark();
        // A step that ends by itself just as it is interrupted makes Pipeline drop the interruption.
        if (mark != null && node instanceof AtomNode && !OtherErrors.stopArrived(block, mark, heads)) {
            Evictions.get().inBackground(() -> new BlockVictim(List.of(block)).stopAgain());
        }
    }

    @Override
    public TaskState stateFor(FlowNode step, TaskState fresh) {
        NodeBlock previous = new NodeBlock(step).previous();
        return previous == null ? fresh : previous.ticket().state().afterPreemption();
    }

    @Override
    public void recovered(FlowNode step) {
        NodeBlock block = new NodeBlock(step);
        if (Feature.PREEMPTION.isOn() && block.wrapper() != null) {
            block.publish(block.heads());
        }
    }
}
