package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A group of jobs. Names are unique, also between declared and implicit teams.
 *
 * @param bestPriority null unless the administrator has set one
 * @param maxExecutors for it and the teams below it together; {@link Policy#UNLIMITED} if there is no limit
 */
public record Team(
        String name,
        @Nullable Team parent,
        JobPatterns jobs,
        double weight,
        @Nullable Integer bestPriority,
        int maxExecutors,
        boolean allowExclusive) {
    public Team {
        name = name.intern();
    }

    static Team of(String name, @Nullable Team parent, Values values) {
        return new Team(
                name,
                parent,
                values.get(PolicyKeys.JOBS, JobPatterns.NONE),
                values.get(PolicyKeys.FAIR_SHARE) ? values.get(PolicyKeys.WEIGHT) : 1,
                values.find(PolicyKeys.BEST_PRIORITY),
                values.get(PolicyKeys.MAX_EXECUTORS),
                values.get(PolicyKeys.ALLOW_EXCLUSIVE));
    }

    /** Whether it is that team, or lies below it. */
    public boolean isWithin(@Nullable String team) {
        return name.equals(team) || parent != null && parent.isWithin(team);
    }

    public boolean isWithinAny(Set<String> teams) {
        return teams.contains(name) || parent != null && parent.isWithinAny(teams);
    }

    /** Whether it, or a team above it, has a maxExecutors. */
    public boolean capped() {
        return maxExecutors != Policy.UNLIMITED || parent != null && parent.capped();
    }

    /** From the top down to itself. */
    public List<Team> path() {
        List<Team> path = parent == null ? new ArrayList<>() : parent.path();
        path.add(this);
        return path;
    }
}
