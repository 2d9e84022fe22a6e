package io.jenkins.plugins.fairlane.ticket;

import hudson.model.AbstractProject;
import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.Job;
import hudson.model.ParametersAction;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Build;
import io.jenkins.plugins.fairlane.options.AnnotatedPriority;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jenkinsci.plugins.workflow.actions.ArgumentsAction;
import org.jenkinsci.plugins.workflow.actions.LabelAction;
import org.jenkinsci.plugins.workflow.actions.ThreadNameAction;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Where a task comes from and what it asks for. It is copied when the task is queued, since builds share a job. */
@Restricted(NoExternalUse.class)
public final class Origin {
    private static final int LONGEST_BLOCK_NAME = 120;

    // These names are stored. Nothing changes once the method that makes an origin has returned it.
    private final String id;
    private final String job;
    private String block = "";

    /** Null unless the block's name has had to be shortened. */
    private @Nullable String stages;

    /** Null or empty if there are none. */
    private @Nullable List<String> branches;

    private final String build;
    private final long buildBeganMillis;
    private final long buildQueueId;
    private final StoredRequest claims;
    private @Nullable String enclosingBlock;

    /** Null if there are none, as in whatever an earlier version has stored. */
    private @Nullable List<String> throttleCategories;

    private Origin(String id, String job, Build build, StoredRequest claims) {
        this.id = id;
        this.job = job.intern();
        this.build = build.id();
        this.buildBeganMillis = Math.round(build.began() * 1000);
        this.buildQueueId = build.sequence();
        this.claims = claims;
    }

    /** The spec of a build's blocks outside any {@code withFairlane}, as far as its job and the rules set it. */
    public static TaskSpec specOfJob(Run<?, ?> run, Policy policy) {
        Options options = FairlaneJobProperty.of(run.getParent());
        TaskRequest request = new TaskRequest(Options.NONE, Options.NONE, options, FactsReader.of(run), null);
        return TaskSpec.of(policy, run.getParent().getFullName(), request, policy.topLevel());
    }

    public static BuildFacts factsOf(Run<?, ?> run) {
        return FactsReader.of(run);
    }

    /** For a step of a Pipeline. It reads the flow graph, so not under the queue lock. */
    static Origin ofStep(Run<?, ?> run, FlowNode node, Options stepOptions) {
        double began = SchedulerClock.get().timeOfStamp(run.getStartTimeInMillis());
        Build build = new Build(run.getExternalizableId(), began, run.getQueueId());
        StoredRequest claims = new StoredRequest(
                stepOptions, AnnotatedPriority.of(run), JobOptions.of(run.getParent()), FactsReader.of(run));
        return ofStep(run.getParent().getFullName(), build, node, claims);
    }

    /** For a {@code node} step that has ended, and that Fairlane may never have seen. */
    public static Origin ofPastStep(Run<?, ?> run, FlowNode node) {
        return seenAt(node, run.getParent()).orElseGet(() -> ofStep(run, node, Options.NONE));
    }

    /** The same for each such step of a build on disk. */
    public static Function<FlowNode, Origin> ofPastSteps(BuildFile file) {
        Build build = new Build(file.id(), file.startedMillis() / 1000.0, file.queueId());
        StoredRequest claims = claimsOf(file);
        return node ->
                seenAt(node, file.job()).orElseGet(() -> ofStep(file.job().getFullName(), build, node, claims));
    }

    /** For a freestyle or matrix build that has ended. */
    public static Origin ofPastBuild(AbstractProject<?, ?> own, BuildFile file) throws IOException {
        AbstractProject<?, ?> root = own.getRootProject();
        Build build =
                new Build(root.getFullName() + "#" + file.number(), file.startedMillis() / 1000.0, file.queueId());
        BuildFile whole =
                root == own ? file : BuildFile.read(root, file.number()).orElse(file);
        Origin origin = new Origin(file.id(), root.getFullName(), build, claimsOf(whole));
        return root == own ? origin : origin.inMatrix(own, own.getName());
    }

    private static Optional<Origin> seenAt(FlowNode node, Job<?, ?> job) {
        return Optional.ofNullable(Ticket.of(node))
                .map(ticket -> ticket.state().origin().movedTo(job.getFullName()));
    }

    private static StoredRequest claimsOf(BuildFile file) {
        Job<?, ?> job = file.job() instanceof AbstractProject<?, ?> project ? project.getRootProject() : file.job();
        AnnotatedPriority annotated = file.action(AnnotatedPriority.class);
        CauseAction causes = file.action(CauseAction.class);
        return new StoredRequest(
                Options.NONE,
                annotated == null ? Options.NONE : annotated.options(),
                FairlaneJobProperty.of(job),
                FactsReader.of(
                        job, causes == null ? List.of() : causes.getCauses(), file.action(ParametersAction.class)));
    }

    private static Origin ofStep(String job, Build build, FlowNode node, StoredRequest claims) {
        Origin origin = new Origin(build.id() + "/" + node.getId(), job, build, claims);
        Deque<String> path = new ArrayDeque<>();
        List<String> branches = new ArrayList<>();
        List<String> categories = new ArrayList<>();
        for (BlockStartNode enclosing : node.iterateEnclosingBlocks()) {
            categories.addAll(categoriesOf(enclosing));
            Ticket ticket = Ticket.of(enclosing);
            // A block that began without Fairlane has no ticket, or none yet.
            String outer = ticket != null
                    ? ticket.id()
                    : Blocks.startsNodeStep(enclosing) ? build.id() + "/" + enclosing.getId() : null;
            LabelAction name = enclosing.getPersistentAction(LabelAction.class);
            if (outer != null) {
                origin.enclosingBlock = Objects.requireNonNullElse(origin.enclosingBlock, outer);
                path.push("node");
            } else if (name instanceof ThreadNameAction branch) {
                branches.add(0, enclosing.getEnclosingId() + ":" + enclosing.getId());
                path.push(branch.getThreadName());
            } else if (name != null) {
                path.push(String.valueOf(name.getDisplayName()));
            }
        }
        origin.named(String.join("/", path));
        origin.branches = branches.isEmpty() ? null : branches;
        origin.throttleCategories = categories.isEmpty() ? null : categories;
        return origin;
    }

    /** For anything but a Pipeline's block. A matrix configuration counts as a block of its project's build. */
    static Origin ofItem(Queue.Item item) {
        Queue.Task owner = item.task.getOwnerTask();
        Job<?, ?> own = owner instanceof Job<?, ?> job ? job : null;
        Job<?, ?> root = own instanceof AbstractProject<?, ?> project ? project.getRootProject() : own;
        String name = root == null ? owner.getName() : root.getFullName();
        String id = name + "@" + item.getId();
        String build = id;
        List<Cause> causes = new ArrayList<>();
        for (Cause cause : item.getCauses()) {
            if (root != own
                    && cause instanceof Cause.UpstreamCause parent
                    && name.equals(parent.getUpstreamProject())) {
                build = name + "#" + parent.getUpstreamBuild();
                // What caused its project's build caused it, as with a Pipeline's block.
                causes.addAll(parent.getUpstreamCauses());
            } else {
                causes.add(cause);
            }
        }
        Options options = root == null ? Options.NONE : FairlaneJobProperty.of(root);
        BuildFacts facts = FactsReader.of(root, causes, item.getAction(ParametersAction.class));
        Origin origin = new Origin(
                id,
                name,
                new Build(build, SchedulerClock.get().timeOfStamp(item.getInQueueSince()), item.getId()),
                new StoredRequest(Options.NONE, Options.NONE, options, facts));
        return root == own ? origin : origin.inMatrix(own, String.valueOf(item.getId()));
    }

    /** The task's id, which it keeps when it runs again after a preemption. */
    public String id() {
        return id;
    }

    /** The job's full name. */
    public String job() {
        return job;
    }

    /** The stages and branches around the block; empty for a freestyle build. */
    public String block() {
        return block;
    }

    /** The parallel branches around the block, outermost first, each as "parallel step:branch". */
    public List<String> branches() {
        return branches == null ? List.of() : Collections.unmodifiableList(branches);
    }

    /** For a Pipeline, the build's id is that of {@link Run#getExternalizableId}. */
    public Build build() {
        return new Build(build, buildBeganMillis / 1000.0, buildQueueId);
    }

    /** Those of the {@code throttle} steps around the block. */
    public List<String> throttleCategories() {
        return throttleCategories == null ? List.of() : Collections.unmodifiableList(throttleCategories);
    }

    public TaskRequest request(@Nullable Integer inheritedPriority) {
        return claims.toRequest(job, inheritedPriority).at(stages == null ? block : stages, "");
    }

    public @Nullable String enclosingBlock() {
        return enclosingBlock;
    }

    /** With the job's options and the build's facts of that request. */
    Origin asking(TaskRequest next) {
        TaskRequest own = request(null);
        if (next.job().equals(own.job()) && next.build().equals(own.build())) {
            return this;
        }
        return copy(job, build, new StoredRequest(own.step(), own.annotation(), next.job(), next.build()));
    }

    /** A build that has a number is named after its job, as the tasks that it has yet to queue will name it. */
    Origin movedTo(String newJob) {
        int number = build.lastIndexOf('#');
        String newBuild = number < 0 ? build : newJob + build.substring(number);
        return newJob.equals(job) && newBuild.equals(build) ? this : copy(newJob, newBuild, claims);
    }

    private Origin copy(String newJob, String newBuild, StoredRequest request) {
        Origin copy = new Origin(id, newJob, new Build(newBuild, build().began(), buildQueueId), request);
        copy.block = block;
        copy.stages = stages;
        copy.branches = branches == null ? null : new ArrayList<>(branches);
        copy.enclosingBlock = enclosingBlock;
        copy.throttleCategories = throttleCategories;
        return copy;
    }

    private Origin inMatrix(Job<?, ?> configuration, String branch) {
        named(configuration.getName());
        branches = new ArrayList<>(List.of("matrix:" + branch));
        return this;
    }

    private static List<String> categoriesOf(FlowNode node) {
        return "throttle".equals(Blocks.functionOf(node))
                        && ArgumentsAction.getArguments(node).get("categories") instanceof Collection<?> categories
                ? categories.stream().map(String::valueOf).toList()
                : List.of();
    }

    /** Keeps history small, and long names with the same end apart. */
    private void named(String name) {
        stages = name.length() <= LONGEST_BLOCK_NAME ? null : name;
        block = stages == null
                ? name
                : Integer.toHexString(name.hashCode()) + "~" + name.substring(name.length() - LONGEST_BLOCK_NAME);
    }
}
