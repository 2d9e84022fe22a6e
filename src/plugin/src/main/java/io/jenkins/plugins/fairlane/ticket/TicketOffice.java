package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.model.Executor;
import hudson.model.Queue;
import hudson.model.queue.QueueListener;
import hudson.model.queue.SubTask;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jenkinsci.plugins.durabletask.executors.ContinuedTask;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Gives every item that needs an executor its ticket, and stamps it on its way through the queue. */
@Extension
@Restricted(NoExternalUse.class)
public final class TicketOffice extends QueueListener {
    /** The item's ticket, issued now if it was queued before Fairlane was installed. Call under the queue lock. */
    public static Ticket ticketOf(Queue.Item item) {
        Ticket ticket = Ticket.of(item);
        return ticket == null ? issue(item) : ticket;
    }

    /** Whether it is a block that ran before a restart and now claims its executor back. */
    public static boolean isResumed(Queue.Item item) {
        return item.task instanceof ContinuedTask task && task.isContinued();
    }

    public static boolean needsExecutor(Queue.Item item) {
        return !(item.task instanceof Queue.FlyweightTask);
    }

    @Override
    public void onEnterWaiting(Queue.WaitingItem item) {
        guarded(item, () -> {
            Ticket ticket = Ticket.of(item);
            if (ticket == null || !ticket.isFor(item)) {
                issue(item);
            } else {
                accept(ticket, item);
            }
        });
    }

    @Override
    public void onEnterBlocked(Queue.BlockedItem item) {
        guarded(item, () -> Recovery.ensure(ticketOf(item), item.task));
    }

    @Override
    public void onEnterBuildable(Queue.BuildableItem item) {
        guarded(item, () -> {
            Ticket ticket = ticketOf(item);
            Recovery.ensure(ticket, item.task);
            ticket.submit(SchedulerClock.get().now());
            if (isResumed(item)) {
                Resumption.get().claimed(ticket);
            } else {
                ticket.unstart();
            }
        });
    }

    @Override
    public void onLeft(Queue.LeftItem item) {
        guarded(item, () -> {
            Executor executor = item.isCancelled()
                    ? null
                    : item.outcome.getPrimaryWorkUnit().getExecutor();
            if (executor != null) {
                ticketOf(item.outcome.item)
                        .start(
                                AgentNames.of(executor.getOwner()),
                                SchedulerClock.get().now());
            } else if (item.isCancelled()) {
                Optional.ofNullable(Ticket.of(item)).ifPresent(Ticket::release);
            }
        });
    }

    private static Ticket issue(Queue.Item item) {
        Ticket ticket =
                item.task instanceof PlaceholderTask ? StepWatcher.get().takeTicket(item.task.getOwnerTask()) : null;
        if (ticket == null) {
            ticket = new Ticket(Origin.ofItem(item), item.getAction(Upstream.class));
        }
        item.replaceAction(ticket);
        accept(ticket, item);
        return ticket;
    }

    private static void accept(Ticket ticket, Queue.Item item) {
        ticket.relabel(item.getAssignedLabel());
        ticket.queuedAs(item, executorsOnOneAgent(item.task));
        Recovery.ensure(ticket, item.task);
    }

    /** 0 if its subtasks may land on different agents. */
    private static int executorsOnOneAgent(Queue.Task task) {
        Collection<? extends SubTask> subTasks = task.getSubTasks();
        List<Object> constraints =
                subTasks.stream().map(SubTask::getSameNodeConstraint).distinct().toList();
        return subTasks.size() == 1 || constraints.size() == 1 && constraints.get(0) != null ? subTasks.size() : 0;
    }

    private static void guarded(Queue.Item item, Runnable work) {
        if (needsExecutor(item)) {
            try {
                Problems.get().enter(Hook.INTAKE);
                work.run();
            } catch (RuntimeException failure) {
                Problems.get().fellBack(Hook.INTAKE, failure);
            }
        }
    }
}
