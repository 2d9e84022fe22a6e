package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.report.usage.TimeToResult;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run of a task, or the wait of one that never started. The plugin stores it under these names, so renaming a component changes a file format.
 *
 * @param branches the parallel branches around it, outermost first, each as "parallel step:branch"
 * @param options what its author set, without what rules add, so that another policy's rules can apply
 * @param inheritedPriority the priority that it took from a build that waited for it
 */
public record RecordedRun(
        String id,
        long sequence,
        String job,
        String block,
        String build,
        List<String> branches,
        String label,
        @Nullable String parent,
        Map<String, Object> options,
        @Nullable Integer inheritedPriority,
        List<String> causes,
        double submitted,
        String agent,
        double started,
        double ended,
        Outcome outcome,
        Details details) {
    public RecordedRun {
        // Earlier versions wrote none.
        details = Objects.requireNonNullElse(details, Details.NONE);
    }

    /** Whether the two lie in different branches of one parallel step, so that neither follows the other. */
    boolean isBeside(RecordedRun other) {
        for (int depth = 0; depth < Math.min(branches.size(), other.branches.size()); depth++) {
            String own = branches.get(depth);
            String theirs = other.branches.get(depth);
            if (!own.equals(theirs)) {
                return own.regionMatches(0, theirs, 0, own.indexOf(':') + 1);
            }
        }
        return false;
    }

    boolean follows(RecordedRun other) {
        return other.sequence < sequence && other.ended <= submitted && !isBeside(other);
    }

    /** A build that has a number is named after its job. */
    public RecordedRun movedTo(String otherJob) {
        String otherBuild =
                build.startsWith(job + "#") && !build.equals(id) ? otherJob + build.substring(job.length()) : build;
        return otherJob.equals(job) ? this : renamed(id, otherJob, otherBuild, parent);
    }

    RecordedRun renamed(String otherId, String otherBuild, @Nullable String otherParent) {
        return renamed(otherId, job, otherBuild, otherParent);
    }

    private RecordedRun renamed(String otherId, String otherJob, String otherBuild, @Nullable String otherParent) {
        return new RecordedRun(
                otherId,
                sequence,
                otherJob,
                block,
                otherBuild,
                branches,
                label,
                otherParent,
                options,
                inheritedPriority,
                causes,
                submitted,
                agent,
                started,
                ended,
                outcome,
                details);
    }

    public double seconds() {
        return Math.max(0, ended - started);
    }

    /** It left the queue at {@link #started} without an executor, and names no agent. */
    public boolean neverStarted() {
        return Boolean.TRUE.equals(details.neverStarted());
    }

    /** False for an item that left the queue before Jenkins made a build of it. */
    public boolean belongsToABuild() {
        return !neverStarted() || !build.equals(id);
    }

    /** When its wait began as people count it, which is before it was blocked. Not a number if nobody knows. */
    public double waitingSince() {
        return details.waitUnknown() ? Double.NaN : submitted - details.blocked();
    }

    /** Not a number if nobody knows. */
    public double waited() {
        return Math.max(0, started - waitingSince());
    }

    public TimeToResult span() {
        return new TimeToResult(waitingSince(), ended, outcome);
    }

    /** Leaving aside what depends on its agents. */
    public TaskSpec specUnder(Policy policy) {
        BuildFacts facts = new BuildFacts(
                causes.stream().map(PolicyKeys.CAUSE::parse).collect(Collectors.toSet()),
                PolicyKeys.BRANCH.parse(details.branch()),
                details.parameters(),
                details.values(),
                details.revision());
        TaskRequest request =
                new TaskRequest(Options.parse(options), Options.NONE, Options.NONE, facts, inheritedPriority);
        return TaskSpec.of(policy, job, request.at(block, label), policy.topLevel());
    }

    /** Its build as people know it. A freestyle build is queued before it has a number. */
    String buildName() {
        return details.number() != null && build.equals(id) ? job + "#" + details.number() : build;
    }

    /**
     * What is known of only some runs.
     *
     * @param number of a build that is a single task
     * @param branch a kind of branch
     * @param parameters those that a rule could take a priority from
     * @param paused for how long it held its executor while it only waited
     * @param blocked for how long Jenkins or another plugin kept it from being submitted
     * @param waitUnknown if so, it counts as submitted when it started
     * @param neverStarted null unless it is so
     * @param throttleCategories those of the {@code throttle} steps around it; null if there are none
     * @param values a digest of each parameter by which a rule counted builds; null if none did
     * @param revision equal for a pull request's builds of one commit
     * @param used its mean CPUs and its peak memory; null unless it was measured
     * @param requests those of its pod; null if there are none
     */
    public record Details(
            @Nullable Integer number,
            @Nullable String branch,
            Map<String, Integer> parameters,
            double paused,
            double blocked,
            boolean waitUnknown,
            @Nullable Boolean neverStarted,
            @Nullable List<String> throttleCategories,
            @Nullable Map<String, String> values,
            @Nullable String revision,
            @Nullable Size used,
            @Nullable Size requests) {
        public static final Details NONE = new Details(null, null, Map.of(), 0, 0, false);

        public Details {
            parameters = Objects.requireNonNullElse(parameters, Map.of());
        }

        public Details(
                @Nullable Integer number,
                @Nullable String branch,
                Map<String, Integer> parameters,
                double paused,
                double blocked,
                boolean waitUnknown) {
            this(number, branch, parameters, paused, blocked, waitUnknown, null, null, null, null, null, null);
        }

        public Details sized(Size measured, Size requested) {
            return new Details(
                    number,
                    branch,
                    parameters,
                    paused,
                    blocked,
                    waitUnknown,
                    neverStarted,
                    throttleCategories,
                    values,
                    revision,
                    measured.isNone() ? null : measured,
                    requested.isNone() ? null : requested);
        }
    }
}
