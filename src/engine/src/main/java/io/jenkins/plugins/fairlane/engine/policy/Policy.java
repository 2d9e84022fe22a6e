package io.jenkins.plugins.fairlane.engine.policy;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A validated policy. {@link PolicyReader} makes one.
 *
 * @param topLevel the settings for agents and tasks outside every pool, as a pool without a name or members
 * @param views the full names of the jobs in each view, which is no setting but what the farm says
 */
public record Policy(
        Mode mode,
        int defaultPriority,
        @Nullable Integer bestPriority,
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
        List<Team> teams,
        List<Rule> rules,
        List<Booking> bookings,
        Map<String, Set<String>> views) {
    public static final int UNLIMITED = Integer.MAX_VALUE;
    private static final String TEAM_OUTSIDE_FOLDERS = "(top level)";

    /** Whether plans are carried out. */
    public boolean enforced() {
        return mode == Mode.ENFORCE;
    }

    /** The first team that names the job, else the implicit team of its top-level folder. */
    public Team teamOf(String job) {
        for (Team team : teams) {
            if (team.jobs().matches(job)) {
                return team;
            }
        }
        int slash = job.indexOf('/');
        String name = slash < 0 ? TEAM_OUTSIDE_FOLDERS : job.substring(0, slash);
        while (declaresTeam(name)) {
            name = name.concat(" (folder)");
        }
        return new Team(name, JobPatterns.NONE, 1, bestPriority, UNLIMITED, true);
    }

    /** Whether the team is an implicit one that bears the name of a folder. */
    public boolean isFolderTeam(String name) {
        return !TEAM_OUTSIDE_FOLDERS.equals(name) && !declaresTeam(name);
    }

    /** The pools of an agent with these labels, in the policy's order. */
    public List<Pool> poolsOf(Set<String> agentLabels) {
        return poolsOf(agentLabels, null);
    }

    /** The same for an agent that a cloud has brought. */
    public List<Pool> poolsOf(Set<String> agentLabels, @Nullable String cloud) {
        return pools.stream()
                .filter(pool -> pool.includes(agentLabels) || cloud != null && cloud.equals(pool.cloud()))
                .toList();
    }

    /** Whether any agent's tasks can be preempted. */
    public boolean preemptsAnywhere() {
        return maxPreemptions > 0 && anywhere(pool -> pool.preemption() != PreemptionPolicy.NEVER);
    }

    public boolean hasOwners() {
        return anywhere(pool -> pool.owner() != null);
    }

    public boolean keepsIdleAnywhere() {
        return anywhere(pool -> pool.keepIdle() > 0);
    }

    /** Whether CPU samples are needed. */
    public boolean choosesByCpu() {
        return anywhere(pool -> pool.machineMethod() == MachineMethod.CPU);
    }

    /** Whether any choice of an agent depends on the choices before it. */
    public boolean rotatesAnywhere() {
        return anywhere(pool ->
                pool.machineMethod() != MachineMethod.CPU && pool.machineMethod() != MachineMethod.EXPECTED_WAIT);
    }

    Options optionsByRule(String job, BuildFacts build) {
        Options options = Options.NONE;
        for (Rule rule : rules) {
            if (rule.appliesTo(job, build, views)) {
                options = options.orElse(rule.optionsFor(build));
            }
        }
        return options;
    }

    /** That of the first matching rule that sets one. */
    @Nullable
    Integer bestPriorityByRule(String job, BuildFacts build) {
        for (Rule rule : rules) {
            Integer best = rule.bestPriority();
            if (best != null && rule.appliesTo(job, build, views)) {
                return best;
            }
        }
        return null;
    }

    public boolean declaresTeam(String name) {
        return teams.stream().anyMatch(team -> team.name().equals(name));
    }

    /** The views that rules name. */
    public Set<String> viewNames() {
        return rules.stream().map(Rule::view).filter(Objects::nonNull).collect(Collectors.toCollection(TreeSet::new));
    }

    public Policy withViews(Map<String, Set<String>> otherViews) {
        return with(mode, backfill, upperBound, restFailingAgents, resources, otherViews);
    }

    public Policy withResources(DeclaredResources others) {
        return with(mode, backfill, upperBound, restFailingAgents, others, views);
    }

    /** As it would be if it were enforced, with this backfill. */
    public Policy enforcedWith(BackfillMethod method, UpperBound bound, boolean resting) {
        return with(Mode.ENFORCE, method, bound, resting, resources, views);
    }

    private Policy with(
            Mode otherMode,
            BackfillMethod method,
            UpperBound bound,
            boolean resting,
            DeclaredResources declared,
            Map<String, Set<String>> otherViews) {
        return new Policy(
                otherMode,
                defaultPriority,
                bestPriority,
                buildOrder,
                agingSeconds,
                method,
                bound,
                halfLifeSeconds,
                resting,
                preemptAfterSeconds,
                maxPreemptions,
                topLevel,
                declared,
                pools,
                teams,
                rules,
                bookings,
                otherViews);
    }

    private boolean anywhere(Predicate<Pool> setting) {
        return setting.test(topLevel) || pools.stream().anyMatch(setting);
    }
}
