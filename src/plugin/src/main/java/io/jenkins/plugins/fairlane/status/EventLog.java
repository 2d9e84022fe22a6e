package io.jenkins.plugins.fairlane.status;

import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.Comparison;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The latest overtakes, preemptions, timeouts, kills and differences, and how many there have been. */
@Extension
@Restricted(NoExternalUse.class)
public final class EventLog implements ScheduleListener {
    private static final int EVENTS_PER_KIND = 50;

    private final Map<Kind, Deque<Event>> events = new EnumMap<>(Kind.class);
    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private final Map<Ticket, Task> takerByVictim = new WeakHashMap<>();
    /** The latest plan, if it was only observed. */
    private @Nullable Comparison observed;

    private Set<String> wouldBeTakers = Set.of();
    private long observedStarts;

    public static EventLog get() {
        return ExtensionList.lookupSingleton(EventLog.class);
    }

    @Override
    public synchronized void passed(PassReport report) {

        observed = report.observed();
        if (observed != null) {
            notePreemptionsNotMade(observed, report.snapshot().now());
        }
    }

    @Override
    public synchronized void switchedOff() {
        observed = null;
    }

    @Override
    public synchronized void started(Ticket ticket, Running run, @Nullable Start planned) {
        if (planned != null && !planned.overtakes().isEmpty()) {
            Overtake overtake = planned.overtakes().get(0);
            String detail = overtake.counted() ? "counted against upperBound" : "no delay expected";
            note(run.started(), Kind.OVERTAKE, run, detail, overtake.passed());
        }
        if (observed != null && observed.observes(run.agent()) && observed.covers(run.task())) {
            observedStarts++;
            observed.with(run).ifPresent(difference -> {
                String detail = "started, but " + difference.wording();
                note(run.started(), Kind.DIFFERENCE, run, detail, difference.instead());
            });
        }
    }

    @Override
    public synchronized void preempt(Preemption preemption, Ticket taker, List<Ticket> victims) {
        victims.forEach(victim -> takerByVictim.put(victim, preemption.taker().task()));
    }

    /** A preemption counts once its victim has really stopped. */
    @Override
    public synchronized void ended(Ticket ticket, Running run, Outcome outcome, double time) {
        Task taker = takerByVictim.remove(ticket);
        if (outcome == Outcome.PREEMPTED) {
            note(time, Kind.PREEMPTION, run, "stopped after " + TimeSpans.exact(time - run.started()), taker);
        } else if (outcome == Outcome.KILLED) {
            note(time, Kind.KILL, run, "killed for memory after " + TimeSpans.exact(time - run.started()), null);
        }
    }

    @Override
    public synchronized void timedOut(Wait wait, double time) {
        note(new Event(time, Kind.TIMEOUT, wait.task(), "", wait.timeoutWording(), null));
    }

    /** Newest first. */
    public synchronized List<Event> latest(Kind kind) {
        return List.copyOf(events.getOrDefault(kind, new ArrayDeque<>()));
    }

    public synchronized Summary summary() {
        List<Event> newestFirst = events.values().stream()
                .flatMap(Deque::stream)
                .sorted(Comparator.comparingDouble(Event::time).reversed())
                .toList();
        return new Summary(newestFirst, Map.copyOf(counts), observedStarts);
    }

    /** Every pass proposes the same preemption again, until its taker has started. */
    private void notePreemptionsNotMade(Comparison comparison, double now) {
        Set<String> current = new HashSet<>();
        for (Preemption preemption : comparison.plan().preemptions()) {
            Task taker = preemption.taker().task();
            current.add(taker.id());
            for (Running victim : wouldBeTakers.contains(taker.id()) ? List.<Running>of() : preemption.victims()) {
                if (comparison.observes(victim.agent())) {
                    note(now, Kind.DIFFERENCE, victim, "runs on, but would have been preempted", taker);
                }
            }
        }
        wouldBeTakers = current;
    }

    private void note(double time, Kind kind, Running run, String detail, @Nullable Task other) {
        note(new Event(time, kind, run.task(), run.agent(), detail, other));
    }

    private void note(Event event) {
        Deque<Event> latest = events.computeIfAbsent(event.kind(), absent -> new ArrayDeque<>());
        latest.addFirst(event);
        if (latest.size() > EVENTS_PER_KIND) {
            latest.removeLast();
        }
        counts.merge(event.kind(), 1L, Long::sum);
    }

    /** Each kind has its own short list, so that frequent events do not push out rare ones. */
    public enum Kind {
        OVERTAKE,
        PREEMPTION,
        TIMEOUT,
        KILL,
        DIFFERENCE
    }

    /**
     * Something notable that happened to a task.
     *
     * @param agent empty for a task that never had one
     * @param detail completes a sentence about the task, and names no other job
     * @param other the task that it passed or gave way to, or that Fairlane would have started instead
     */
    public record Event(
            double time,
            Kind kind,
            Task task,
            String agent,
            String detail,
            @Nullable Task other) {}

    /**
     * @param latest newest first
     * @param observedStarts how many starts were compared with a plan, in observe mode
     */
    public record Summary(List<Event> latest, Map<Kind, Long> counts, long observedStarts) {
        public long count(Kind kind) {
            return counts.getOrDefault(kind, 0L);
        }
    }
}
