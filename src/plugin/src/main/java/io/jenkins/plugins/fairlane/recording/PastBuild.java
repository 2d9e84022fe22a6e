package io.jenkins.plugins.fairlane.recording;

import hudson.model.AbstractProject;
import hudson.model.Job;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.pipeline.StoredGraph;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.Origin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.actions.TimingAction;
import org.jenkinsci.plugins.workflow.actions.WorkspaceAction;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionList;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionOwner;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jspecify.annotations.Nullable;

/**
 * A build from before the record, as far as Jenkins has kept it.
 *
 * @param began in seconds since 1970
 * @param runs gives those that have ended, for which it reads a Pipeline's whole flow graph
 */
record PastBuild(double began, Callable<List<RecordedRun>> runs) {
    /** The builds that Jenkins has in its memory. Only once Pipeline has loaded those that it resumes. */
    static List<Run<?, ?>> running() throws IOException {
        List<Run<?, ?>> running = new ArrayList<>(BuildFile.running());
        for (FlowExecution execution : FlowExecutionList.get()) {
            if (execution.getOwner().getExecutable() instanceof Run<?, ?> run) {
                running.add(run);
            }
        }
        return running;
    }

    /** Among the running builds or else on disk, so that Jenkins loads none. Empty if there is no such build. */
    static Optional<PastBuild> find(Job<?, ?> job, int number, List<Run<?, ?>> running) throws IOException {
        Optional<PastBuild> own = findAlone(job, number, running);
        return job instanceof AbstractProject<?, ?> && job instanceof Queue.FlyweightTask
                ? own.map(matrix -> new PastBuild(matrix.began, () -> configurations(job, number, running)))
                : own;
    }

    /** They are the tasks of one matrix build, as in the record. */
    private static List<RecordedRun> configurations(Job<?, ?> matrix, int number, List<Run<?, ?>> running)
            throws Exception {
        List<RecordedRun> runs = new ArrayList<>();
        for (Job<?, ?> configuration : matrix.getAllJobs()) {
            Optional<PastBuild> build =
                    configuration == matrix ? Optional.empty() : findAlone(configuration, number, running);
            if (build.isPresent()) {
                runs.addAll(build.get().runs.call());
            }
        }
        runs.sort(Comparator.comparingDouble(RecordedRun::ended));
        return runs;
    }

    private static Optional<PastBuild> findAlone(Job<?, ?> job, int number, List<Run<?, ?>> running)
            throws IOException {
        for (Run<?, ?> run : running) {
            if (run.getNumber() == number && run.getParent().getFullName().equals(job.getFullName())) {
                return Optional.of(ofRunning(run));
            }
        }
        return BuildFile.read(job, number).map(PastBuild::of);
    }

    private static PastBuild of(BuildFile build) {
        return new PastBuild(build.startedMillis() / 1000.0, () -> {
            if (StoredGraph.isFinished(build)) {
                return blocks(new StoredGraph(build), Origin.ofPastSteps(build));
            }
            return build.job() instanceof AbstractProject<?, ?> project && build.result() != null
                    ? List.of(ofWhole(project, build))
                    : List.of();
        });
    }

    /** Only a Pipeline can have runs that have ended by now. */
    private static PastBuild ofRunning(Run<?, ?> build) {
        FlowExecutionOwner owner =
                build instanceof FlowExecutionOwner.Executable pipeline ? pipeline.asFlowExecutionOwner() : null;
        return new PastBuild(
                build.getStartTimeInMillis() / 1000.0,
                () -> owner == null ? List.of() : blocks(owner.get(), step -> Origin.ofPastStep(build, step)));
    }

    /** Jenkins does not keep the label that it asked for, so the job's present one stands in. */
    private static RecordedRun ofWhole(AbstractProject<?, ?> project, BuildFile build) throws IOException {
        double started = build.startedMillis() / 1000.0;
        double waited = timeInQueue(build, "queuingDurationMillis") - timeInQueue(build, "waitingDurationMillis");
        double blocked = Math.max(0, Math.min(waited, timeInQueue(build, "blockedDurationMillis")));
        double submitted = Double.isNaN(waited) ? started : started - Math.max(0, waited - blocked);
        Span span = new Span(submitted, blocked, started, started + build.durationMillis() / 1000.0, 0);
        return run(
                Origin.ofPastBuild(project, build),
                build.queueId(),
                project.getAssignedLabel(),
                build.text("builtOn").orElse(""),
                span,
                Endings.outcomeOf(build.result()));
    }

    /**
     * In seconds; not a number unless the metrics plugin has kept the build's time in the queue, as Jenkins does not.
     * Its "waiting" is the quiet period. Its early versions kept only the total.
     */
    private static double timeInQueue(BuildFile build, String field) {
        String action = "jenkins.metrics.impl.TimeInQueueAction";
        return build.text("actions", action, field)
                .map(millis -> Long.parseLong(millis) / 1000.0)
                .orElse(build.text("actions", action).isPresent() ? 0 : Double.NaN);
    }

    private static List<RecordedRun> blocks(FlowExecution execution, Function<FlowNode, Origin> origins)
            throws IOException {
        Map<FlowNode, Double> starts = new HashMap<>();
        Map<FlowNode, Double> pauses = new HashMap<>();
        List<FlowNode> nodes = new DepthFirstScanner().allNodes(execution);
        for (FlowNode node : nodes) {
            long millis = TimingAction.getStartTime(node);
            TaskDetails.pausesEndingAt(node, millis, (block, seconds) -> pauses.merge(block, seconds, Double::sum));
            if (Blocks.startsBody(node)) {
                node.getParents().stream()
                        .filter(Blocks::startsNodeStep)
                        .forEach(step -> starts.put(step, millis / 1000.0));
            }
        }
        List<RecordedRun> runs = new ArrayList<>();
        for (FlowNode node : nodes) {
            if (node instanceof BlockEndNode<?> end && Blocks.startsNodeStep(end.getStartNode())) {
                FlowNode step = end.getStartNode();
                Span span = new Span(
                        TimingAction.getStartTime(step) / 1000.0,
                        0,
                        starts.get(step),
                        TimingAction.getStartTime(end) / 1000.0,
                        pauses.getOrDefault(step, 0.0));
                runs.add(block(origins.apply(step), step, end, span));
            }
        }
        return runs;
    }

    private static RecordedRun block(Origin origin, FlowNode step, FlowNode end, Span span) throws IOException {
        if (TimingAction.getStartTime(step) == 0 || span.until() == 0 || span.ended() == 0) {
            throw new IOException("step " + step.getId() + " has no times");
        }
        WorkspaceAction workspace = step.getPersistentAction(WorkspaceAction.class);
        return run(
                origin,
                Long.parseLong(step.getId()),
                Blocks.labelOf(step),
                workspace == null ? null : workspace.getNode(),
                span,
                span.started() == null ? Outcome.ABORTED : Endings.outcomeOf(end));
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
                request.build().causeWords(),
                span.submitted(),
                agent == null ? Objects.toString(node, "") : AgentNames.of(agent),
                span.until(),
                span.ended(),
                outcome,
                TaskDetails.of(origin, null, span.paused(), span.blocked(), span.started() != null));
    }

    /**
     * @param blocked not a number if nobody knows how long it waited
     * @param started null if it never did
     */
    private record Span(
            double submitted, double blocked, @Nullable Double started, double ended, double paused) {
        /** The end of its wait. */
        double until() {
            return Objects.requireNonNullElse(started, ended);
        }
    }
}
