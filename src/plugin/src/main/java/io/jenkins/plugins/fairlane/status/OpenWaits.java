package io.jenkins.plugins.fairlane.status;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.model.PeriodicWork;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.ticket.Origin;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Notes from each status why tasks wait and who has their agents, until their builds take that over. What a status says
 * counts until the next. A pass does nothing for it, and never takes its lock.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class OpenWaits implements ScheduleListener {
    static final Format<Contents> FORMAT = Format.json(Contents.class, 1, new ObjectMapper());

    /** The status lags by a minute at most, so a task that is older when it first shows was not followed. */
    private static final double LONGEST_LAG_SECONDS = 120;

    /** A task has left the queue some time before its build asks, and a cancelled one has no build. */
    private static final double KEPT_SECONDS = 600;

    private final StoredFile<Contents> file = new StoredFile<>(
            Jenkins.get().getRootDir().toPath().resolve("fairlane-waits.json"),
            FORMAT,
            "builds that waited through the restart do not say why they waited before it");

    /** By task id. */
    private final Map<String, ReasonTimes> tasks = new HashMap<>();

    private final Map<String, AgentUse> agents = new HashMap<>();
    private final AtomicReference<@Nullable Double> offSince = new AtomicReference<>();
    private Map<String, Double> goneSince = Map.of();
    private boolean loaded;
    private boolean savedEmpty;

    public static OpenWaits get() {
        return ExtensionList.lookupSingleton(OpenWaits.class);
    }

    @Terminator
    public static void saveBeforeShutdown() {
        Hook.HOUSEKEEPING.run(get()::save);
    }

    @Override
    public void switchedOff() {
        offSince.compareAndSet(null, SchedulerClock.get().now());
    }

    synchronized void follow(QueueStatus status) {
        catchUp();
        double now = status.time();
        PresentUse use = new PresentUse(status.report().snapshot());
        Set<String> present = new HashSet<>();
        for (QueuePlace place : status.queue()) {
            present.add(place.task().id());
            String reason = WaitWords.of(place, status.isEnforcedFor(place.task()));
            if (reason != null && place.ticket().state().assignment() == null) {
                double free = Math.max(place.waitingSince(), place.task().submitted());
                ReasonTimes known = of(place.task().id(), place.waitingSince());
                ReasonTimes times = known != null
                        ? known
                        : ReasonTimes.of(free, now - free > LONGEST_LAG_SECONDS ? WaitWords.UNSEEN : reason);
                tasks.put(place.task().id(), times.because(reason, now).on(use.keyOf(place.task())));
            }
        }
        for (BlockedItem item : status.blocked()) {
            present.add(item.task().id());
            String reason = WaitWords.of(item);
            ReasonTimes known = of(item.task().id(), item.waitingSince());
            tasks.put(
                    item.task().id(),
                    known == null ? ReasonTimes.of(item.waitingSince(), reason) : known.because(reason, now));
        }
        // Until builds have resumed, their tasks may be missing.
        if (status.report().snapshot().phase() != Phase.RESUMING) {
            forgetGone(present, now);
        }
        followAgents(use.holders(), now);
    }

    /** @param task has been submitted, and its wait has ended */
    synchronized BuildWaits.Wait take(TaskState task, double end) {
        catchUp();
        Origin origin = task.origin();
        double since = task.waitingSince();
        double free = since + task.blockedSeconds();
        ReasonTimes own = of(origin.id(), since);
        own = own == null ? ReasonTimes.of(free, WaitWords.UNSEEN) : own;
        tasks.remove(origin.id());
        Map<String, Double> reasons = new LinkedHashMap<>();
        if (own.since() > since) {
            // A Pipeline is blocked before its build begins, which counts towards its first block's wait.
            ReasonTimes before =
                    tasks.remove(origin.job() + "@" + origin.build().sequence());
            reasons.putAll((before == null ? ReasonTimes.of(since, WaitWords.BLOCKED) : before)
                    .over(Math.min(own.since(), end) - since));
        }
        own.over(end - own.since()).forEach((reason, seconds) -> reasons.merge(reason, seconds, Double::sum));
        // The moments between two reasons tell nothing.
        reasons.values().removeIf(seconds -> seconds < 1);
        return new BuildWaits.Wait(
                origin.block(),
                end - since,
                Largest.withRest(reasons, ReasonTimes.MOST_REASONS, ReasonTimes.OTHERS),
                agents.getOrDefault(own.agents(), AgentUse.NONE).between(free, end));
    }

    /** Null also if it is of an earlier wait under that id: before a preemption, or of another item before a crash. */
    private @Nullable ReasonTimes of(String id, double waitingSince) {
        ReasonTimes known = tasks.get(id);
        return known == null || known.since() < waitingSince ? null : known;
    }

    private void forgetGone(Set<String> present, double now) {
        Map<String, Double> gone = new HashMap<>();
        tasks.keySet().stream()
                .filter(id -> !present.contains(id))
                .forEach(id -> gone.put(id, goneSince.getOrDefault(id, now)));
        gone.forEach((id, time) -> {
            if (now - time > KEPT_SECONDS) {
                tasks.remove(id);
            }
        });
        goneSince = gone;
    }

    private void followAgents(Map<String, AgentUse.Holders> holders, double now) {
        Map<String, Double> oldest = new HashMap<>();
        tasks.values().forEach(times -> oldest.merge(times.agents(), times.since(), Math::min));
        agents.keySet().retainAll(oldest.keySet());
        oldest.forEach((key, since) -> {
            AgentUse known = agents.get(key);
            AgentUse.Holders present = holders.getOrDefault(key, AgentUse.Holders.NOBODY);
            agents.put(
                    key,
                    known == null
                            ? AgentUse.NONE.with(present, Math.max(since, now - LONGEST_LAG_SECONDS))
                            : known.since(since).with(present, now));
        });
    }

    /** Accounts for the times in which no status came. */
    private void catchUp() {
        if (!loaded) {
            loaded = true;
            savedEmpty = !file.exists();
            file.read(stored -> stored).ifPresent(stored -> {
                tasks.putAll(stored.tasks());
                agents.putAll(stored.agents());
                interrupt(WaitWords.RESTART, stored.time());
            });
        }
        Double off = offSince.getAndSet(null);
        if (off != null) {
            interrupt(WaitWords.UNSEEN, off);
        }
    }

    private void interrupt(String reason, double time) {
        // Mode off may well outlast a restart.
        tasks.replaceAll((id, times) -> WaitWords.UNSEEN.equals(times.reason()) ? times : times.because(reason, time));
        agents.replaceAll((key, use) -> use.with(AgentUse.Holders.NOBODY, time));
    }

    private void save() {
        // Keeps an older copy from being written last, and the disk from holding up builds.
        synchronized (file) {
            Contents contents = unsaved();
            if (contents != null) {
                file.write(contents);
            }
        }
    }

    private synchronized @Nullable Contents unsaved() {
        if (!loaded || savedEmpty && tasks.isEmpty()) {
            return null;
        }
        catchUp();
        savedEmpty = tasks.isEmpty();
        return new Contents(SchedulerClock.get().now(), tasks, agents);
    }

    /** @param time until which all of it held */
    record Contents(double time, Map<String, ReasonTimes> tasks, Map<String, AgentUse> agents) {
        Contents {
            tasks = Map.copyOf(tasks);
            agents = Map.copyOf(agents);
        }
    }

    /** So that a crash loses a minute at most. */
    @Extension
    public static final class Saver extends PeriodicWork {
        @Override
        public long getRecurrencePeriod() {
            return MIN;
        }

        @Override
        protected void doRun() {
            if (TicketOffice.isOpen()) {
                Hook.HOUSEKEEPING.inBackground(get()::save);
            }
        }
    }
}
