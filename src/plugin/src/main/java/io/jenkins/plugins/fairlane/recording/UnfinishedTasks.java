package io.jenkins.plugins.fairlane.recording;

import hudson.Extension;
import hudson.model.Queue;
import hudson.model.queue.QueueListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Progress;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The tasks that have no end on an executor to be recorded by: those that are cancelled in the queue, wait or run. */
// Before the ticket office, which releases a cancelled item's ticket.
@Extension(ordinal = 1)
@Restricted(NoExternalUse.class)
public final class UnfinishedTasks extends QueueListener {
    /** As if all were aborted now. Empty while the mode is off. For any thread. */
    static List<RecordedRun> now() {
        PassReport report = Scheduler.get().report();
        if (report == null) {
            return List.of();
        }
        double now = SchedulerClock.get().now();
        Map<String, RecordedRun> byId = new LinkedHashMap<>();
        for (Running run : report.snapshot().running()) {
            Ticket ticket = report.tickets().get(run.task().id());
            if (ticket != null) {
                TaskState state = ticket.state();
                RecordedRun.Details details = TaskDetails.of(state.origin(), null, 0, state.blockedSeconds(), true)
                        .sized(Size.NONE, Recorder.requestsOf(run, report.snapshot()));
                String agent = Recorder.placeOf(run, report.snapshot());
                byId.put(
                        run.task().id(),
                        TaskDetails.run(state, run.task(), agent, run.started(), now, Outcome.ABORTED, details));
            }
        }
        for (Queue.Item item : Queue.getInstance().getItems()) {
            waitOf(item, now).ifPresent(wait -> byId.putIfAbsent(wait.id(), wait));
        }
        return List.copyOf(byId.values());
    }

    /** A task that times out is cancelled too. */
    @Override
    public void onLeft(Queue.LeftItem item) {
        if (item.isCancelled() && TicketOffice.isOpen()) {
            Hook.EVENT.run(() -> waitOf(item, SchedulerClock.get().now())
                    .ifPresent(wait -> Recorder.get().note(RecordLine.of(wait))));
        }
    }

    /** Empty in its quiet period, and for the item of a block that has started before a restart. */
    private static Optional<RecordedRun> waitOf(Queue.Item item, double now) {
        Ticket ticket = Ticket.of(item);
        if (Blocks.isResumed(item.task) || ticket != null && ticket.progress().link() == Progress.Link.LEFT_OVER) {
            return Optional.empty();
        }
        Policy policy = FairlaneSettings.get().policy();
        return Optional.ofNullable(TaskState.waitingUntil(item, now)).map(state -> {
            RecordedRun.Details details = TaskDetails.of(state.origin(), null, 0, state.blockedSeconds(), false);
            Task task = state.toTask(policy, policy.topLevel());
            return TaskDetails.run(state, task, "", now, now, Outcome.ABORTED, details);
        });
    }
}
