package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a policy from parsed settings, or refuses them whole. */
public final class PolicyReader {
    static final int MOST_ENTRIES = 2_000;

    private PolicyReader() {}

    public static Policy defaults() {
        return read(null);
    }

    /** @param settings a tree of maps, lists and scalars; null for the defaults */
    public static Policy read(@Nullable Object settings) {
        Policy policy = Fields.read(settings, PolicyReader::policy);
        requireDistinct("pool", policy.pools().stream().map(Pool::name).toList());
        requireDistinct("team", policy.teams().stream().map(Team::name).toList());
        policy.pools().forEach(pool -> requireKnownOwner(pool, policy));
        policy.pools().forEach(PolicyReader::requireCloudForTotalLoad);
        policy.pools().forEach(PolicyReader::requireOwnerForKeepIdleAndHours);
        policy.pools().forEach(pool -> requireKnown(pool.resources(), policy, "pool " + Key.quote(pool.name())));
        policy.rules()
                .forEach(rule -> requireKnown(
                        rule.options().resources(),
                        policy,
                        "rule " + Key.quote(rule.jobs().toString())));
        return policy;
    }

    /** The keys that settings set, as text in the usual spelling. Only {@link #read} checks them as a whole. */
    public static Map<String, Object> texts(@Nullable Object settings) {
        return Fields.tidy(settings, PolicyReader::policy, Keys::spell);
    }

    /** The keys are stored, and listed in messages, in the order in which they are read here. */
    private static Policy policy(Fields fields) {
        Mode mode = fields.get(PolicyKeys.MODE, Mode.ENFORCE);
        int defaultPriority = fields.get(PolicyKeys.DEFAULT_PRIORITY, 3);
        Integer bestPriority = fields.optional(PolicyKeys.BEST_PRIORITY);
        BuildOrder named = fields.optional(PolicyKeys.BUILD_ORDER);
        double agingSeconds = fields.get(PolicyKeys.AGING_SECONDS, 0.0);
        BackfillMethod backfill = fields.get(PolicyKeys.BACKFILL, BackfillMethod.RESERVE);
        // Strict order and FlexPrio are defined by arrival, and who chooses one expects that.
        BuildOrder buildOrder = Objects.requireNonNullElse(
                named, backfill == BackfillMethod.RESERVE ? BuildOrder.SHORTEST : BuildOrder.FAIR);
        UpperBound upperBound = fields.get(PolicyKeys.UPPER_BOUND, UpperBound.count(20));
        MachineMethod machineMethod = fields.get(PolicyKeys.MACHINE_METHOD, MachineMethod.EXPECTED_WAIT);
        double halfLifeSeconds = fields.get(PolicyKeys.HALF_LIFE_SECONDS, 600.0);
        boolean restFailingAgents = fields.get(PolicyKeys.REST_FAILING_AGENTS, false);
        Pool topLevel = new Pool(
                "",
                Set.of(),
                null,
                Policy.UNLIMITED,
                Policy.UNLIMITED,
                1,
                Amounts.NONE,
                null,
                0,
                null,
                machineMethod,
                fields.optional(Options.PLACEMENT),
                fields.get(PolicyKeys.ALLOCATION, Allocation.SHARED),
                fields.get(PolicyKeys.PREEMPTION, PreemptionPolicy.NEVER));
        return new Policy(
                mode,
                defaultPriority,
                bestPriority,
                buildOrder,
                agingSeconds,
                backfill,
                upperBound,
                halfLifeSeconds,
                restFailingAgents,
                fields.get(PolicyKeys.PREEMPT_AFTER_SECONDS, 60.0),
                fields.get(PolicyKeys.MAX_PREEMPTIONS, 1),
                topLevel,
                resources(fields),
                few("pools", fields.entries("pools", "pool", "name", entry -> pool(entry, topLevel))),
                few("teams", fields.entries("teams", "team", "name", entry -> team(entry, bestPriority))),
                few("rules", fields.entries("rules", "rule", "jobs", PolicyReader::rule)),
                few("bookings", fields.entries("bookings", "booking", "labels", PolicyReader::booking)),
                Map.of());
    }

    private static DeclaredResources resources(Fields fields) {
        List<DeclaredResources.Entry> entries =
                few("resources", fields.entries("resources", "resource", "name", DeclaredResources.Entry::read));
        requireDistinct(
                "resource", entries.stream().map(DeclaredResources.Entry::name).toList());
        return DeclaredResources.of(entries);
    }

    private static Booking booking(Fields fields) {
        return new Booking(
                fields.acceptingList(PolicyKeys.LABELS, ", ").required(PolicyKeys.LABELS, Set.of()),
                fields.acceptingList(Hours.KEY, "\n").required(Hours.KEY, new Hours("", null, List.of())));
    }

    private static Pool pool(Fields fields, Pool topLevel) {
        String name = fields.required(PolicyKeys.POOL_NAME, "");
        fields.acceptingList(PolicyKeys.LABELS, ", ");
        String cloud = fields.optional(PolicyKeys.CLOUD);
        return new Pool(
                name,
                cloud == null ? fields.required(PolicyKeys.LABELS, Set.of()) : fields.get(PolicyKeys.LABELS, Set.of()),
                cloud,
                fields.get(PolicyKeys.MAX_LOAD, topLevel.maxLoad()),
                fields.get(PolicyKeys.TOTAL_LOAD, topLevel.totalLoad()),
                fields.get(PolicyKeys.DEFAULT_LOAD, topLevel.defaultLoad()),
                Amounts.read(fields),
                fields.optional(PolicyKeys.OWNER),
                fields.get(PolicyKeys.KEEP_IDLE, 0),
                fields.acceptingList(Hours.KEY, "\n").optional(Hours.KEY),
                fields.get(PolicyKeys.MACHINE_METHOD, topLevel.machineMethod()),
                Options.first(fields.optional(Options.PLACEMENT), topLevel.placement()),
                fields.get(PolicyKeys.ALLOCATION, topLevel.allocation()),
                fields.get(PolicyKeys.PREEMPTION, topLevel.preemption()));
    }

    private static Team team(Fields fields, @Nullable Integer bestPriority) {
        return new Team(
                fields.required(PolicyKeys.TEAM_NAME, ""),
                jobs(fields),
                fields.get(PolicyKeys.WEIGHT, 1.0),
                Options.first(fields.optional(PolicyKeys.BEST_PRIORITY), bestPriority),
                fields.get(PolicyKeys.MAX_EXECUTORS, Policy.UNLIMITED),
                fields.get(PolicyKeys.ALLOW_EXCLUSIVE, true));
    }

    private static Rule rule(Fields fields) {
        JobPatterns jobs = fields.acceptingList(PolicyKeys.JOBS, ",").optional(PolicyKeys.JOBS);
        String view = fields.optional(PolicyKeys.VIEW);
        BranchKind branch = fields.optional(PolicyKeys.BRANCH);
        if (jobs == null && view == null && branch == null) {
            fields.lacks(PolicyKeys.JOBS);
        }
        return new Rule(
                Objects.requireNonNullElse(jobs, JobPatterns.ALL),
                view,
                branch,
                fields.optional(PolicyKeys.CAUSE),
                fields.optional(PolicyKeys.PRIORITY_PARAMETER),
                fields.optional(PolicyKeys.BEST_PRIORITY),
                Options.read(fields));
    }

    private static JobPatterns jobs(Fields fields) {
        return fields.acceptingList(PolicyKeys.JOBS, ",").required(PolicyKeys.JOBS, JobPatterns.NONE);
    }

    private static <T> List<T> few(String name, List<T> entries) {
        if (entries.size() > MOST_ENTRIES) {
            throw new InvalidInputException(name + " has " + entries.size() + " entries; the limit is " + MOST_ENTRIES);
        }
        return entries;
    }

    private static void requireDistinct(String kind, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new InvalidInputException(
                        kind + " " + Key.quote(name) + ": another " + kind + " has the same name");
            }
        }
    }

    private static void requireCloudForTotalLoad(Pool pool) {
        if (pool.cloud() == null && pool.totalLoad() != Policy.UNLIMITED) {
            throw new InvalidInputException("pool " + Key.quote(pool.name())
                    + ": totalLoad needs a cloud; the limit for each agent is maxLoad");
        }
    }

    private static void requireOwnerForKeepIdleAndHours(Pool pool) {
        if (pool.owner() == null && (pool.keepIdle() > 0 || pool.hours() != null)) {
            throw new InvalidInputException("pool " + Key.quote(pool.name())
                    + (pool.keepIdle() > 0
                            ? ": keepIdle needs an owner, for whom the executors are kept"
                            : ": hours needs an owner; to close agents at certain times, add a booking"));
        }
    }

    private static void requireKnown(Amounts amounts, Policy policy, String entry) {
        try {
            policy.resources().requireKnown(amounts);
        } catch (InvalidInputException fault) {
            throw fault.in(entry);
        }
    }

    private static void requireKnownOwner(Pool pool, Policy policy) {
        String owner = pool.owner();
        if (owner != null && !policy.declaresTeam(owner)) {
            String teams = policy.teams().stream().map(Team::name).collect(Collectors.joining(", "));
            throw new InvalidInputException("pool " + Key.quote(pool.name()) + ": owner must be one of the teams ("
                    + (teams.isEmpty() ? "none is defined" : teams) + "), not " + Key.quote(owner));
        }
    }
}
