package io.jenkins.plugins.fairlane.pipeline;

import hudson.model.Action;
import hudson.model.Label;
import hudson.model.Queue;
import hudson.model.labels.LabelAtom;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jenkinsci.plugins.durabletask.executors.ContinuedTask;
import org.jenkinsci.plugins.workflow.actions.ArgumentsAction;
import org.jenkinsci.plugins.workflow.actions.BodyInvocationAction;
import org.jenkinsci.plugins.workflow.actions.ErrorAction;
import org.jenkinsci.plugins.workflow.actions.QueueItemAction;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionList;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graph.StepNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A {@code node} step, in the flow graph and in the queue. Most of this may wait for a build, so not under the queue lock. */
@Restricted(NoExternalUse.class)
public final class Blocks {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private Blocks() {}

    /** Whether it is the task of a {@code node} step. Safe under the queue lock, as is the next. */
    public static boolean isBlock(Queue.Task task) {
        return task.getClass().getName().endsWith(".ExecutorStepExecution$PlaceholderTask");
    }

    /** Whether it ran before a restart, and now claims its executor back. */
    public static boolean isResumed(Queue.Task task) {
        return task instanceof ContinuedTask continued && continued.isContinued();
    }

    /** The name of the step that a node belongs to; empty if it belongs to none. */
    public static String functionOf(FlowNode node) {
        StepDescriptor step = node instanceof StepNode own ? own.getDescriptor() : null;
        return step == null ? "" : step.getFunctionName();
    }

    /** Whether it starts a {@code node} step, and not that step's body. */
    public static boolean startsNodeStep(FlowNode node) {
        return node instanceof BlockStartNode && "node".equals(functionOf(node)) && !startsBody(node);
    }

    public static boolean startsBody(FlowNode node) {
        return node instanceof BlockStartNode && node.getPersistentAction(BodyInvocationAction.class) != null;
    }

    /** The node before it. Only the end of a {@code parallel} step has several. */
    public static @Nullable FlowNode parentOf(FlowNode node) {
        return node.getParents().stream().findFirst().orElse(null);
    }

    public static @Nullable Throwable errorOn(FlowNode node) {
        ErrorAction action = node.getError();
        return action == null ? null : action.getError();
    }

    /** Jenkins' own way removes first and saves, so that a reader or a crash can find the node with neither action. */
    public static void replaceAction(FlowNode node, Action action) {
        List<? extends Action> earlier = node.getActions(action.getClass());
        if (!earlier.contains(action)) {
            node.addAction(action);
        }
        earlier.stream().filter(other -> other != action).forEach(node::removeAction);
    }

    /** The node that starts a step's body; null if that has not begun. */
    public static @Nullable FlowNode bodyOf(FlowNode step) {
        return new DepthFirstScanner()
                .findFirstMatch(
                        step.getExecution().getCurrentHeads(),
                        List.of(step),
                        node -> startsBody(node) && node.getParents().contains(step));
    }

    /** What a {@code node} step asked for; null for any agent. Once it has an agent, its task has that agent's name. */
    public static @Nullable Label labelOf(FlowNode step) {
        if (!(ArgumentsAction.getArguments(step).get("label") instanceof String text) || text.isBlank()) {
            return null;
        }
        try {
            return Label.parseExpression(text);
        } catch (IllegalArgumentException plainName) {
            return new LabelAtom(text);
        }
    }

    /** Whether Pipeline has loaded the builds that were running. Needs {@link Feature#RECOVERY}. */
    public static boolean areLoaded() {
        return FlowExecutionList.get().isResumptionComplete();
    }

    /** The node that starts the task's step. Needs {@link Feature#RECOVERY} or {@link Feature#REPAIR}. */
    public static @Nullable FlowNode nodeOf(Queue.Task task) throws IOException, InterruptedException {
        return task instanceof PlaceholderTask block ? block.getNode() : null;
    }

    /** The running step that starts at this node; if only an innermost one will do, none while its body runs. */
    public static @Nullable StepExecution stepAt(FlowNode node, boolean innermost)
            throws IOException, InterruptedException, ExecutionException, TimeoutException {
        for (StepExecution step :
                node.getExecution().getCurrentExecutions(innermost).get(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            if (node.equals(step.getContext().get(FlowNode.class))) {
                return step;
            }
        }
        return null;
    }

    /** The context of a step that runs directly in this step's body, and so has the environment that the body got. */
    public static @Nullable StepContext contextInside(FlowNode node)
            throws IOException, InterruptedException, ExecutionException, TimeoutException {
        for (StepExecution step :
                node.getExecution().getCurrentExecutions(false).get(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            FlowNode own = step.getContext().get(FlowNode.class);
            List<? extends BlockStartNode> around = own == null ? List.of() : own.getEnclosingBlocks();
            if (around.size() > 1 && node.equals(around.get(1))) {
                return step.getContext();
            }
        }
        return null;
    }

    /** Gives a waiting block a new queue item, as Pipeline does when it finds none. Needs {@link Feature#REPAIR}. */
    public static void queueAgain(FlowNode node) throws Exception {
        if (stepAt(node, true) instanceof ExecutorStepExecution block) {
            node.removeActions(QueueItemAction.class);
            block.start();
        }
    }
}
