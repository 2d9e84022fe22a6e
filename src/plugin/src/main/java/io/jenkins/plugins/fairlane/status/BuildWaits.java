package io.jenkins.plugins.fairlane.status;

import hudson.Extension;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Why a build's tasks waited, stored with the build. It names other people's jobs, so it shows nothing by itself. */
@Restricted(NoExternalUse.class)
public final class BuildWaits extends InvisibleAction {
    private static final double SHORTEST_SECONDS = 30;
    private static final int MOST_WAITS = 20;

    /** Replaced and never changed, since the build may be saved at any moment. Null in a damaged file. */
    private volatile Wait @Nullable [] waits;

    private int omitted;

    /** Null if it has hardly waited. */
    @SuppressWarnings("deprecation") // only the stored actions, since a factory of transient ones asks
    public static @Nullable BuildWaits of(Run<?, ?> run) {
        return run.getActions().stream()
                .filter(BuildWaits.class::isInstance)
                .map(BuildWaits.class::cast)
                .findFirst()
                .orElse(null);
    }

    /** The longest, in the order in which they ended. */
    public List<Wait> waits() {
        return listOf(waits);
    }

    /** How many shorter ones there were. */
    public synchronized int omitted() {
        return omitted;
    }

    /** For a task whose wait has just ended, whether or not it has started. A build's tasks do so on one thread. */
    private static void note(Run<?, ?> run, TaskState queued) {
        if (!TicketOffice.isOpen()) {
            return;
        }
        Assignment assignment = queued.assignment();
        double end = assignment == null ? SchedulerClock.get().now() : assignment.started;
        // One that is aborted while it is blocked has never been submitted.
        TaskState task = queued.submit(end);
        if (end - task.waitingSince() >= SHORTEST_SECONDS) {
            BuildWaits known = of(run);
            BuildWaits stored = known == null ? new BuildWaits() : known;
            stored.add(OpenWaits.get().take(task, end));
            if (known == null) {
                run.addAction(stored);
            }
        }
    }

    private synchronized void add(Wait wait) {
        List<Wait> next = new ArrayList<>(waits());
        next.add(wait);
        if (next.size() > MOST_WAITS) {
            next.remove(Collections.min(next, Comparator.comparingDouble(Wait::seconds)));
            omitted++;
        }
        waits = next.toArray(Wait[]::new);
    }

    private static <T> List<T> listOf(T @Nullable [] stored) {
        return stored == null
                ? List.of()
                : Stream.of(stored).filter(Objects::nonNull).toList();
    }

    /** One task's wait. It is no record, since XStream cannot load those, and its fields' names are stored. */
    public static final class Wait {
        private final @Nullable String block;
        private final double seconds;
        private final @Nullable Map<String, Double> reasons;
        private final @Nullable Map<String, Double> teams;
        private final String @Nullable [] builds;

        Wait(String block, double seconds, Map<String, Double> reasons, AgentUse.Holders holders) {
            this.block = block;
            this.seconds = seconds;
            this.reasons = new LinkedHashMap<>(reasons);
            this.teams = new LinkedHashMap<>(holders.teams());
            this.builds = holders.builds().entrySet().stream()
                    .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                    .map(Map.Entry::getKey)
                    .toArray(String[]::new);
        }

        public String block() {
            return Objects.requireNonNullElse(block, "");
        }

        public double seconds() {
            return seconds;
        }

        /** The seconds of each, in the order in which they first held. */
        public Map<String, Double> reasons() {
            return reasons == null ? Map.of() : Collections.unmodifiableMap(reasons);
        }

        /** The executor seconds that each had on its agents meanwhile. */
        public Map<String, Double> teams() {
            return teams == null ? Map.of() : Collections.unmodifiableMap(teams);
        }

        /** Those that had most of that, in this order, each as "job#number". */
        public List<String> builds() {
            return listOf(builds);
        }
    }

    /** A {@code node} step is followed by its body, or by its end if it never gets an agent. */
    @Extension
    public static final class Listener extends RunListener<Run<?, ?>> implements GraphListener.Synchronous {
        @Override
        public void onNewHead(FlowNode node) {
            if (node instanceof BlockStartNode || node instanceof BlockEndNode<?>) {
                Hook.EVENT.run(() -> {
                    for (FlowNode parent : node.getParents()) {
                        Ticket ticket = Ticket.of(parent);
                        if (ticket != null && node.getExecution().getOwner().getExecutable() instanceof Run<?, ?> run) {
                            note(run, ticket.state());
                        }
                    }
                });
            }
        }

        @Override
        public void onStarted(Run<?, ?> run, TaskListener listener) {
            Hook.EVENT.run(() -> run.getActions(Ticket.class).forEach(ticket -> note(run, ticket.state())));
        }
    }
}
