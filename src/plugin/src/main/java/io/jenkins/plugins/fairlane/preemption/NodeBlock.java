package io.jenkins.plugins.fairlane.preemption;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.ticket.Hindrance;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jenkinsci.plugins.workflow.actions.ArgumentsAction;
import org.jenkinsci.plugins.workflow.actions.TagsAction;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@code node} step, as the flow graph shows it. A block step has two start nodes, its own and then its
 * body's, and two end nodes likewise.
 *
 * @param step the step's own start node, which carries its ticket
 */
record NodeBlock(FlowNode step) {
    private static final Set<String> IDLE_STEPS = Set.of("input", "sleep");
    /** Stopping these would abort other work, or be reported as its failure. */
    private static final Set<String> AWAITING_STEPS = Set.of("node", "build", "waitForBuild");
    /** These would carry on, and set the build's result to NOT_BUILT for good. */
    private static final Set<String> CATCHING_STEPS = Set.of("catchError", "warnError");

    /** Around a block, these stay in force while it waits to run again. */
    private static final Map<String, Hindrance> OUTLASTING_STEPS =
            Map.of("timeout", Hindrance.TIMEOUT, "lock", Hindrance.LOCK);

    private static final String STAGE_STATUS = "STAGE_STATUS";

    /** The innermost block around a node, if {@link RerunStep} could run it again. */
    static @Nullable NodeBlock around(FlowNode node) {
        for (FlowNode enclosing : node.iterateEnclosingBlocks()) {
            if (Ticket.of(enclosing) != null) {
                NodeBlock block = new NodeBlock(enclosing);
                return block.wrapper() == null ? null : block;
            }
        }
        return null;
    }

    /** The block that has just ended, given the end of the body of its {@link RerunStep}. */
    static @Nullable NodeBlock before(FlowNode bodyEnd) {
        return Blocks.parentOf(bodyEnd) instanceof BlockEndNode<?> end && Ticket.of(end.getStartNode()) != null
                ? new NodeBlock(end.getStartNode())
                : null;
    }

    Ticket ticket() {
        return Objects.requireNonNull(Ticket.of(step));
    }

    @Nullable
    StopMark mark() {
        return step.getPersistentAction(StopMark.class);
    }

    /** The start of the {@link RerunStep} that stands directly around it. */
    @Nullable
    FlowNode wrapper() {
        FlowNode body = Blocks.parentOf(step);
        return body instanceof BlockStartNode && RerunStep.NAME.equals(Blocks.functionOf(body))
                ? body.iterateEnclosingBlocks().iterator().next()
                : null;
    }

    /** The run that this one repeats. */
    @Nullable
    NodeBlock previous() {
        FlowNode body = Blocks.parentOf(step);
        return body != null && wrapper() != null && Blocks.parentOf(body) instanceof BlockEndNode<?> end
                ? before(end)
                : null;
    }

    /** Where its branches stand now; none once it has ended. */
    List<FlowNode> heads() {
        return step.getExecution().getCurrentHeads().stream()
                .filter(head -> pathTo(head) != null)
                .toList();
    }

    /** The same, given one of them, which spares a search of all the build's branches unless it has some of its own. */
    List<FlowNode> headsBeside(FlowNode head) {
        List<FlowNode> path = pathTo(head);
        return path == null || path.stream().anyMatch(node -> "parallel".equals(Blocks.functionOf(node)))
                ? heads()
                : List.of(head);
    }

    /** Everything in it, up to these nodes. */
    List<FlowNode> nodesUpTo(List<FlowNode> heads) {
        return new DepthFirstScanner().filteredNodes(heads, List.of(step), node -> true);
    }

    /** Null if its body is running, and no step in or around it would take an interruption and a repeat badly. */
    @Nullable
    Hindrance hindranceAt(List<FlowNode> heads) {
        if (BlockFollower.hasPassedMilestone(step.getExecution())) {
            return Hindrance.MILESTONE;
        }
        for (FlowNode enclosing : step.iterateEnclosingBlocks()) {
            Hindrance outside = OUTLASTING_STEPS.get(Blocks.functionOf(enclosing));
            if (outside != null) {
                return outside;
            }
        }
        for (FlowNode head : heads) {
            List<FlowNode> path = pathTo(head);
            if (path == null || !(path.get(path.size() - 1) instanceof BlockStartNode)) {
                return Hindrance.BETWEEN_STEPS;
            }
            for (FlowNode node : path) {
                Hindrance inside = hindranceIn(node);
                if (inside != null) {
                    return inside;
                }
            }
        }
        return heads.isEmpty() ? Hindrance.BETWEEN_STEPS : null;
    }

    /** Tells the scheduler how it stands. */
    void publish(List<FlowNode> heads) {
        if (!heads.isEmpty()) {
            // Branches that have ended remain heads until the last one has.
            List<FlowNode> active = heads.stream()
                    .filter(head -> !(head instanceof BlockEndNode))
                    .toList();
            Hindrance hindrance = hindranceAt(heads);
            boolean idle =
                    !active.isEmpty() && active.stream().allMatch(head -> IDLE_STEPS.contains(Blocks.functionOf(head)));
            boolean stopped = mark() != null;
            ticket().report(known -> (stopped ? known.ending(Outcome.PREEMPTED) : known).working(hindrance, idle));
        }
    }

    /** Declarative has tagged the stage around it as failed, and would leave it so after a good re-run. */
    void clearFailedStageTags() throws IOException {
        for (FlowNode enclosing : step.iterateEnclosingBlocks()) {
            TagsAction tags = enclosing.getPersistentAction(TagsAction.class);
            if (tags != null && "FAILED_AND_CONTINUED".equals(tags.getTagValue(STAGE_STATUS))) {
                tags.removeTag(STAGE_STATUS);
                enclosing.save();
            }
        }
    }

    /** The node and the blocks around it, outwards as far as this one's body; null if it lies elsewhere. */
    private @Nullable List<FlowNode> pathTo(FlowNode node) {
        List<FlowNode> path = new ArrayList<>(List.of(node));
        for (FlowNode enclosing : node.iterateEnclosingBlocks()) {
            if (enclosing.equals(step)) {
                return path;
            }
            path.add(enclosing);
        }
        return null;
    }

    private static @Nullable Hindrance hindranceIn(FlowNode node) {
        if (node instanceof BlockEndNode || Blocks.startsBody(node)) {
            return null;
        }
        String function = Blocks.functionOf(node);
        if (AWAITING_STEPS.contains(function)) {
            return Hindrance.AWAITING;
        }
        boolean catching = CATCHING_STEPS.contains(function)
                && !Boolean.FALSE.equals(ArgumentsAction.getArguments(node).get("catchInterruptions"));
        return catching ? Hindrance.CATCHING : null;
    }
}
