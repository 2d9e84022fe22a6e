package io.jenkins.plugins.fairlane.ticket;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A task's time on an agent. */
@Restricted(NoExternalUse.class)
public final class Assignment {
    private final String agent;
    private final double started;
    private volatile @Nullable Double ended;
    private volatile @Nullable String outcome;

    Assignment(String agent, double started) {
        this.agent = agent;
        this.started = started;
    }

    public String agent() {
        return agent;
    }

    public double started() {
        return started;
    }

    public @Nullable Double ended() {
        return ended;
    }

    /** Null until it has ended. */
    public @Nullable Outcome outcome() {
        String name = outcome;
        return name == null ? null : Outcome.valueOf(name);
    }

    void end(double now, Outcome how) {
        ended = now;
        outcome = how.name();
    }
}
