package io.jenkins.plugins.fairlane.engine.policy;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Default options for the jobs that match, and only for builds with that cause if one is named.
 *
 * @param bestPriority unlike an option, this also bounds what their authors ask for
 */
public record Rule(
        JobPatterns jobs,
        @Nullable CauseKind cause,
        @Nullable Integer bestPriority,
        Options options) {
    boolean appliesTo(String job, Set<CauseKind> causes) {
        return (cause == null || causes.contains(cause)) && jobs.matches(job);
    }
}
