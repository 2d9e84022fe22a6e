package io.jenkins.plugins.fairlane.engine.policy;

import org.jspecify.annotations.Nullable;

/**
 * What a task brings to the policy: the options its author set, by place, and what is known of its build.
 *
 * @param inheritedPriority the priority of an upstream build that waits for this one
 * @param inheritedGrant that build's {@link TaskSpec#grantedPriority}, if it is known
 * @param block the stages around it, with slashes between them; empty for a whole build, as is the label
 */
public record TaskRequest(
        Options step,
        Options annotation,
        Options job,
        BuildFacts build,
        @Nullable Integer inheritedPriority,
        @Nullable Integer inheritedGrant,
        String block,
        String label) {
    public TaskRequest(
            Options step, Options annotation, Options job, BuildFacts build, @Nullable Integer inheritedPriority) {
        this(step, annotation, job, build, inheritedPriority, null, "", "");
    }

    public TaskRequest withInheritedGrant(@Nullable Integer granted) {
        return new TaskRequest(step, annotation, job, build, inheritedPriority, granted, block, label);
    }

    public TaskRequest at(String stages, String asked) {
        return new TaskRequest(step, annotation, job, build, inheritedPriority, inheritedGrant, stages, asked);
    }

    /** The options from the nearest place that sets each. */
    public Options nearest() {
        return step.orElse(annotation).orElse(job);
    }
}
