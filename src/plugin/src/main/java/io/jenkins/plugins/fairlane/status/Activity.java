package io.jenkins.plugins.fairlane.status;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.init.Terminator;
import hudson.model.PeriodicWork;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.Share;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Follows each team's waits and use, and how long passes take, in bounded memory. The last day's figures survive a restart. */
@Extension
@Restricted(NoExternalUse.class)
public final class Activity extends PeriodicWork implements ScheduleListener {
    /** Stands for the teams beyond the limit, and for those that a viewer may not know of. */
    public static final String OTHER_TEAMS = "(other)";

    private static final int MOST_TEAMS = 50;
    private static final Histogram NO_WAITS = Histogram.upTo(1.0, 10.0, 60.0, 300.0, 900.0, 3600.0, 14_400.0);

    private final StoredFile<TeamHistory.Saved> file = new StoredFile<>(
            Jenkins.get().getRootDir().toPath().resolve("fairlane-charts.json"),
            Format.json(TeamHistory.Saved.class, 1, new ObjectMapper()),
            "the page's charts start afresh");
    private final Set<String> teams = new HashSet<>();
    private final TeamHistory history = new TeamHistory();
    private final Map<Series, Histogram> waits = new HashMap<>();

    /** By team, as of the previous pass. */
    private final Map<String, Long> loads = new HashMap<>();

    private Histogram passes = Histogram.upTo(0.001, 0.005, 0.025, 0.1, 0.5, 2.5);
    private @Nullable Snapshot previous;

    public static Activity get() {
        return ExtensionList.lookupSingleton(Activity.class);
    }

    @Initializer(after = InitMilestone.SYSTEM_CONFIG_ADAPTED, before = InitMilestone.JOB_LOADED, fatal = false)
    public static void load() {
        get().file.read(saved -> saved).ifPresent(get().history::restore);
    }

    @Terminator
    public static void save() {
        if (Scheduler.get().report() != null) {
            Hook.HOUSEKEEPING.run(() ->
                    get().file.write(get().history.save(SchedulerClock.get().now())));
        }
    }

    @Override
    public long getRecurrencePeriod() {
        return 5 * MIN;
    }

    @Override
    protected void doRun() {
        if (Scheduler.get().report() != null) {
            Hook.HOUSEKEEPING.inBackground(Activity::save);
        }
    }

    @Override
    public synchronized void passed(PassReport report) {
        Snapshot before = previous;
        if (before != null) {
            history.used(loads, before.now(), report.snapshot().now());
        }
        report.snapshot().policy().teams().forEach(this::bounded);
        if (before == null || before.running() != report.snapshot().running()) {
            loads.clear();
            report.snapshot()
                    .running()
                    .forEach(run -> loads.merge(
                            bounded(run.task().team()), (long) run.task().load(), Long::sum));
        }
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
            Series series =
                    new Series(bounded(task.team()), priorityClass(task.spec().priority()));
            waits.put(series, waits.getOrDefault(series, NO_WAITS).with(waited));
            history.waited(series.team(), waited, run.started());
        }
    }

    /** Gives these teams figures of their own, as far as the limit allows, even if they have only waited so far. */
    public synchronized void admit(List<Share> shares) {
        shares.forEach(share -> bounded(share.team()));
    }

    public Summary summary(double now) {
        // A pass waits for this monitor, and so must not wait for a day's figures to be summed.
        List<TeamHistory.Period> periods = history.periods(now);
        List<TeamHistory.Finished> builds = history.builds(now);
        synchronized (this) {
            return new Summary(Set.copyOf(teams), periods, builds, Map.copyOf(waits), passes);
        }
    }

    void finished(Team team, double timeToResult) {
        history.finished(
                new TeamHistory.Finished(SchedulerClock.get().now(), team.name().intern(), timeToResult));
    }

    private String bounded(Team team) {
        if (teams.size() < MOST_TEAMS) {
            teams.add(team.name());
        }
        return teams.contains(team.name()) ? team.name() : OTHER_TEAMS;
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
    public record Summary(
            Set<String> teams,
            List<TeamHistory.Period> periods,
            List<TeamHistory.Finished> builds,
            Map<Series, Histogram> waits,
            Histogram passes) {}
}
