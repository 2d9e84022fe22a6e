package io.jenkins.plugins.fairlane.activity;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.Util;
import io.jenkins.plugins.fairlane.engine.observe.Comparison;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.share.Share;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Follows the schedule, in bounded memory. */
@Extension
@Restricted(NoExternalUse.class)
public final class Activity implements ScheduleListener {
    /** Stands for the teams beyond the limit, and for those that a viewer may not know of. */
    public static final String OTHER_TEAMS = "(other)";

    private static final int MOST_TEAMS = 50;
    private static final int EVENTS_PER_KIND = 50;
    private static final Histogram NO_WAITS = Histogram.upTo(1.0, 10.0, 60.0, 300.0, 900.0, 3600.0, 14_400.0);

    private final Set<String> teams = new HashSet<>();
    private final TeamHistory history = new TeamHistory();
    private final Map<Series, Histogram> waits = new HashMap<>();
    private final Map<Event.Kind, Deque<Event>> events = new EnumMap<>(Event.Kind.class);
    private final Map<Event.Kind, Long> counts = new EnumMap<>(Event.Kind.class);
    private Histogram passes = Histogram.upTo(0.001, 0.005, 0.025, 0.1, 0.5, 2.5);
    private @Nullable Comparison comparison;
    private @Nullable PassReport previous;
    private Set<String> takers = Set.of();
    private final Map<String, Task> takerByVictim = new HashMap<>();
    private long observedStarts;

    public static Activity get() {
        return ExtensionList.lookupSingleton(Activity.class);
    }

    @Override
    public synchronized void passed(PassReport report) {
        PassReport before = previous;
        double now = report.snapshot().now();
        if (before != null) {
            Map<String, Long> loads = new HashMap<>();
            before.snapshot().running().forEach(run -> addLoad(run.task(), loads));
            history.used(loads, before.snapshot().now(), now);
        }
        report.snapshot().policy().teams().forEach(this::bounded);
        passes = passes.with(report.nanos() / 1e9);
        previous = report;
        comparison = null;
        takerByVictim.keySet().removeIf(victim -> !report.tickets().containsKey(victim));
        if (report.snapshot().policy().mode() == Mode.OBSERVE) {
            notePreemptionsNotMade(report.plan(), now);
        }
    }

    @Override
    public synchronized void switchedOff() {
        previous = null;
        comparison = null;
    }

    @Override
    public synchronized void started(Ticket ticket, Running run, @Nullable Start planned) {
        PassReport before = previous;
        // Tasks that began before a restart, or while Fairlane was off, are reported too.
        if (before == null || run.started() < before.snapshot().now()) {
            return;
        }
        Task task = run.task();
        if (task.preemptions() == 0) {
            double waited = Math.max(0, run.started() - task.submitted());
            Series series =
                    new Series(bounded(task.team()), priorityClass(task.terms().priority()));
            waits.put(series, waits.getOrDefault(series, NO_WAITS).with(waited));
            history.waited(series.team(), waited, run.started());
        }
        if (planned != null && !planned.overtake().passed().isEmpty()) {
            Overtake overtake = planned.overtake();
            String detail = overtake.counted() ? "counted against upperBound" : "no delay expected";
            note(new Event(
                    run.started(),
                    Event.Kind.OVERTAKE,
                    task,
                    run.agent(),
                    detail,
                    overtake.passed().get(0)));
        }
        if (before.snapshot().policy().mode() == Mode.OBSERVE) {
            compare(run, before.plan());
        }
    }

    @Override
    public synchronized void preempt(Preemption preemption, Ticket taker, List<Ticket> victims) {
        victims.forEach(
                victim -> takerByVictim.put(victim.id(), preemption.taker().task()));
    }

    /** A preemption counts once its victim has really stopped. */
    @Override
    public synchronized void ended(Ticket ticket, Running run, Outcome outcome, double time) {
        Task taker = takerByVictim.remove(ticket.id());
        if (outcome == Outcome.PREEMPTED) {
            String detail = "stopped after " + Util.getTimeSpanString(Math.round(1000 * (time - run.started())));
            note(new Event(time, Event.Kind.PREEMPTION, run.task(), run.agent(), detail, taker));
        }
    }

    /** Gives these teams figures of their own, as far as the limit allows, even if they have only waited so far. */
    public synchronized void admit(List<Share> shares) {
        shares.forEach(share -> bounded(share.team()));
    }

    public synchronized Summary summary(double now) {
        List<Event> newestFirst = events.values().stream()
                .flatMap(Deque::stream)
                .sorted(Comparator.comparingDouble(Event::time).reversed())
                .toList();
        return new Summary(
                Set.copyOf(teams),
                history.periods(now),
                Map.copyOf(waits),
                passes,
                newestFirst,
                Map.copyOf(counts),
                observedStarts);
    }

    private void compare(Running run, Plan plan) {
        Comparison known = Objects.requireNonNullElseGet(comparison, () -> new Comparison(plan));
        comparison = known;
        observedStarts++;
        known.with(run)
                .ifPresent(difference -> note(new Event(
                        run.started(),
                        Event.Kind.DIFFERENCE,
                        run.task(),
                        run.agent(),
                        "started, but " + difference.wording(),
                        difference.instead())));
    }

    /** Every pass proposes the same preemption again, until its taker has started. */
    private void notePreemptionsNotMade(Plan plan, double now) {
        Set<String> current = new HashSet<>();
        for (Preemption preemption : plan.preemptions()) {
            Task taker = preemption.taker().task();
            current.add(taker.id());
            for (Running victim : takers.contains(taker.id()) ? List.<Running>of() : preemption.victims()) {
                String detail = "runs on, but would have been preempted";
                note(new Event(now, Event.Kind.DIFFERENCE, victim.task(), victim.agent(), detail, taker));
            }
        }
        takers = current;
    }

    private void note(Event event) {
        Deque<Event> latest = events.computeIfAbsent(event.kind(), kind -> new ArrayDeque<>());
        latest.addFirst(event);
        if (latest.size() > EVENTS_PER_KIND) {
            latest.removeLast();
        }
        counts.merge(event.kind(), 1L, Long::sum);
    }

    private void addLoad(Task task, Map<String, Long> loads) {
        loads.merge(bounded(task.team()), (long) task.load(), Long::sum);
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
     * @param observedStarts how many starts were compared with a plan, in observe mode
     */
    public record Summary(
            Set<String> teams,
            List<TeamHistory.Period> periods,
            Map<Series, Histogram> waits,
            Histogram passes,
            List<Event> events,
            Map<Event.Kind, Long> counts,
            long observedStarts) {
        public long count(Event.Kind kind) {
            return counts.getOrDefault(kind, 0L);
        }
    }
}
