package io.jenkins.plugins.fairlane.recording;

import hudson.model.AbstractBuild;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.scenario.RecordedRun;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.Origin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.actions.ArgumentsAction;
import org.jenkinsci.plugins.workflow.actions.TimingAction;
import org.jenkinsci.plugins.workflow.actions.WorkspaceAction;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionOwner;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jspecify.annotations.Nullable;

/** The runs of a build that has ended, as far as Jenkins has kept them. */
final class PastBuild {
    private final Run<?, ?> build;
    private final Map<FlowNode, Double> starts = new HashMap<>();
    private final Map<FlowNode, Double> pauses = new HashMap<>();

    private PastBuild(Run<?, ?> build) {
        this.build = build;
    }

    /** Empty for a build that took no executor. */
    static List<RecordedRun> runsOf(Run<?, ?> build) throws IOException {
        if (build instanceof FlowExecutionOwner.Executable pipeline) {
            FlowExecutionOwner owner = pipeline.asFlowExecutionOwner();
            return owner == null ? List.of() : new PastBuild(build).blocks(owner.get());
        }
        return build instanceof AbstractBuild<?, ?> whole && !(build.getParent() instanceof Queue.FlyweightTask)
                ? List.of(ofWhole(whole))
                : List.of();
    }

    /** Jenkins keeps neither when it was queued nor the label that it asked for, so the job's present one stands in. */
    private static RecordedRun ofWhole(AbstractBuild<?, ?> build) {
        double started = build.getStartTimeInMillis() / 1000.0;
        Span span = new Span(null, started, started + build.getDuration() / 1000.0, 0);
        return run(
                Origin.ofPastBuild(build),
                build.getQueueId(),
                build.getProject().getAssignedLabel(),
                build.getBuiltOnStr(),
                span,
                Endings.outcomeOf(build.getResult()));
    }

    private List<RecordedRun> blocks(FlowExecution execution) throws IOException {
        List<FlowNode> nodes = new DepthFirstScanner().allNodes(execution);
        for (FlowNode node : nodes) {
            long millis = TimingAction.getStartTime(node);
            Pauses.endingAt(node, millis, (block, seconds) -> pauses.merge(block, seconds, Double::sum));
            if (Blocks.startsBody(node)) {
                node.getParents().stream()
                        .filter(Blocks::startsNodeStep)
                        .forEach(step -> starts.put(step, millis / 1000.0));
            }
        }
        List<RecordedRun> runs = new ArrayList<>();
        for (FlowNode node : nodes) {
            if (node instanceof BlockEndNode<?> end && starts.containsKey(end.getStartNode())) {
                runs.add(block(end.getStartNode(), end));
            }
        }
        return runs;
    }

    private RecordedRun block(FlowNode step, FlowNode end) throws IOException {
        double submitted = TimingAction.getStartTime(step) / 1000.0;
        Span span = new Span(
                submitted, starts.get(step), TimingAction.getStartTime(end) / 1000.0, pauses.getOrDefault(step, 0.0));
        if (submitted == 0 || span.started() == 0 || span.ended() == 0) {
            throw new IOException("step " + step.getId() + " has no times");
        }
        WorkspaceAction workspace = step.getPersistentAction(WorkspaceAction.class);
        return run(
                Origin.ofPastStep(build, step),
                Long.parseLong(step.getId()),
                labelOf(step),
                workspace == null ? null : workspace.getNode(),
                span,
                Endings.outcomeOf(end));
    }

    private static @Nullable Label labelOf(FlowNode step) {
        try {
            return ArgumentsAction.getArguments(step).get("label") instanceof String text && !text.isBlank()
                    ? Label.parseExpression(text)
                    : null;
        } catch (IllegalArgumentException plainName) {
            return null;
        }
    }

    /** @param node its name; empty for the built-in node, and null if it is unknown */
    private static RecordedRun run(
            Origin origin, long sequence, @Nullable Label label, @Nullable String node, Span span, Outcome outcome) {
        Node agent = node == null
                ? null
                : node.isEmpty() ? Jenkins.get() : Jenkins.get().getNode(node);
        // Labels have changed since, and all that is known is that this agent would do.
        TaskLabel asked = agent == null || new TaskLabel(label).matches(agent)
                ? new TaskLabel(label)
                : new TaskLabel(agent.getSelfLabel());
        TaskRequest request = origin.request(null);
        return new RecordedRun(
                origin.id(),
                sequence,
                origin.job(),
                origin.block(),
                origin.build().id(),
                origin.branches(),
                asked.expression(),
                origin.enclosingBlock(),
                request.nearest().toMap(),
                null,
                request.build().causes().stream().sorted().map(Keys::word).toList(),
                Objects.requireNonNullElse(span.submitted(), span.started()),
                agent == null ? Objects.toString(node, "") : AgentNames.of(agent),
                span.started(),
                span.ended(),
                outcome,
                TaskDetails.of(request.build(), null, span.paused(), 0, span.submitted() == null));
    }

    private record Span(@Nullable Double submitted, double started, double ended, double paused) {}
}
