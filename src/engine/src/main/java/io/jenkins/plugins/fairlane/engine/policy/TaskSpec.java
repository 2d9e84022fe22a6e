package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A task's request under the policy: every option settled, and bounded by its team's limits.
 *
 * @param account where it takes its turn
 * @param requestedPriority the priority before its team's and its rule's bounds
 * @param grantedPriority as much of its priority as the administrator gave or allowed; the job gave itself the rest
 * @param size as far as it is stated
 * @param branch null for an ordinary branch, and for a job that is none
 * @param placement null unless one is named
 * @param maxAgents {@link Policy#UNLIMITED} if there is no limit, as is maxBuilds
 * @param preferSeconds 0 if it prefers no agent
 * @param maxWaitSeconds infinity if there is no limit
 * @param perValue what its build counts against, beside its job's maxBuilds
 * @param overruled a sentence for each option that a binding rule has replaced
 */
public record TaskSpec(
        Team team,
        Account account,
        int priority,
        PrioritySource prioritySource,
        int requestedPriority,
        int grantedPriority,
        int load,
        Size size,
        @Nullable BranchKind branch,
        @Nullable Double estimate,
        boolean exclusive,
        boolean requestedExclusive,
        @Nullable Placement placement,
        boolean preemptible,
        int minAgents,
        int maxAgents,
        int maxBuilds,
        Amounts resources,
        @Nullable String prefer,
        double preferSeconds,
        double maxWaitSeconds,
        PerValue.@Nullable Quota perValue,
        Superseded superseded,
        List<String> overruled) {

    /** @param home the pool that the task's label belongs to */
    public static TaskSpec of(Policy policy, String job, TaskRequest request, Pool home) {
        JobMatcher.Match match = policy.matcher().match(job);
        List<Rule> rules = match.rulesFor(request, request.build());
        Options asked = request.nearest();
        Options binding = optionsOf(rules, true, request.build());
        Options options = binding.over(asked).orElse(optionsOf(rules, false, request.build()));
        PerValue perValue = Rule.first(rules, Rule::perValue);
        Values values = options.values();
        // Jenkins merges equal requests, and none of them is to lose its priority by that.
        Claim best = request.build().forEachCause().stream()
                .map(cause -> Claim.of(policy, match, request, cause))
                .min(Comparator.comparingInt(Claim::priority).thenComparingInt(Claim::granted))
                .orElseThrow();
        return new TaskSpec(
                match.team(),
                match.account(),
                best.priority(),
                best.source(),
                best.requested(),
                best.granted(),
                values.get(Options.LOAD, home.defaultLoad()),
                Size.of(values),
                request.build().branch(),
                values.find(Options.ESTIMATE),
                values.get(Options.EXCLUSIVE) && match.team().allowExclusive(),
                values.get(Options.EXCLUSIVE),
                first(values.find(Options.PLACEMENT), home.placement()),
                values.get(Options.PREEMPTIBLE),
                values.get(Options.MIN_AGENTS),
                values.get(Options.MAX_AGENTS),
                values.get(Options.MAX_BUILDS),
                options.resources().only(name -> true),
                values.find(Options.PREFER),
                values.find(Options.PREFER) == null ? 0 : values.get(Options.PREFER_SECONDS),
                values.get(Options.MAX_WAIT_SECONDS, Double.POSITIVE_INFINITY),
                perValue == null ? null : perValue.quotaOf(job, request.build()),
                Objects.requireNonNullElse(Rule.first(rules, Rule::superseded), Superseded.DELAY),
                binding == Options.NONE
                        ? List.of()
                        : overruled(asked, options.values().with(Options.PRIORITY, best.own())));
    }

    /** Whether its minAgents is more than the one that every build has by default. */
    public boolean wantsSeveralAgents() {
        return minAgents > 1;
    }

    /** Whether its build, its job or its team has a cap. */
    public boolean capped() {
        return maxAgents != Policy.UNLIMITED || limitsBuilds() || team.capped();
    }

    /** Whether it has a maxBuilds of either kind. */
    public boolean limitsBuilds() {
        return maxBuilds != Policy.UNLIMITED || perValue != null;
    }

    /** Whether it is a rule's bestPriority that lowers its priority most, and not its team's. */
    public boolean loweredByRule() {
        return priority > noBetterThan(team.bestPriority(), requestedPriority);
    }

    /** One sentence for each request that was lowered, for the build's log. */
    public List<String> loweredRequests() {
        List<String> sentences = new ArrayList<>(overruled);
        if (priority != requestedPriority && prioritySource != PrioritySource.DEFAULT) {
            sentences.add("priority " + Priorities.describe(requestedPriority) + " is lowered to "
                    + Priorities.describe(priority)
                    + (loweredByRule()
                            ? ", the best that a rule allows this build"
                            : ", the best that team " + team.name() + " may claim"));
        }
        if (!exclusive && requestedExclusive) {
            sentences.add("exclusive is ignored, because team " + team.name() + " may not claim a whole agent");
        }
        return sentences;
    }

    private static Options optionsOf(List<Rule> rules, boolean binding, BuildFacts build) {
        Options options = Options.NONE;
        for (Rule rule : rules) {
            options = rule.binding() == binding ? options.orElse(rule.optionsFor(build)) : options;
        }
        return options;
    }

    private static List<String> overruled(Options asked, Values settled) {
        Amounts resources =
                settled.get(Options.RESOURCES).only(asked.resources().names()::contains);
        Map<String, Object> got =
                new Options(settled.with(Options.RESOURCES, resources.orElse(asked.resources()))).toMap();
        return asked.toMap().entrySet().stream()
                .filter(option -> !option.getValue().equals(got.get(option.getKey())))
                .map(option -> option.getKey() + " " + Keys.spell(option.getValue()) + " is replaced by "
                        + Keys.spell(got.get(option.getKey())) + ", which a binding rule sets")
                .toList();
    }

    private static int noBetterThan(@Nullable Integer best, int priority) {
        return best == null ? priority : Math.max(best, priority);
    }

    /** A build that is waited for keeps a priority of its own only if that is better, so it never slows its parent. */
    private static PrioritySource sourceOf(TaskRequest request, @Nullable Integer own, boolean bound) {
        Integer inherited = request.inheritedPriority();
        if (inherited != null && (own == null || inherited < own)) {
            return PrioritySource.UPSTREAM;
        }
        if (bound) {
            return PrioritySource.RULE;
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

    private static <T> @Nullable T first(@Nullable T nearer, @Nullable T further) {
        return nearer == null ? further : nearer;
    }

    /**
     * The priority that a build has by one of its causes.
     *
     * @param own the one that its author or a rule gives it
     */
    private record Claim(
            int priority, PrioritySource source, @Nullable Integer own, int requested, int granted) {
        static Claim of(Policy policy, JobMatcher.Match match, TaskRequest request, BuildFacts cause) {
            List<Rule> rules = match.rulesFor(request, cause);
            Integer byRule = Rule.first(rules, rule -> rule.optionsFor(cause).priority());
            boolean bound = optionsOf(rules, true, cause).priority() != null;
            Integer own = bound ? byRule : first(request.nearest().priority(), byRule);
            PrioritySource source = sourceOf(request, own, bound);
            int requested = Objects.requireNonNullElse(
                    source == PrioritySource.UPSTREAM ? request.inheritedPriority() : own, policy.defaultPriority());
            Integer bestByRule = Rule.first(rules, Rule::bestPriority);
            Integer bestOfTeam = match.team().bestPriority();
            int priority = noBetterThan(bestByRule, noBetterThan(bestOfTeam, requested));
            int granted = bestByRule != null || bestOfTeam != null
                    ? priority
                    : Math.min(
                            Objects.requireNonNullElse(byRule, policy.defaultPriority()),
                            Objects.requireNonNullElse(request.inheritedGrant(), Priorities.WORST));
            return new Claim(priority, source, own, requested, noBetterThan(granted, priority));
        }
    }
}
