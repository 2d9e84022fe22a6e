package io.jenkins.plugins.fairlane.status;

import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Counts each team's waits and how long passes take since Jenkins started, in bounded memory, for the metrics. */
@Extension
@Restricted(NoExternalUse.class)
public final class Activity implements ScheduleListener {
    /** Stands for the teams beyond the limit, and for those that a viewer may not know of. */
    public static final String OTHER_TEAMS = "(other)";

    private static final int MOST_TEAMS = 50;
    private static final Histogram NO_WAITS = Histogram.upTo(1.0, 10.0, 60.0, 300.0, 900.0, 3600.0, 14_400.0);

    private final Set<String> teams = new HashSet<>();
    private final Map<Series, Histogram> waits = new HashMap<>();

    private Histogram passes = Histogram.upTo(0.001, 0.005, 0.025, 0.1, 0.5, 2.5);
    private @Nullable Snapshot previous;

    public static Activity get() {
        return ExtensionList.lookupSingleton(Activity.class);
    }

    @Override
    public synchronized void passed(PassReport report) {
        report.snapshot().policy().teams().forEach(team -> bounded(team.name()));
        passes = passes.with(report.nanos() / 1e9);
        previous = report.snapshot();
    }

    @Override
    public synchronized void switchedOff() {
        previous = null;
    }

    @Override
    public synchronized void started(Ticket ticket, Running run, @Nullable Start planned) {
        Task task = run.task();
        // Tasks that began before a restart, or while Fairlane was off, are reported too.
        if (previous != null && run.started() >= previous.now() && task.preemptions() == 0) {
            double waited = Math.max(0, run.started() - ticket.state().waitingSince());
            Series series = new Series(
                    bounded(task.team().name()), priorityClass(task.spec().priority()));
            waits.put(series, waits.getOrDefault(series, NO_WAITS).with(waited));
            LabelWaits.get()
                    .started(
                            run,
                            previous.fleet(),
                            Math.max(0, waited - ticket.state().blockedSeconds()));
        }
    }

    /** Gives these teams figures of their own, as far as the limit allows, even if none of their tasks has started. */
    synchronized void admit(Collection<String> names) {
        names.forEach(this::bounded);
    }

    public synchronized Summary summary() {
        return new Summary(Set.copyOf(teams), Map.copyOf(waits), passes);
    }

    private String bounded(String team) {
        if (teams.size() < MOST_TEAMS) {
            teams.add(team);
        }
        return teams.contains(team) ? team : OTHER_TEAMS;
    }

    private static String priorityClass(int priority) {
        int named = Priorities.NAMES.size();
        return priority <= named ? String.valueOf(priority) : (named + 1) + "+";
    }

    /** The labels of one histogram of waits. */
    public record Series(String team, String priority) {}

    /**
     * A copy of all the figures.
     *
     * @param teams those that have figures of their own
     */
    public record Summary(Set<String> teams, Map<Series, Histogram> waits, Histogram passes) {}
}
