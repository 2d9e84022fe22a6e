package io.jenkins.plugins.fairlane.queue;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * In the simulator, victims leave and queue again at once. In Jenkins each takes its own moment, with passes in
 * between. While this is on, those passes see nothing to decide.
 */
@Extension
public final class InstantCleanUp extends QueueTaskDispatcher implements ScheduleListener {
    private volatile boolean on;
    private volatile boolean preempting;
    /** While victims leave, the starts that were planned along with the preemption; else null. */
    private volatile Set<String> onlyThese;

    static InstantCleanUp get() {
        return ExtensionList.lookup(QueueTaskDispatcher.class).getInstance(InstantCleanUp.class);
    }

    void turnOn() {
        on = true;
    }

    /** Call once Jenkins is at rest. Returns whether anything was kept waiting. */
    boolean release() {
        boolean held = onlyThese != null;
        Queue.withLock(() -> {
            onlyThese = null;
        });
        return held;
    }

    @Override
    public void preempt(Preemption preemption, Ticket taker, List<Ticket> victims) {
        preempting = on;
    }

    @Override
    public void passed(PassReport report) {
        if (preempting) {
            preempting = false;
            onlyThese = report.plan().starts().stream()
                    .map(start -> start.task().id())
                    .collect(Collectors.toSet());
        }
    }

    @Override
    public CauseOfBlockage canRun(Queue.Item item) {
        Set<String> allowed = onlyThese;
        boolean held = allowed != null
                && TicketOffice.needsExecutor(item)
                && !allowed.contains(Ticket.of(item).id());
        // Nobody would be stopped for a taker that another plugin blocks.
        return held ? Blockage.SHORTLY : null;
    }
}
