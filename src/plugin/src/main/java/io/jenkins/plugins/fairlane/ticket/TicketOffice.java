package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.model.AbstractProject;
import hudson.model.Executor;
import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.queue.QueueListener;
import hudson.model.queue.SubTask;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Gives every item that needs an executor its ticket, and stamps it on its way through the queue. */
@Extension
@Restricted(NoExternalUse.class)
public final class TicketOffice extends QueueListener {
    /** The item whose quiet period has just ended, until Jenkins has blocked or released it. Only under the queue lock. */
    private long due = -1;

    /**
     * False in mode off, in which Fairlane attaches nothing to anything, and follows nothing. So a build that a
     * {@code build} step queues meanwhile never counts as nested.
     */
    public static boolean isOpen() {
        return FairlaneSettings.get().policy().mode() != Mode.OFF;
    }

    /** The item's ticket, issued now if it was queued while Fairlane was off or not installed. For the writer. */
    public static Ticket ticketOf(Queue.Item item) {
        Ticket ticket = Ticket.of(item);
        if (ticket == null) {
            ticket = issue(item);
            if (item instanceof Queue.BuildableItem buildable) {
                double since = Math.min(
                        SchedulerClock.get().now(),
                        SchedulerClock.get().timeOfStamp(buildable.buildableStartMilliseconds));
                ticket.update(state -> state.submit(since));
            }
        }
        Recovery.ensure(ticket, item.task);
        return ticket;
    }

    public static boolean needsExecutor(Queue.Item item) {
        return !(item.task instanceof Queue.FlyweightTask);
    }

    @Override
    public void onEnterWaiting(Queue.WaitingItem item) {
        if (item.getAction(Upstream.class) == Upstream.BUILD_STEP) {
            Hook.SUBMISSION.run(() -> item.replaceAction(Upstream.BUILD_STEP.on(item)));
        }
        stamp(item, () -> {
            Ticket known = Ticket.of(item);
            Recovery.ensure(known != null && known.state().isFor(item) ? accept(known, item) : issue(item), item.task);
        });
    }

    @Override
    public void onLeaveWaiting(Queue.WaitingItem item) {
        due = item.getId();
    }

    /** Since 2.532 this is called for every blocked item in every pass. */
    @Override
    public void onEnterBlocked(Queue.BlockedItem item) {
        if (item.getId() == due && isOpen()) {
            due = -1;
            double now = SchedulerClock.get().now();
            if (needsExecutor(item)) {
                stamp(item, () -> ticketOf(item).update(state -> state.waitFrom(now)));
            } else if (item.task instanceof Job<?, ?> && !(item.task instanceof AbstractProject<?, ?>)) {
                Hook.SUBMISSION.run(() -> item.replaceAction(new BlockedStart(now)));
            }
        }
    }

    @Override
    public void onEnterBuildable(Queue.BuildableItem item) {
        due = -1;
        stamp(item, () -> {
            Ticket ticket = ticketOf(item);
            double now = SchedulerClock.get().now();
            ticket.update(state -> (state.preemptions() > 0 ? state.waitFrom(now) : state).submit(now));
            if (Blocks.isResumed(item.task)) {
                Resumption.get().claimed(ticket);
            } else if (ticket.state().assignment() != null) {
                ticket.update(state -> state.assign(null));
            }
        });
    }

    @Override
    public void onLeft(Queue.LeftItem item) {
        if (!needsExecutor(item)) {
            Hook.SUBMISSION.run(() -> item.getActions(BlockedStart.class)
                    .forEach(start -> start.end(SchedulerClock.get().now())));
        }
        stamp(item, () -> {
            Executor executor = item.isCancelled()
                    ? null
                    : item.outcome.getPrimaryWorkUnit().getExecutor();
            if (executor != null) {
                String agent = AgentNames.of(executor.getOwner());
                ticketOf(item.outcome.item)
                        .update(state -> state.start(agent, SchedulerClock.get().now()));
            } else if (item.isCancelled()) {
                Optional.ofNullable(Ticket.of(item)).ifPresent(Ticket::release);
                // Others may have been held back for it.
                StateWriter.requestPass();
            }
        });
    }

    private static Ticket issue(Queue.Item item) {
        Ticket ticket = Blocks.isBlock(item.task) ? StepWatcher.get().takeTicket(item.task.getOwnerTask()) : null;
        if (ticket == null) {
            ticket = new Ticket(new TaskState(Origin.ofItem(item), item.getAction(Upstream.class)), null);
        }
        item.replaceAction(ticket);
        return accept(ticket, item);
    }

    private static Ticket accept(Ticket ticket, Queue.Item item) {
        String label = new TaskLabel(item.getAssignedLabel()).expression();
        ticket.update(state -> state.queuedAs(item.getId(), label, executorsOnOneAgent(item.task)));
        SupersededBuilds.get().mark(ticket);
        return ticket;
    }

    /** 0 if its subtasks may land on different agents. */
    private static int executorsOnOneAgent(Queue.Task task) {
        Collection<? extends SubTask> subTasks = task.getSubTasks();
        List<Object> constraints =
                subTasks.stream().map(SubTask::getSameNodeConstraint).distinct().toList();
        return subTasks.size() == 1 || constraints.size() == 1 && constraints.get(0) != null ? subTasks.size() : 0;
    }

    private static void stamp(Queue.Item item, Runnable change) {
        if (needsExecutor(item) && isOpen()) {
            Hook.SUBMISSION.run(() -> StateWriter.write(change));
        }
    }
}
