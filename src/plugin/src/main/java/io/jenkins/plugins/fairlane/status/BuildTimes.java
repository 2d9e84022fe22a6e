package io.jenkins.plugins.fairlane.status;

import hudson.Extension;
import hudson.model.InvisibleAction;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Assignment;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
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
    /** By task id. A task that runs again after a preemption keeps its submission time, but waits only from here. */
    private transient @Nullable Map<String, Double> gaveWayAt;

    /** Counts a task that ends now, whether or not it ever started. */
    static void add(Run<?, ?> run, Ticket ticket) {
        Double submitted = ticket.submitted();
        if (submitted == null || FairlaneSettings.get().policy().mode() == Mode.OFF) {
            return;
        }
        List<BuildTimes> present = run.getActions(BuildTimes.class);
        BuildTimes times = present.isEmpty() ? new BuildTimes() : present.get(0);
        times.count(ticket, submitted, SchedulerClock.get().now());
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

    private synchronized void count(Ticket ticket, double submitted, double now) {
        Map<String, Double> earlier = Objects.requireNonNullElseGet(gaveWayAt, HashMap::new);
        gaveWayAt = earlier;
        Assignment stint = ticket.stint();
        double started = stint == null ? now : stint.started();
        double waited = Math.max(0, started - Objects.requireNonNullElse(earlier.remove(ticket.id()), submitted));
        waitingSeconds += waited;
        longestWaitSeconds = Math.max(longestWaitSeconds, waited);
        runningSeconds += Math.max(0, now - started);
        if (ticket.live().givingWay() || stint != null && stint.outcome() == Outcome.PREEMPTED) {
            earlier.put(ticket.id(), now);
        }
        tasks++;
    }

    /** A Pipeline's tasks end with their {@code node} steps. */
    @Extension
    public static final class OfBlocks implements GraphListener.Synchronous {
        @Override
        public void onNewHead(FlowNode node) {
            Ticket ticket = node instanceof BlockEndNode<?> end ? Ticket.of(end.getStartNode()) : null;
            try {
                if (ticket != null && node.getExecution().getOwner().getExecutable() instanceof Run<?, ?> run) {
                    add(run, ticket);
                }
            } catch (IOException failure) {
                Logger.getLogger(BuildTimes.class.getName()).log(Level.FINE, "A block's build is gone", failure);
            }
        }
    }

    /** Any other build is one task. */
    @Extension
    public static final class OfBuilds extends RunListener<Run<?, ?>> {
        @Override
        public void onCompleted(Run<?, ?> run, TaskListener listener) {
            Optional.ofNullable(run.getAction(Ticket.class)).ifPresent(ticket -> add(run, ticket));
        }
    }
}
