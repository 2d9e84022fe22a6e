package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Values;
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

    static Team of(String name, JobPatterns jobs, Values values) {
        return new Team(
                name,
                jobs,
                values.get(PolicyKeys.WEIGHT),
                values.find(PolicyKeys.BEST_PRIORITY),
                values.get(PolicyKeys.MAX_EXECUTORS),
                values.get(PolicyKeys.ALLOW_EXCLUSIVE));
    }
}
