package io.jenkins.plugins.fairlane.engine.policy;

import static io.jenkins.plugins.fairlane.engine.policy.PolicyKeys.BOOKINGS;
import static io.jenkins.plugins.fairlane.engine.policy.PolicyKeys.POOLS;
import static io.jenkins.plugins.fairlane.engine.policy.PolicyKeys.RULES;
import static io.jenkins.plugins.fairlane.engine.policy.PolicyKeys.TEAMS;
import static io.jenkins.plugins.fairlane.engine.policy.PolicyKeys.TOP_LEVEL;

import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.input.Values;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a policy from parsed settings, or refuses them whole. */
public final class PolicyReader {
    private PolicyReader() {}

    public static Policy defaults() {
        return read(null);
    }

    /** @param settings a tree of maps, lists and scalars; null for the defaults */
    public static Policy read(@Nullable Object settings) {
        Values given = Fields.read(settings, TOP_LEVEL::read);
        Values top = given.only(TOP_LEVEL).orElse(TOP_LEVEL.defaults());
        // Strict order and FlexPrio are defined by arrival, and who chooses one expects that.
        BuildOrder unnamed =
                top.get(PolicyKeys.BACKFILL) == BackfillMethod.RESERVE ? BuildOrder.SHORTEST : BuildOrder.FAIR;
        Set<String> lockableLabels = new HashSet<>();
        DeclaredResources resources = DeclaredResources.of(
                named(PolicyKeys.RESOURCES, given, entry -> DeclaredResources.checked(entry, lockableLabels)));
        Values anyTeam =
                top.only(TEAMS).orElse(TEAMS.defaults()).with(PolicyKeys.FAIR_SHARE, top.get(PolicyKeys.FAIR_SHARE));
        Map<String, Values> teams = new LinkedHashMap<>();
        named(TEAMS, given, entry -> entry).forEach(entry -> teams.put(entry.get(PolicyKeys.TEAM_NAME), entry));
        TEAMS.entries(given, entry -> Teams.checked(entry, teams));
        // A pool that names no mode leaves its agents to the next pool that does.
        Values anyPool = top.only(POOLS).orElse(POOLS.defaults()).with(PolicyKeys.MODE, null);
        List<Pool> pools =
                named(POOLS, given, entry -> checked(Pool.of(entry.orElse(anyPool)), teams.keySet(), resources));
        List<Rule> rules = RULES.entries(given, entry -> {
            resources.requireKnown(entry.get(Options.RESOURCES));
            return Rule.of(entry);
        });
        return Policy.of(
                top.with(PolicyKeys.BUILD_ORDER, top.get(PolicyKeys.BUILD_ORDER, unnamed)),
                resources,
                pools,
                BOOKINGS.entries(given, entry -> new Booking(entry.get(PolicyKeys.LABELS), entry.get(Hours.KEY))),
                new JobMatcher(new Teams(teams, anyTeam), rules, Map.of()));
    }

    /**
     * The settings that hold in place of stored ones that cannot be used. The mode is off, since any policy would be a
     * guess. Pools keep their names and members as far as those can be read, because builds that ask for a pool by its
     * name would otherwise wait for ever.
     */
    public static Map<String, Object> inPlaceOf(Map<String, ?> unusable) {
        Map<String, Map<String, ?>> pools = new LinkedHashMap<>();
        for (Object entry : unusable.get(POOLS.plural()) instanceof List<?> entries ? entries : List.of()) {
            if (entry instanceof Map<?, ?> pool && pools.size() < Table.MOST_ENTRIES) {
                String name =
                        PolicyKeys.POOL_NAME.ifAcceptable(pool.get("name")).orElse(null);
                if (name != null
                        && PolicyKeys.LABELS.ifAcceptable(pool.get("labels")).isPresent()) {
                    pools.putIfAbsent(name, Map.of("name", name, "labels", pool.get("labels")));
                }
            }
        }
        return Map.of(PolicyKeys.MODE.name(), Keys.word(Mode.OFF), POOLS.plural(), List.copyOf(pools.values()));
    }

    /** Entries whose first key is a name, which no other may have. */
    private static <T> List<T> named(Table table, Values holder, Function<Values, T> reader) {
        Key<?> name = table.keys().get(0);
        Set<Object> seen = new HashSet<>();
        return table.entries(holder, entry -> {
            if (!seen.add(entry.get(name))) {
                throw new InvalidInputException(name, "another " + table.kind() + " has the same name");
            }
            return reader.apply(entry);
        });
    }

    private static Pool checked(Pool pool, Set<String> teams, DeclaredResources resources) {
        if (pool.cloud() == null && pool.labels().isEmpty()) {
            throw PolicyKeys.LABELS.missing();
        }
        if (pool.cloud() == null && pool.totalLoad() != Policy.UNLIMITED) {
            throw PolicyKeys.TOTAL_LOAD.refusal(" needs a cloud; the limit for each agent is ", PolicyKeys.MAX_LOAD);
        }
        String owner = pool.owner();
        if (owner == null && pool.keepIdle() > 0) {
            throw PolicyKeys.KEEP_IDLE.refusal(" needs an owner, for whom the executors are kept");
        }
        if (owner == null && pool.hours() != null) {
            throw Hours.KEY.refusal(" needs an owner; to close agents at certain times, add a booking");
        }
        Set<String> borrowers = pool.lendTo();
        if (owner == null && borrowers != null) {
            throw PolicyKeys.LEND_TO.refusal(" needs an owner, who lends the pool");
        }
        if (owner != null) {
            Teams.requireAmong(teams, PolicyKeys.OWNER, owner);
        }
        if (borrowers != null) {
            borrowers.forEach(team -> Teams.requireAmong(teams, PolicyKeys.LEND_TO, team));
        }
        resources.requireKnown(pool.resources());
        return pool;
    }
}
