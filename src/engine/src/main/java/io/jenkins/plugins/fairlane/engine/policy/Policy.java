package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A validated policy. {@link PolicyReader} makes one.
 *
 * @param values all keys of its top level; those that a pass reads often are components too
 * @param mode that of its top level
 * @param modes those that hold anywhere: its own, and its pools'
 * @param topLevel the settings for agents and tasks outside every pool, as a pool without a name or members
 */
public record Policy(
        Values values,
        Mode mode,
        Set<Mode> modes,
        int defaultPriority,
        boolean fairShare,
        BuildOrder buildOrder,
        double agingSeconds,
        BackfillMethod backfill,
        UpperBound upperBound,
        double halfLifeSeconds,
        boolean restFailingAgents,
        double preemptAfterSeconds,
        int maxPreemptions,
        Pool topLevel,
        DeclaredResources resources,
        List<Pool> pools,
        List<Booking> bookings,
        JobMatcher matcher) {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    static Policy of(
            Values values, DeclaredResources resources, List<Pool> pools, List<Booking> bookings, JobMatcher matcher) {
        Mode mode = values.get(PolicyKeys.MODE);
        Set<Mode> modes = EnumSet.of(mode);
        pools.forEach(pool -> modes.add(modeOf(mode, List.of(pool))));
        return new Policy(
                values,
                mode,
                modes,
                values.get(PolicyKeys.DEFAULT_PRIORITY),
                values.get(PolicyKeys.FAIR_SHARE),
                values.get(PolicyKeys.BUILD_ORDER),
                values.get(PolicyKeys.AGING_SECONDS),
                values.get(PolicyKeys.BACKFILL),
                values.get(PolicyKeys.UPPER_BOUND),
                values.get(PolicyKeys.HALF_LIFE_SECONDS),
                values.get(PolicyKeys.REST_FAILING_AGENTS),
                values.get(PolicyKeys.PREEMPT_AFTER_SECONDS),
                values.get(PolicyKeys.MAX_PREEMPTIONS),
                Pool.of(values.only(PolicyKeys.POOLS)),
                resources,
                pools,
                bookings,
                matcher);
    }

    public List<Team> teams() {
        return matcher.teams.declared();
    }

    public List<Rule> rules() {
        return matcher.rules;
    }

    /** The full names of the jobs in each view, which is no setting but what the farm says. */
    public Map<String, Set<String>> views() {
        return matcher.views;
    }

    /** Whether its top level is. That decides for what belongs to no agent, such as a whole build. */
    public boolean enforced() {
        return mode == Mode.ENFORCE;
    }

    /** Whether plans are carried out, if only in one pool. */
    public boolean enforcedAnywhere() {
        return modes.contains(Mode.ENFORCE);
    }

    public boolean enforcedEverywhere() {
        return enforced() && !mixed();
    }

    /** Whether some pool has another mode than the top level. */
    public boolean mixed() {
        return modes.size() > 1;
    }

    /** For a member of these pools: that of the first which names one. Mode off at the top level wins over all. */
    public Mode modeOf(List<Pool> memberOf) {
        return mixed() ? modeOf(mode, memberOf) : mode;
    }

    /** Whether Fairlane decides what that cloud is asked for. */
    public boolean enforcedOnCloud(String cloud) {
        return modeOf(poolsOf(Set.of(), cloud)) == Mode.ENFORCE;
    }

    /** The first team that names the job, else the implicit team of its top-level folder. */
    public Team teamOf(String job) {
        return matcher.teamOf(job);
    }

    /** Whether the team is an implicit one that bears the name of a folder. */
    public boolean isFolderTeam(String name) {
        return !Teams.OUTSIDE_FOLDERS.equals(name) && !matcher.teams.declares(name);
    }

    /** The name of the {@link Account} above the one with this name; null at the top. */
    public @Nullable String parentOf(String account) {
        return matcher.teams.parentOf(account);
    }

    /** The pools of an agent with these labels, which that cloud has brought, if any. In the policy's order. */
    public List<Pool> poolsOf(Set<String> agentLabels, @Nullable String cloud) {
        return pools.stream()
                .filter(pool -> pool.includes(agentLabels) || cloud != null && cloud.equals(pool.cloud()))
                .toList();
    }

    /** Whether any agent's tasks can be preempted. */
    public boolean preemptsAnywhere() {
        return maxPreemptions > 0 && anywhere(pool -> pool.preemption() != PreemptionPolicy.NEVER);
    }

    /** Whether a rule for a stage or a label makes some of the job's blocks preemptible, whatever holds for whole builds. */
    public boolean makesBlocksPreemptible(String job) {
        return matcher.match(job).rules().stream()
                .anyMatch(rule -> (rule.stage() != null || rule.label() != null)
                        && rule.options().values().get(Options.PREEMPTIBLE));
    }

    public boolean hasOwners() {
        return anywhere(pool -> pool.owner() != null);
    }

    /** Whether CPU samples are needed. */
    public boolean choosesByCpu() {
        return anywhere(pool -> pool.machineMethod() == MachineMethod.CPU);
    }

    /** The views that rules name. */
    public Set<String> viewNames() {
        return rules().stream().map(Rule::view).filter(Objects::nonNull).collect(Collectors.toCollection(TreeSet::new));
    }

    public Policy withViews(Map<String, Set<String>> otherViews) {
        return otherViews.equals(views())
                ? this
                : of(values, resources, pools, bookings, matcher.withViews(otherViews));
    }

    /** With these rules before its own. */
    public Policy withRules(List<Rule> first) {
        List<Rule> all = Stream.concat(first.stream(), rules().stream()).toList();
        return of(values, resources, pools, bookings, new JobMatcher(matcher.teams, all, views()));
    }

    public Policy withResources(DeclaredResources others) {
        return of(values, others, pools, bookings, matcher);
    }

    /** With that in every pool, and outside them. */
    public Policy withSizing(Sizing sizing) {
        UnaryOperator<Values> change = any -> any.with(PolicyKeys.SIZING, sizing);
        return of(
                change.apply(values),
                resources,
                pools.stream().map(pool -> Pool.of(change.apply(pool.values()))).toList(),
                bookings,
                matcher);
    }

    /** As it would be if it were enforced in every pool, with this backfill. */
    public Policy enforcedWith(BackfillMethod method, UpperBound bound, boolean resting) {
        Values changed = values.with(PolicyKeys.MODE, Mode.ENFORCE)
                .with(PolicyKeys.BACKFILL, method)
                .with(PolicyKeys.UPPER_BOUND, bound)
                .with(PolicyKeys.REST_FAILING_AGENTS, resting);
        List<Pool> following = pools.stream()
                .map(pool -> Pool.of(pool.values().with(PolicyKeys.MODE, null)))
                .toList();
        return of(changed, resources, following, bookings, matcher);
    }

    private static Mode modeOf(Mode topLevel, List<Pool> pools) {
        return topLevel == Mode.OFF
                ? Mode.OFF
                : pools.stream()
                        .map(Pool::namedMode)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(topLevel);
    }

    private boolean anywhere(Predicate<Pool> setting) {
        return setting.test(topLevel) || pools.stream().anyMatch(setting);
    }
}
