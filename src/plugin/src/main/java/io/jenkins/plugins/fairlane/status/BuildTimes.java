package io.jenkins.plugins.fairlane.status;

import hudson.Extension;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.InvisibleAction;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.ticket.Assignment;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.List;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The sums over a build's tasks. It is stored with the build. */
@Restricted(NoExternalUse.class)
public final class BuildTimes extends InvisibleAction {
    private int tasks;
    private double waitingSeconds;
    private double longestWaitSeconds;
    private double runningSeconds;

    // Some builds have these stored. Without the fields, Jenkins 2.528 would list them as unreadable.
    private transient @Nullable Double firstSubmitted;
    private transient @Nullable Double lastEnded;

    /** Builds have it stored under this name. */
    @Initializer(before = InitMilestone.PLUGINS_STARTED)
    public static void addAlias() {
        Run.XSTREAM2.alias("io.jenkins.plugins.fairlane.timing.BuildTimes", BuildTimes.class);
    }

    /** Counts a task that ends now, whether or not it ever started. */
    static void add(Run<?, ?> run, TaskState task) {
        if (task.submitted() == null || !TicketOffice.isOpen()) {
            return;
        }
        List<BuildTimes> present = run.getActions(BuildTimes.class);
        BuildTimes times = present.isEmpty() ? new BuildTimes() : present.get(0);
        times.count(task, SchedulerClock.get().now());
        if (present.isEmpty()) {
            run.addAction(times);
        }
    }

    public synchronized int getTasks() {
        return tasks;
    }

    public synchronized String getWaiting() {
        return TimeSpans.exact(waitingSeconds);
    }

    public synchronized String getLongestWait() {
        return TimeSpans.exact(longestWaitSeconds);
    }

    public synchronized String getRunning() {
        return TimeSpans.exact(runningSeconds);
    }

    private synchronized void count(TaskState task, double now) {
        Assignment assignment = task.assignment();
        double started = assignment == null ? now : assignment.started;
        double waited = Math.max(0, started - task.waitingSince());
        waitingSeconds += waited;
        longestWaitSeconds = Math.max(longestWaitSeconds, waited);
        runningSeconds += Math.max(0, now - started);
        tasks++;
    }

    /** A Pipeline's tasks end with their {@code node} steps, and any other build is one task. */
    @Extension
    public static final class Listener extends RunListener<Run<?, ?>> implements GraphListener.Synchronous {
        @Override
        public void onNewHead(FlowNode node) {
            if (node instanceof BlockEndNode<?> end) {
                Hook.EVENT.run(() -> {
                    Ticket ticket = Ticket.of(end.getStartNode());
                    if (ticket != null && node.getExecution().getOwner().getExecutable() instanceof Run<?, ?> run) {
                        add(run, ticket.state());
                    }
                });
            }
        }

        @Override
        public void onCompleted(Run<?, ?> run, TaskListener listener) {
            Hook.EVENT.run(() -> run.getActions(Ticket.class).forEach(ticket -> add(run, ticket.state())));
        }
    }
}
