package io.jenkins.plugins.fairlane.repair;

import hudson.Extension;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.PeriodicWork;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import jenkins.model.queue.AsynchronousExecution;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Frees the executor of a block that was aborted between getting it and starting there. Pipeline never does, and the
 * block's load, exclusivity and part of a cap would stay taken with it.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class LeakedExecutors extends PeriodicWork {
    private static final Logger LOGGER = Logger.getLogger(LeakedExecutors.class.getName());
    private static final Duration PERIOD = Duration.ofSeconds(10);

    /** Every block keeps its executor for a moment after it has ended, so one sighting proves nothing. */
    private Set<Executor> suspects = Set.of();

    @Override
    public long getRecurrencePeriod() {
        return PERIOD.toMillis();
    }

    @Override
    protected void doRun() {
        Hook.REPAIR.run(this::free);
    }

    private synchronized void free() {
        Set<Executor> seenBefore = suspects;
        suspects = new HashSet<>();
        if (!FairlaneSettings.get().policy().enforcedAnywhere()) {
            return;
        }
        for (Computer computer : Jenkins.get().getComputers()) {
            for (Executor executor : computer.getExecutors()) {
                AsynchronousExecution execution = executor.getAsynchronousExecution();
                Ticket ticket = execution == null ? null : Ticket.of(executor);
                FlowNode step = ticket == null ? null : ticket.progress().node();
                if (step == null || step.isActive()) {
                    continue;
                }
                if (seenBefore.contains(executor)) {
                    LOGGER.info(() ->
                            "Freeing the executor that " + ticket.id() + " has kept on " + computer.getDisplayName());
                    execution.completed(null);
                } else {
                    suspects.add(executor);
                }
            }
        }
    }
}
