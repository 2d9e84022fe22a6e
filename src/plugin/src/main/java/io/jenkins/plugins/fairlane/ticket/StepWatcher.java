package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.ExtensionPoint;
import hudson.Util;
import hudson.model.Action;
import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.Item;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.options.StepOptions;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStep;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Prepares what a Pipeline's step is about to queue. Jenkins shows the step here with its context, and then queues
 * on the same thread but under the queue lock, where the context must not be read.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class StepWatcher implements StepListener {
    private static final String BUILD_STEP = "org.jenkinsci.plugins.workflow.support.steps.build.BuildTriggerStep";

    private final ThreadLocal<Prepared> prepared = new ThreadLocal<>();

    static StepWatcher get() {
        return ExtensionList.lookupSingleton(StepWatcher.class);
    }

    @Override
    public void notifyOfNewStep(Step step, StepContext context) {
        prepared.remove();
        if (step instanceof ExecutorStep block && TicketOffice.isOpen()) {
            Hook.SUBMISSION.run(() -> prepareBlock(block, context));
        } else if (BUILD_STEP.equals(step.getClass().getName()) && TicketOffice.isOpen()) {
            Hook.SUBMISSION.run(() -> prepareDownstream(step, context));
        }
    }

    /** The ticket that this thread has just prepared for a block of this job. */
    @Nullable
    Ticket takeTicket(Queue.Task owner) {
        Prepared taken = prepared.get();
        prepared.remove();
        return taken != null
                        && taken.action() instanceof Ticket ticket
                        && owner instanceof Item job
                        && taken.job().equals(job.getFullName())
                ? ticket
                : null;
    }

    /** What this thread has just prepared for a build with these actions, if its Pipeline is their cause. */
    @Nullable
    Upstream takeUpstream(List<Action> actions) {
        Prepared taken = prepared.get();
        if (taken == null || !(taken.action() instanceof Upstream upstream)) {
            return null;
        }
        prepared.remove();
        boolean caused = Util.filter(actions, CauseAction.class).stream()
                .flatMap(action -> action.getCauses().stream())
                .anyMatch(cause ->
                        cause instanceof Cause.UpstreamCause from && taken.job().equals(from.getUpstreamProject()));
        return caused ? upstream : null;
    }

    private void prepareBlock(ExecutorStep step, StepContext context) throws IOException, InterruptedException {
        FlowNode node = Objects.requireNonNull(context.get(FlowNode.class));
        TaskState state = stateAt(context);
        for (Reissuer reissuer : ExtensionList.lookup(Reissuer.class)) {
            // The job may have moved since the attempt before.
            state = reissuer.stateFor(node, state).movedTo(state.origin().job());
        }
        double blocked = Objects.requireNonNull(context.get(Run.class)).getActions(BlockedStart.class).stream()
                .mapToDouble(BlockedStart::take)
                .sum();
        Ticket ticket =
                new Ticket(blocked > 0 ? state.waitFrom(SchedulerClock.get().now() - blocked) : state, node);
        node.addAction(ticket);
        TaskLog.begin(ticket, Util.fixNull(step.getLabel()), Objects.requireNonNull(context.get(TaskListener.class)));
        prepared.set(new Prepared(state.origin().job(), ticket));
    }

    private void prepareDownstream(Step step, StepContext context) throws IOException, InterruptedException {
        Map<String, ?> arguments = DescribableModel.uninstantiate2_(step).getArguments();
        boolean untilStart = Boolean.TRUE.equals(arguments.get("waitForStart"));
        if (untilStart || !Boolean.FALSE.equals(arguments.get("wait"))) {
            TaskState here = stateAt(context);
            TaskSpec spec = here.specAnywhere(FairlaneSettings.get().policy());
            Upstream outer = Upstream.of(Objects.requireNonNull(context.get(Run.class)));
            // Outside any block of its own, a Pipeline passes on the block that waits for it.
            Upstream upstream = here.origin().enclosingBlock() == null && outer != null
                    ? new Upstream(
                            outer.block, spec.priority(), spec.grantedPriority(), untilStart, outer.triggeredItem)
                    : new Upstream(
                            here.origin().enclosingBlock(), spec.priority(), spec.grantedPriority(), untilStart, null);
            prepared.set(new Prepared(here.origin().job(), upstream));
        }
    }

    /** What a block in this step's place would ask for. Not under the queue lock. */
    public static TaskState stateAt(StepContext context) throws IOException, InterruptedException {
        Run<?, ?> run = Objects.requireNonNull(context.get(Run.class));
        FlowNode node = Objects.requireNonNull(context.get(FlowNode.class));
        return new TaskState(Origin.ofStep(run, node, StepOptions.of(context)), Upstream.of(run));
    }

    private record Prepared(String job, Action action) {}

    /** Recognises a {@code node} step that repeats a preempted one. */
    public interface Reissuer extends ExtensionPoint {
        /**
         * Called on the Pipeline's thread just before a {@code node} step is queued.
         *
         * @return the state to queue it with: the fresh one, or one from {@link TaskState#afterPreemption}
         */
        TaskState stateFor(FlowNode step, TaskState fresh);

        /** Called on any thread once this {@code node} step, which came back from a restart, has its ticket again. */
        void recovered(FlowNode step);
    }
}
