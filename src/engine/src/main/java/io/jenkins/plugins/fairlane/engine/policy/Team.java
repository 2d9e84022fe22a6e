package io.jenkins.plugins.fairlane.engine.policy;

import org.jspecify.annotations.Nullable;

/**
 * A group of jobs that shares one turn. Names are unique, also between declared and implicit teams.
 *
 * @param bestPriority null unless the administrator has set one
 * @param maxExecutors {@link Policy#UNLIMITED} if there is no limit
 */
public record Team(
        String name,
        JobPatterns jobs,
        double weight,
        @Nullable Integer bestPriority,
        int maxExecutors,
        boolean allowExclusive) {
    public Team {
        // As in the history, so that a pass's many look-ups by team end at the first comparison.
        name = name.intern();
    }
}
