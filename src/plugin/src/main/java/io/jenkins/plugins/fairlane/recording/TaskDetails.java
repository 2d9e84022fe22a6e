package io.jenkins.plugins.fairlane.recording;

import hudson.Extension;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.PrioritySource;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Measured;
import io.jenkins.plugins.fairlane.ticket.Origin;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import org.jenkinsci.plugins.workflow.actions.LabelAction;
import org.jenkinsci.plugins.workflow.actions.ThreadNameAction;
import org.jenkinsci.plugins.workflow.actions.TimingAction;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Gathers what the record says of a task beside its ticket, until the task has ended. */
@Extension
@Restricted(NoExternalUse.class)
public final class TaskDetails extends RunListener<Run<?, ?>> implements GraphListener.Synchronous {
    private static final Set<String> PAUSING_STEPS =
            Set.of("input", "sleep", "build", "waitForBuild", "waitForQualityGate", "lock");

    private final Map<Ticket, Integer> numbers = Collections.synchronizedMap(new WeakHashMap<>());
    private final Map<Ticket, Double> pauses = Collections.synchronizedMap(new WeakHashMap<>());

    /** @param blocked not a number if nobody knows how long it waited */
    static RecordedRun.Details of(
            Origin origin, @Nullable Integer number, double paused, double blocked, boolean started) {
        BuildFacts facts = origin.request(null).build();
        return new RecordedRun.Details(
                number,
                facts.branchWord(),
                facts.parametersToRecord(FairlaneSettings.get().policy()),
                paused,
                Double.isNaN(blocked) ? 0 : blocked,
                Double.isNaN(blocked),
                started ? null : Boolean.TRUE,
                origin.throttleCategories().isEmpty() ? null : origin.throttleCategories(),
                facts.valuesToRecord(FairlaneSettings.get().policy(), origin.job()),
                facts.revision(),
                null,
                null);
    }

    /** @param agent empty if it never started */
    static RecordedRun run(
            TaskState state,
            Task task,
            String agent,
            double started,
            double ended,
            Outcome outcome,
            RecordedRun.Details details) {
        TaskRequest request = state.request();
        return new RecordedRun(
                task.id(),
                task.sequence(),
                task.job(),
                task.block(),
                task.build().id(),
                state.origin().branches(),
                task.label(),
                task.parent(),
                request.nearest().toMap(),
                task.spec().prioritySource() == PrioritySource.UPSTREAM ? request.inheritedPriority() : null,
                request.build().causeWords(),
                task.submitted(),
                agent,
                started,
                ended,
                outcome,
                details);
    }

    /**
     * Finds the steps in which a {@code node} block holds its executor and only waits.
     *
     * @param millis when the node began
     * @param block is given the start of the {@code node} step whose pause ends with that node, and the pause's seconds
     */
    static void pausesEndingAt(FlowNode node, long millis, BiConsumer<FlowNode, Double> block) {
        for (FlowNode step : node.getParents()) {
            if (!(step instanceof BlockEndNode<?>)
                    && PAUSING_STEPS.contains(Blocks.functionOf(step))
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

    @Override
    public void onCompleted(Run<?, ?> run, TaskListener listener) {
        Hook.EVENT.run(() -> run.getActions(Ticket.class).forEach(ticket -> numbers.put(ticket, run.getNumber())));
    }

    @Override
    public void onNewHead(FlowNode node) {
        if (TicketOffice.isOpen()) {
            Hook.EVENT.run(() -> pausesEndingAt(
                    node,
                    System.currentTimeMillis(),
                    (block, seconds) -> Optional.ofNullable(Ticket.of(block))
                            .ifPresent(ticket -> pauses.merge(ticket, seconds, Double::sum))));
        }
    }

    RecordedRun.Details take(Ticket ticket, Size requests) {
        return of(
                        ticket.state().origin(),
                        numbers.remove(ticket),
                        Objects.requireNonNullElse(pauses.remove(ticket), 0.0),
                        ticket.state().blockedSeconds(),
                        true)
                .sized(useOf(ticket), requests);
    }

    /** Figures of only a part would make it look small, so they count as none. */
    private static Size useOf(Ticket ticket) {
        Measured measured = ticket.progress().measured();
        return measured == null || !measured.whole()
                ? Size.NONE
                : Size.of(Math.rint(1000 * measured.cpus()) / 1000, measured.peakMemoryMb());
    }
}
