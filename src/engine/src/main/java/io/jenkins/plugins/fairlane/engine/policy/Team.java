package io.jenkins.plugins.fairlane.engine.policy;

/**
 * A group of jobs that shares one turn. Names are unique, also between declared and implicit teams.
 *
 * @param maxExecutors {@link Policy#UNLIMITED} if there is no limit
 */
public record Team(
        String name, JobPatterns jobs, double weight, int bestPriority, int maxExecutors, boolean allowExclusive) {
    public Team {
        // As in the history, so that a pass's many look-ups by team end at the first comparison.
        name = name.intern();
    }
}
