package io.jenkins.plugins.fairlane.queue;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.model.PeriodicWork;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import jenkins.util.AtmostOneTaskExecutor;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps the scheduler's memory on disk, and drops from it what no longer exists. */
@Extension
@Restricted(NoExternalUse.class)
public final class Housekeeping extends PeriodicWork implements ScheduleListener {
    private final HistoryFile file = new HistoryFile(Jenkins.get().getRootDir().toPath());
    private final AtmostOneTaskExecutor<Boolean> thread =
            new AtmostOneTaskExecutor<>(() -> Hook.HOUSEKEEPING.run(this::tidy));
    private volatile boolean unsaved;

    public static Housekeeping get() {
        return ExtensionList.lookupSingleton(Housekeeping.class);
    }

    /** Gives the scheduler its stored memory. Returns whether there was any. */
    public boolean restore() {
        boolean stored = file.exists();
        Scheduler.get().restore(file.load());
        return stored;
    }

    @Terminator
    public static void saveBeforeShutdown() {
        Hook.HOUSEKEEPING.run(get()::save);
    }

    @Override
    public void passed(PassReport report) {
        unsaved = true;
    }

    @Override
    public long getRecurrencePeriod() {
        return MIN;
    }

    @Override
    protected void doRun() {
        if (unsaved) {
            thread.submit();
        }
    }

    /** What is done every minute, except in mode off. */
    public void tidy() {
        FairlaneSettings.get().refreshViews();
        SavedMemory saved = save();
        PassReport report = Scheduler.get().report();
        if (saved == null || report == null || report.snapshot().phase() == Phase.RESUMING) {
            return;
        }
        List<String> goneJobs = saved.jobs().stream()
                .map(SavedMemory.Job::name)
                .filter(job -> Jenkins.get().getItemByFullName(job) == null)
                .toList();
        Set<String> queued = Ticket.inQueue().map(Ticket::id).collect(Collectors.toSet());
        Scheduler.get().post(memory -> {
            // The latest report knows every task and agent that the memory may.
            PassReport latest = Objects.requireNonNullElse(Scheduler.get().report(), report);
            memory.retainTasks(id -> queued.contains(id) || latest.tickets().get(id) != null);
            memory.retainAgents(agent -> latest.snapshot().fleet().host(agent) != null);
            goneJobs.forEach(memory.jobs()::remove);
        });
    }

    private synchronized @Nullable SavedMemory save() {
        if (!unsaved) {
            return null;
        }
        unsaved = false;
        SavedMemory saved = Scheduler.get().freeze().memory().get();
        file.save(saved);
        return saved;
    }
}
