package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Options for the tasks that meet all of its conditions.
 *
 * @param binding whether they win over what authors ask for, and are no mere defaults
 * @param priorityParameter names a build parameter whose value, if it is a priority, takes the place of the option
 * @param bestPriority unlike an option, this also bounds what their authors ask for
 * @param wholeBuilds see {@link WholeBuilds}
 * @param perValue its maxBuilds, if that counts for each value of some parameters; it is then none of its options
 */
public record Rule(
        JobPatterns jobs,
        @Nullable String view,
        @Nullable BranchKind branch,
        @Nullable CauseKind cause,
        @Nullable JobPatterns stage,
        @Nullable LabelCondition label,
        boolean binding,
        @Nullable String priorityParameter,
        @Nullable Integer bestPriority,
        @Nullable Superseded superseded,
        @Nullable Boolean wholeBuilds,
        @Nullable PerValue perValue,
        Options options) {
    static Rule of(Values values) {
        JobPatterns stage = values.find(PolicyKeys.STAGE);
        String label = values.find(PolicyKeys.LABEL);
        for (Key<?> ofBuilds : List.of(PolicyKeys.SUPERSEDED, PolicyKeys.WHOLE_BUILDS)) {
            if (values.find(ofBuilds) != null && (stage != null || label != null)) {
                throw ofBuilds.refusal(
                        " holds for a whole build, so its rule cannot have a ",
                        stage == null ? PolicyKeys.LABEL : PolicyKeys.STAGE);
            }
        }
        boolean hasCondition = Stream.of(
                        PolicyKeys.VIEW, PolicyKeys.BRANCH, PolicyKeys.CAUSE, PolicyKeys.STAGE, PolicyKeys.LABEL)
                .anyMatch(key -> values.find(key) != null);
        PerValue perValue = PerValue.of(values);
        Values options = values.only(Options.TABLE);
        return new Rule(
                hasCondition ? values.get(PolicyKeys.JOBS, JobPatterns.ALL) : values.get(PolicyKeys.JOBS),
                values.find(PolicyKeys.VIEW),
                values.find(PolicyKeys.BRANCH),
                values.find(PolicyKeys.CAUSE),
                stage == null ? null : stage.anywhere(),
                label == null ? null : new LabelCondition(label),
                values.get(PolicyKeys.BINDING),
                values.find(PolicyKeys.PRIORITY_PARAMETER),
                values.find(PolicyKeys.BEST_PRIORITY),
                values.find(PolicyKeys.SUPERSEDED),
                values.find(PolicyKeys.WHOLE_BUILDS),
                perValue,
                Options.of(perValue == null ? options : options.with(Options.MAX_BUILDS, null)));
    }

    /** What the first of these that has the setting says. */
    static <T> @Nullable T first(List<Rule> rules, Function<Rule, @Nullable T> setting) {
        for (Rule rule : rules) {
            T value = setting.apply(rule);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** @param views the full names of each view's jobs */
    public boolean covers(String job, Map<String, Set<String>> views) {
        return (view == null || views.getOrDefault(view, Set.of()).contains(job)) && jobs.matches(job);
    }

    /** For a task of a job that it covers. */
    boolean appliesTo(BuildFacts build, String block, String asked) {
        return (cause == null || cause.covers(build.causes()))
                && (branch == null || branch == build.branch())
                && (stage == null || !block.isEmpty() && stage.matches(block))
                && (label == null || label.holdsFor(asked));
    }

    Options optionsFor(BuildFacts build) {
        Integer chosen = priorityParameter == null ? null : build.parameters().get(priorityParameter);
        return chosen == null ? options : new Options(options.values().with(Options.PRIORITY, chosen));
    }
}
