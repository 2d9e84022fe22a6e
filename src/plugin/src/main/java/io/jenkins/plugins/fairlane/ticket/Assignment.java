package io.jenkins.plugins.fairlane.ticket;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A task's time on an agent. Its fields' names are stored. */
@Restricted(NoExternalUse.class)
public final class Assignment {
    public final String agent;
    public final double started;

    /** Null while it runs, as is the outcome. */
    public final @Nullable Double ended;

    public final @Nullable Outcome outcome;

    Assignment(String agent, double started, @Nullable Double ended, @Nullable Outcome outcome) {
        this.agent = agent;
        this.started = started;
        this.ended = ended;
        this.outcome = outcome;
    }
}
