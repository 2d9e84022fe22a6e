package io.jenkins.plugins.fairlane.recording;

import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jenkinsci.plugins.workflow.actions.LabelAction;
import org.jenkinsci.plugins.workflow.actions.ThreadNameAction;
import org.jenkinsci.plugins.workflow.actions.TimingAction;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;

/** Finds the steps in which a {@code node} block holds its executor and only waits. */
final class Pauses {
    private static final Set<String> STEPS =
            Set.of("input", "sleep", "build", "waitForBuild", "waitForQualityGate", "lock");

    private Pauses() {}

    /**
     * @param millis when the node began
     * @param block is given the start of the {@code node} step whose pause ends with that node, and the pause's seconds
     */
    static void endingAt(FlowNode node, long millis, BiConsumer<FlowNode, Double> block) {
        for (FlowNode step : node.getParents()) {
            if (!(step instanceof BlockEndNode<?>)
                    && STEPS.contains(Blocks.functionOf(step))
                    && !Blocks.startsBody(step)) {
                long began = TimingAction.getStartTime(step);
                // In a parallel branch, the others may be at work meanwhile.
                step.getEnclosingBlocks().stream()
                        .filter(outer -> Blocks.startsNodeStep(outer)
                                || outer.getPersistentAction(LabelAction.class) instanceof ThreadNameAction)
                        .findFirst()
                        .filter(outer -> began > 0 && Blocks.startsNodeStep(outer))
                        .ifPresent(outer ->
                                block.accept(outer, SchedulerClock.get().secondsBetween(began, millis)));
            }
        }
    }
}
