package io.jenkins.plugins.fairlane.ticket;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * A task's time on an agent.
 *
 * @param ended null while it runs, as is the outcome
 */
@Restricted(NoExternalUse.class)
public record Assignment(
        String agent,
        double started,
        @Nullable Double ended,
        @Nullable Outcome outcome) {}
