package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.pipeline.Feature;
import io.jenkins.plugins.fairlane.ticket.StepWatcher;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.AtomNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps the scheduler informed of which blocks could give way, and gives a re-run the ticket of the run before. */
@Extension
@Restricted(NoExternalUse.class)
public final class BlockFollower implements GraphListener.Synchronous, StepWatcher.Reissuer {
    private final Map<FlowExecution, Boolean> pastMilestone = Collections.synchronizedMap(new WeakHashMap<>());

    /** That is asked at every step, so each graph is searched only once. */
    static boolean hasPassedMilestone(FlowExecution build) {
        Map<FlowExecution, Boolean> passed = ExtensionList.lookupSingleton(BlockFollower.class).pastMilestone;
        Boolean known = passed.get(build);
        if (known != null) {
            return known;
        }
        boolean found = new DepthFirstScanner().allNodes(build).stream().anyMatch(BlockFollower::isMilestone);
        return passed.merge(build, found, Boolean::logicalOr);
    }

    @Override
    public void onNewHead(FlowNode node) {
        if (Feature.PREEMPTION.isOn()) {
            Hook.PREEMPTION.run(() -> follow(node));
        }
    }

    private void follow(FlowNode node) {
        if (isMilestone(node)) {
            pastMilestone.put(node.getExecution(), true);
        }
        NodeBlock block = NodeBlock.around(node);
        if (block == null) {
            return;
        }
        List<FlowNode> heads = block.headsBeside(node);
        block.publish(heads);
        StopMark mark = block.mark();
        // A step that ends by itself just as it is interrupted makes Pipeline drop the interruption.
        if (mark != null && node instanceof AtomNode && !OtherErrors.stopArrived(block, mark, heads)) {
            Hook.PREEMPTION.inBackground(() -> new BlockVictim(List.of(block)).stopAgain());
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

    private static boolean isMilestone(FlowNode node) {
        return "milestone".equals(Blocks.functionOf(node));
    }
}
