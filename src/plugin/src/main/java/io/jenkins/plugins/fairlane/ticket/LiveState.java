package io.jenkins.plugins.fairlane.ticket;

import hudson.model.TaskListener;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import java.util.List;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.actions.ErrorAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a ticket that is not stored: its running Pipeline, and what is going on in it. */
@Restricted(NoExternalUse.class)
public final class LiveState {
    private static final String LOG_PREFIX = "[Fairlane] ";
    private static final int MOST_UNSAID = 20;

    private List<String> unsaid = List.of();
    private @Nullable TaskListener listener;
    private volatile @Nullable FlowNode node;
    private volatile @Nullable FlowNode bodyEnd;
    private volatile boolean bodyBegan;
    private volatile boolean stepEnded;
    private volatile @Nullable Long recoveringSinceNanos;
    private boolean recoveryTried;
    private volatile boolean leftOver;
    private volatile boolean stoppable;
    private volatile boolean idle;
    private volatile boolean givingWay;

    LiveState() {}

    /** The node that starts its {@code node} step; null if it is no Pipeline's block, or is still recovering. */
    public @Nullable FlowNode node() {
        return node;
    }

    /** Whether it came back from a restart and its Pipeline, which may hang, is worth waiting for a little longer. */
    public boolean recovering() {
        Long since = recoveringSinceNanos;
        return since != null && System.nanoTime() - since < Resumption.PATIENCE.toNanos();
    }

    /** Whether its item came back from a crash although its block had started since, so that it must not start again. */
    public boolean leftOver() {
        return leftOver;
    }

    /** Whether its {@code node} step is over, so that it has no more use for an executor. */
    public boolean stepEnded() {
        return stepEnded;
    }

    /** Whether it could be stopped and run again cleanly just now. */
    public boolean stoppable() {
        return stoppable && !givingWay;
    }

    public void setStoppable(boolean stoppable) {
        this.stoppable = stoppable;
    }

    /** Whether it holds its executor without using it. */
    public boolean idle() {
        return idle;
    }

    public void setIdle(boolean idle) {
        this.idle = idle;
    }

    /** Whether it has been stopped for another task, so that its end counts as a preemption. */
    public boolean givingWay() {
        return givingWay;
    }

    public void setGivingWay(boolean givingWay) {
        this.givingWay = givingWay;
    }

    /** Writes a line to the build's log, or keeps it until there is a log. Not to be called under the queue lock. */
    public void log(String line) {
        TaskListener known;
        synchronized (this) {
            known = listener;
            if (known == null) {
                unsaid = Stream.concat(unsaid.stream(), Stream.of(line))
                        .skip(unsaid.size() < MOST_UNSAID ? 0 : 1)
                        .toList();
                return;
            }
        }
        known.getLogger().println(LOG_PREFIX + line);
    }

    void logTo(TaskListener log) {
        List<String> lines;
        synchronized (this) {
            listener = log;
            lines = unsaid;
            unsaid = List.of();
        }
        lines.forEach(this::log);
    }

    void belongsTo(FlowNode step) {
        node = step;
    }

    /** False if it needs no recovery, or has had its one try. */
    synchronized boolean beginRecovery() {
        if (node != null || recoveryTried) {
            return false;
        }
        recoveryTried = true;
        recoveringSinceNanos = System.nanoTime();
        return true;
    }

    void markLeftOver() {
        leftOver = true;
    }

    void endRecovery() {
        recoveringSinceNanos = null;
    }

    void markStepEnded() {
        stepEnded = true;
    }

    void bodyBegan() {
        bodyBegan = true;
    }

    void bodyEnded(FlowNode end) {
        bodyEnd = end;
    }

    /** How its block ended. A block whose body never began could not get a workspace, which is the agent's fault. */
    Outcome blockOutcome() {
        FlowNode end = bodyEnd;
        if (end == null) {
            return bodyBegan ? Outcome.ABORTED : Outcome.FAILED;
        }
        ErrorAction error = end.getError();
        if (error == null) {
            return Outcome.DONE;
        }
        return error.getError() instanceof InterruptedException ? Outcome.ABORTED : Outcome.FAILED;
    }
}
