package io.jenkins.plugins.fairlane.queue;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.model.PeriodicWork;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import jenkins.model.Jenkins;
import jenkins.util.AtmostOneTaskExecutor;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps the scheduler's memory on disk, and drops from it what no longer exists. */
@Extension
@Restricted(NoExternalUse.class)
public final class Housekeeping extends PeriodicWork {
    private final HistoryFile file = new HistoryFile(Jenkins.get().getRootDir().toPath());
    private final AtmostOneTaskExecutor<Boolean> thread =
            new AtmostOneTaskExecutor<>(() -> Hook.HOUSEKEEPING.run(this::tidy));
    private volatile long savedAfterPasses;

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
    public long getRecurrencePeriod() {
        return MIN;
    }

    @Override
    protected void doRun() {
        if (hasNews()) {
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
        Jenkins jenkins = Jenkins.get();
        List<String> goneJobs = saved.jobs().stream()
                .map(SavedMemory.Job::name)
                .filter(job -> jenkins.getItemByFullName(job) == null)
                .toList();
        Set<String> queued = new HashSet<>();
        for (Queue.Item item : jenkins.getQueue().getItems()) {
            Optional.ofNullable(Ticket.of(item)).ifPresent(ticket -> queued.add(ticket.id()));
        }
        Scheduler.get().post(memory -> {
            // The latest report knows every task and agent that the memory may.
            PassReport latest = Objects.requireNonNullElse(Scheduler.get().report(), report);
            memory.retainTasks(id -> queued.contains(id) || latest.tickets().get(id) != null);
            memory.retainAgents(agent -> latest.snapshot().fleet().host(agent) != null);
            goneJobs.forEach(memory.jobs()::remove);
        });
    }

    private boolean hasNews() {
        return Scheduler.get().passes() != savedAfterPasses;
    }

    private synchronized @Nullable SavedMemory save() {
        if (!hasNews()) {
            return null;
        }
        savedAfterPasses = Scheduler.get().passes();
        SavedMemory saved = Scheduler.get().freeze().memory().get();
        file.save(saved);
        return saved;
    }
}
