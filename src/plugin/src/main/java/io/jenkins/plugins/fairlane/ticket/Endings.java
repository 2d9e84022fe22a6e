package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Executor;
import hudson.model.ExecutorListener;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.queue.WorkUnit;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Stamps tickets whose task has ended, and keeps them until a pass has learned from them. */
@Extension
@Restricted(NoExternalUse.class)
public final class Endings implements ExecutorListener {
    /** While passes keep failing nobody reads them, which must cost history and not the controller's memory. */
    private static final int MOST_UNREAD = 50_000;

    private final BlockingQueue<Ticket> unread = new LinkedBlockingQueue<>(MOST_UNREAD);

    public static Endings get() {
        return ExtensionList.lookupSingleton(Endings.class);
    }

    /** In the order they ended. The reader removes them. */
    public Collection<Ticket> unread() {
        return unread;
    }

    @Override
    public void taskCompleted(Executor executor, Queue.Task task, long durationMillis) {
        ended(executor, false);
    }

    @Override
    public void taskCompletedWithProblems(Executor executor, Queue.Task task, long durationMillis, Throwable problems) {
        ended(executor, true);
    }

    private void ended(Executor executor, boolean threw) {
        WorkUnit unit = executor.getCurrentWorkUnit();
        Ticket ticket = unit == null ? null : Ticket.of(unit.context.item);
        if (ticket != null) {
            double now = SchedulerClock.get().now();
            Outcome outcome = threw ? Outcome.FAILED : outcome(ticket.live(), executor.getCurrentExecutable());
            ticket.start(AgentNames.of(executor.getOwner()), now).end(now, outcome);
            if (!unread.offer(ticket)) {
                ticket.release();
            }
        }
    }

    private static Outcome outcome(LiveState live, Queue.@Nullable Executable executable) {
        if (live.givingWay()) {
            return Outcome.PREEMPTED;
        }
        if (live.node() != null) {
            return live.blockOutcome();
        }
        Result result = executable instanceof Run<?, ?> run ? run.getResult() : Result.SUCCESS;
        if (executable == null || result == null || result.isWorseThan(Result.FAILURE)) {
            return Outcome.ABORTED;
        }
        return result == Result.FAILURE ? Outcome.FAILED : Outcome.DONE;
    }
}
