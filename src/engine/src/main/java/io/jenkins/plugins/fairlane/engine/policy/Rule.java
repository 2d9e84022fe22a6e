package io.jenkins.plugins.fairlane.engine.policy;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Default options for the builds that meet all of its conditions.
 *
 * @param priorityParameter names a build parameter whose value, if it is a priority, takes the place of the option
 * @param bestPriority unlike an option, this also bounds what their authors ask for
 */
public record Rule(
        JobPatterns jobs,
        @Nullable String view,
        @Nullable BranchKind branch,
        @Nullable CauseKind cause,
        @Nullable String priorityParameter,
        @Nullable Integer bestPriority,
        Options options) {
    /** @param views the full names of each view's jobs */
    public boolean covers(String job, Map<String, Set<String>> views) {
        return (view == null || views.getOrDefault(view, Set.of()).contains(job)) && jobs.matches(job);
    }

    boolean appliesTo(String job, BuildFacts build, Map<String, Set<String>> views) {
        return (cause == null || build.causes().contains(cause))
                && (branch == null || branch == build.branch())
                && covers(job, views);
    }

    Options optionsFor(BuildFacts build) {
        Integer chosen = priorityParameter == null ? null : build.parameters().get(priorityParameter);
        return chosen == null
                ? options
                : Options.parse(Map.of(Options.PRIORITY.name(), chosen)).orElse(options);
    }
}
