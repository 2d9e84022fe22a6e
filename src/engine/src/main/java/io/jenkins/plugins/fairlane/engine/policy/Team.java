package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Values;
import org.jspecify.annotations.Nullable;

/**
 * A group of jobs. Names are unique, also between declared and implicit teams.
 *
 * @param share under which its load counts and its tasks take turns: its own name, or without fairShare one for all teams
 * @param weight of that share
 * @param bestPriority null unless the administrator has set one
 * @param maxExecutors {@link Policy#UNLIMITED} if there is no limit
 */
public record Team(
        String name,
        JobPatterns jobs,
        String share,
        double weight,
        @Nullable Integer bestPriority,
        int maxExecutors,
        boolean allowExclusive) {
    private static final String ONE_SHARE = "(all teams)";

    public Team {
        // As in the history, so that a pass's many look-ups by team end at the first comparison.
        name = name.intern();
        share = share.intern();
    }

    static Team of(String name, JobPatterns jobs, Values values) {
        boolean ownShare = values.get(PolicyKeys.FAIR_SHARE);
        return new Team(
                name,
                jobs,
                ownShare ? name : ONE_SHARE,
                ownShare ? values.get(PolicyKeys.WEIGHT) : 1,
                values.find(PolicyKeys.BEST_PRIORITY),
                values.get(PolicyKeys.MAX_EXECUTORS),
                values.get(PolicyKeys.ALLOW_EXCLUSIVE));
    }
}
