package io.jenkins.plugins.fairlane.queue;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.status.Comparison;
import io.jenkins.plugins.fairlane.scan.Tickets;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What the latest pass saw and decided. It can be read from any thread, without the queue lock.
 *
 * @param tickets of every waiting and running task, by task id
 * @param parked the waiting tasks that are hidden from Jenkins' search for executors
 * @param observed what Fairlane would have done where it only observes; null if it does so nowhere
 * @param nanos how long the planning took
 */
@Restricted(NoExternalUse.class)
public record PassReport(
        Snapshot snapshot,
        Plan plan,
        Tickets tickets,
        Set<String> parked,
        @Nullable Comparison observed,
        long nanos) {}
