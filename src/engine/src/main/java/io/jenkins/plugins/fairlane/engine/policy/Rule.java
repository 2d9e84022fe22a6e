package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Default options for the builds that meet all of its conditions.
 *
 * @param priorityParameter names a build parameter whose value, if it is a priority, takes the place of the option
 * @param bestPriority unlike an option, this also bounds what their authors ask for
 * @param wholeBuilds see {@link WholeBuilds}
 */
public record Rule(
        JobPatterns jobs,
        @Nullable String view,
        @Nullable BranchKind branch,
        @Nullable CauseKind cause,
        @Nullable String priorityParameter,
        @Nullable Integer bestPriority,
        @Nullable Boolean wholeBuilds,
        Options options) {
    static Rule of(Values values) {
        String view = values.find(PolicyKeys.VIEW);
        BranchKind branch = values.find(PolicyKeys.BRANCH);
        return new Rule(
                view == null && branch == null
                        ? values.get(PolicyKeys.JOBS)
                        : values.get(PolicyKeys.JOBS, JobPatterns.ALL),
                view,
                branch,
                values.find(PolicyKeys.CAUSE),
                values.find(PolicyKeys.PRIORITY_PARAMETER),
                values.find(PolicyKeys.BEST_PRIORITY),
                values.find(PolicyKeys.WHOLE_BUILDS),
                Options.of(values.only(Options.TABLE)));
    }

    /** @param views the full names of each view's jobs */
    public boolean covers(String job, Map<String, Set<String>> views) {
        return (view == null || views.getOrDefault(view, Set.of()).contains(job)) && jobs.matches(job);
    }

    /** For a build of a job that it covers. */
    boolean appliesTo(BuildFacts build) {
        return (cause == null || cause.covers(build.causes())) && (branch == null || branch == build.branch());
    }

    Options optionsFor(BuildFacts build) {
        Integer chosen = priorityParameter == null ? null : build.parameters().get(priorityParameter);
        return chosen == null ? options : new Options(options.values().with(Options.PRIORITY, chosen));
    }
}
