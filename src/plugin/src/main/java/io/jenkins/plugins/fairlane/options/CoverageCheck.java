package io.jenkins.plugins.fairlane.options;

import hudson.model.TaskListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import java.io.IOException;
import java.io.Serial;
import java.util.List;
import java.util.Objects;
import org.jenkinsci.plugins.workflow.graph.AtomNode;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/**
 * Tells a build when a {@code withFairlane} has ended whose steps all ran outside any {@code node} block of its own. Only
 * then is that known, since a library may take an agent. A body that ran no step, such as a skipped stage, lost nothing.
 */
final class CoverageCheck extends BodyExecutionCallback {
    static final String NO_BLOCK = "withFairlane covers no node block, so its options have no effect";

    @Serial
    private static final long serialVersionUID = 1L;

    /** A downstream build inherits the priority, and nothing else. */
    private final boolean setsPriority;

    CoverageCheck(boolean setsPriority) {
        this.setsPriority = setsPriority;
    }

    @Override
    public void onSuccess(StepContext context, Object result) {
        Hook.EVENT.run(() -> check(context));
    }

    @Override
    public void onFailure(StepContext context, Throwable failure) {
        Hook.EVENT.run(() -> check(context));
    }

    private void check(StepContext context) throws IOException, InterruptedException {
        if (!(context.get(FlowNode.class) instanceof BlockEndNode<?> end)) {
            return;
        }
        DepthFirstScanner body = new DepthFirstScanner();
        body.setup(end, List.of(end.getStartNode()));
        boolean ranSteps = false;
        for (FlowNode node : body) {
            String step = Blocks.functionOf(node);
            if ("node".equals(step) || setsPriority && "build".equals(step)) {
                return;
            }
            ranSteps |= node instanceof AtomNode;
        }
        if (ranSteps) {
            Objects.requireNonNull(context.get(TaskListener.class))
                    .getLogger()
                    .println("Fairlane: this " + NO_BLOCK
                            + ". Put it around node, or give its stage an agent of its own.");
        }
    }
}
