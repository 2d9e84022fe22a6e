package io.jenkins.plugins.fairlane.queue;

import hudson.AbortException;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.scan.Tickets;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;

/** Fails the tasks that have waited their maxWaitSeconds. */
final class WaitTimeouts {
    private static final Logger LOGGER = Logger.getLogger(WaitTimeouts.class.getName());

    private final Set<Ticket> underWay = ConcurrentHashMap.newKeySet();

    /** For the writer. The work is done in the background, since finding a block's step waits for its Pipeline. */
    void fail(List<Wait> timedOut, Tickets tickets) {
        List<Ticket> fresh = timedOut.stream()
                .map(wait -> tickets.of(wait.task()))
                .filter(underWay::add)
                .toList();
        if (!fresh.isEmpty()) {
            Hook.TIMEOUT
                    .inBackground(() -> fresh.forEach(ticket -> Hook.TIMEOUT.run(() -> fail(ticket))))
                    .whenComplete((done, failure) -> fresh.forEach(underWay::remove));
        }
    }

    private static void fail(Ticket ticket) throws Exception {
        FlowNode node = ticket.progress().node();
        StepExecution step = node == null ? null : Blocks.stepAt(node, true);
        StateWriter.write(() -> Hook.TIMEOUT.run(() -> failIfStillDue(ticket, step)));
    }

    /** A later pass may have started the task, or stopped another for it. */
    private static void failIfStillDue(Ticket ticket, @Nullable StepExecution step) throws Exception {
        PassReport latest = Scheduler.get().report();
        Queue queue = Queue.getInstance();
        Queue.Item item = queue.getItem(ticket.state().itemId());
        List<Wait> due = latest == null ? List.of() : latest.plan().timedOut();
        Wait wait = due.stream()
                .filter(one -> one.task().id().equals(ticket.id()))
                .findAny()
                .orElse(null);
        if (wait == null || item == null || item instanceof Queue.LeftItem) {
            return;
        }
        if (step == null) {
            LOGGER.info(() -> item.task.getFullDisplayName() + " " + wait.timeoutWording());
            queue.cancel(item);
        } else {
            step.stop(new AbortException("Fairlane: this task " + wait.timeoutWording()));
        }
        ScheduleListener.tell(
                listener -> listener.timedOut(wait, SchedulerClock.get().now()));
    }
}
