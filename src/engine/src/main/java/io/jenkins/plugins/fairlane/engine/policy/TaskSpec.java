package io.jenkins.plugins.fairlane.engine.policy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A task's request under the policy: every option settled, and bounded by its team's limits.
 *
 * @param requestedPriority the priority before its team's and its rule's bounds
 * @param grantedPriority as much of its priority as the administrator gave or allowed; the job gave itself the rest
 * @param placement null unless one is named
 * @param exclusiveDenied whether it asked for a whole agent and its team may not
 * @param maxAgents {@link Policy#UNLIMITED} if there is no limit, as is maxBuilds
 * @param preferSeconds 0 if it prefers no agent
 * @param maxWaitSeconds infinity if there is no limit
 */
public record TaskSpec(
        Team team,
        int priority,
        PrioritySource prioritySource,
        int requestedPriority,
        int grantedPriority,
        int load,
        @Nullable Double estimate,
        boolean exclusive,
        boolean exclusiveDenied,
        @Nullable Placement placement,
        boolean preemptible,
        int minAgents,
        int maxAgents,
        int maxBuilds,
        Amounts resources,
        @Nullable String prefer,
        double preferSeconds,
        double maxWaitSeconds) {

    /** @param home the pool that the task's label belongs to */
    public static TaskSpec of(Policy policy, String job, TaskRequest request, Pool home) {
        // Jenkins merges equal requests, and none of them is to lose its priority by that.
        return request.build().forEachCause().stream()
                .map(cause -> of(policy, job, request, cause, home))
                .min(Comparator.comparingInt(TaskSpec::priority).thenComparingInt(TaskSpec::grantedPriority))
                .orElseThrow();
    }

    /** @param ranking the facts by which rules give and bound its priority */
    private static TaskSpec of(Policy policy, String job, TaskRequest request, BuildFacts ranking, Pool home) {
        Team team = policy.teamOf(job);
        Options byRule = policy.optionsByRule(job, request.build());
        Options options = request.nearest().orElse(byRule);
        Integer priorityByRule = (ranking == request.build() ? byRule : policy.optionsByRule(job, ranking)).priority();
        Integer own = Options.first(request.nearest().priority(), priorityByRule);
        PrioritySource source = sourceOf(request, own);
        int requested = Objects.requireNonNullElse(
                source == PrioritySource.UPSTREAM ? request.inheritedPriority() : own, policy.defaultPriority());
        Integer bestByRule = policy.bestPriorityByRule(job, ranking);
        int priority = noBetterThan(bestByRule, noBetterThan(team.bestPriority(), requested));
        int granted = bestByRule != null || team.bestPriority() != null
                ? priority
                : Math.min(
                        Objects.requireNonNullElse(priorityByRule, policy.defaultPriority()),
                        Objects.requireNonNullElse(request.inheritedGrant(), Priorities.WORST));
        boolean wantsWholeAgent = Boolean.TRUE.equals(options.exclusive());
        return new TaskSpec(
                team,
                priority,
                source,
                requested,
                noBetterThan(granted, priority),
                Objects.requireNonNullElse(options.load(), home.defaultLoad()),
                options.estimate(),
                wantsWholeAgent && team.allowExclusive(),
                wantsWholeAgent && !team.allowExclusive(),
                Options.first(options.placement(), home.placement()),
                Boolean.TRUE.equals(options.preemptible()),
                Objects.requireNonNullElse(options.minAgents(), 1),
                Objects.requireNonNullElse(options.maxAgents(), Policy.UNLIMITED),
                Objects.requireNonNullElse(options.maxBuilds(), Policy.UNLIMITED),
                options.resources().only(name -> true),
                options.prefer(),
                options.prefer() == null ? 0 : Objects.requireNonNullElse(options.preferSeconds(), 0.0),
                Objects.requireNonNullElse(options.maxWaitSeconds(), Double.POSITIVE_INFINITY));
    }

    /** Whether its build, its job or its team has a cap. */
    public boolean capped() {
        return maxAgents != Policy.UNLIMITED
                || maxBuilds != Policy.UNLIMITED
                || team.maxExecutors() != Policy.UNLIMITED;
    }

    /** Whether it is a rule's bestPriority that lowers its priority most, and not its team's. */
    public boolean loweredByRule() {
        return priority > noBetterThan(team.bestPriority(), requestedPriority);
    }

    /** One sentence for each request that was lowered, for the build's log. */
    public List<String> loweredRequests() {
        List<String> sentences = new ArrayList<>();
        if (priority != requestedPriority && prioritySource != PrioritySource.DEFAULT) {
            sentences.add("priority " + Priorities.describe(requestedPriority) + " is lowered to "
                    + Priorities.describe(priority)
                    + (loweredByRule()
                            ? ", the best that a rule allows this build"
                            : ", the best that team " + team.name() + " may claim"));
        }
        if (exclusiveDenied) {
            sentences.add("exclusive is ignored, because team " + team.name() + " may not claim a whole agent");
        }
        return sentences;
    }

    private static int noBetterThan(@Nullable Integer best, int priority) {
        return best == null ? priority : Math.max(best, priority);
    }

    /** A build that is waited for keeps a priority of its own only if that is better, so it never slows its parent. */
    private static PrioritySource sourceOf(TaskRequest request, @Nullable Integer own) {
        Integer inherited = request.inheritedPriority();
        if (inherited != null && (own == null || inherited < own)) {
            return PrioritySource.UPSTREAM;
        }
        if (request.step().priority() != null) {
            return PrioritySource.STEP;
        }
        if (request.annotation().priority() != null) {
            return PrioritySource.ANNOTATION;
        }
        if (request.job().priority() != null) {
            return PrioritySource.JOB;
        }
        return own == null ? PrioritySource.DEFAULT : PrioritySource.RULE;
    }

    /** Whether its minAgents is more than the one that every build has by default. */
    public boolean wantsSeveralAgents() {
        return minAgents > 1;
    }
}
