package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One period's totals, sorted into the teams and pools of one policy, as far as one audience may see them. */
public final class Usage {
    private static final String NO_POOL = "(no pool)";
    private static final String UNKNOWN_POOL = "(unknown)";
    private static final Set<Grouping> KEPT_WITHOUT_JOBS = Set.of(Grouping.FARM, Grouping.LABEL, Grouping.RESOURCE);

    final LocalDate from;
    final LocalDate to;
    final boolean priced;

    private final Policy policy;
    private final Audience audience;
    private final Map<Grouping, Map<Group, Sum>> sums = new EnumMap<>(Grouping.class);
    private final Map<JobName, Owner> owners = new HashMap<>();
    private final Map<Site, Price> prices = new HashMap<>();
    private final List<Gap> gaps = new ArrayList<>();

    /** For each declared team, the parents in whose sums it counts. A parent counts in its own. */
    private final Map<String, List<String>> parents = new HashMap<>();

    /** The causes that concern the whole farm, those that concern anything, and those of single groups. */
    private final Set<Gap.Cause> general = EnumSet.noneOf(Gap.Cause.class);

    private final Set<Gap.Cause> anywhere = EnumSet.noneOf(Gap.Cause.class);
    private final Map<Membership, Gap.Cause> ofGroups = new HashMap<>();

    private boolean hasUnknownAgents;

    /** @param totals whose rows have their jobs' present names, as the gaps do. Their keys need not be distinct. */
    public Usage(LocalDate from, LocalDate to, DayTotals totals, List<Gap> gaps, Policy policy, Audience audience) {
        this.from = from;
        this.to = to;
        this.policy = policy;
        this.audience = audience;
        priced = policy.pools().stream()
                .anyMatch(pool -> pool.priceOfAgentHour(1, false).isPresent());
        Stream.of(Grouping.values()).forEach(grouping -> sums.put(grouping, new HashMap<>()));
        Set<String> withChildren = policy.teams().stream()
                .map(Team::parent)
                .filter(Objects::nonNull)
                .map(Team::name)
                .collect(Collectors.toSet());
        for (Team team : policy.teams()) {
            parents.put(
                    team.name(),
                    team.path().stream()
                            .map(Team::name)
                            .filter(withChildren::contains)
                            .toList());
        }
        totals.rows().forEach(this::add);
        if (audience.seesTheFarm()) {
            totals.withoutJobs()
                    .forEach((grouping, byName) -> byName.forEach((name, own) -> (grouping == Grouping.TEAM
                                    ? groupsOf(name)
                                    : Stream.of(new Membership(grouping, name)))
                            .forEach(group -> sum(group).add(own, Price.NONE))));
        }
        gaps.forEach(gap -> gap.within(from, to).ifPresent(this::add));
    }

    /** By name. A team's use of a pool is under both names, with a slash between them. */
    public Map<String, Totals> by(Grouping grouping) {
        Map<String, Totals> byName = new TreeMap<>();
        sums.get(grouping)
                .forEach((group, sum) -> byName.put(
                        group.name() + (group.pool().isEmpty() ? "" : "/" + group.pool()), Totals.sum(sum.parts)));
        return byName;
    }

    /** They name only the jobs that the audience may know of. */
    public List<Gap> gaps() {
        return Collections.unmodifiableList(gaps);
    }

    Map<Group, Sum> sums(Grouping grouping) {
        return sums.get(grouping);
    }

    /** Of these groups together. */
    Figures figures(Grouping by, List<Group> groups) {
        Sum all = new Sum();
        groups.stream().map(sums.get(by)::get).filter(Objects::nonNull).forEach(all::add);
        Totals totals = Totals.sum(all.parts);
        Map<Gap.Cause, Figures.Part> causes = new EnumMap<>(Gap.Cause.class);
        groups.forEach(group -> causesOf(by, group).forEach(cause -> causes.put(cause, Figures.Part.ALL)));
        if (audience.seesTheFarm() && KEPT_WITHOUT_JOBS.contains(by)) {
            causes.computeIfPresent(Gap.Cause.TEAMS_ONLY, (cause, part) -> priced ? Figures.Part.COST : null);
        }
        if (!by.hasBuilds() && hasUnknownAgents) {
            causes.put(Gap.Cause.UNKNOWN_AGENTS, Figures.Part.ALL);
        } else if (priced && all.hasUnknownAgents) {
            causes.put(Gap.Cause.UNKNOWN_AGENTS, Figures.Part.COST);
        }
        if (totals.unknownWaits() > 0) {
            causes.put(Gap.Cause.UNKNOWN_WAITS, Figures.Part.TIMES);
        }
        return new Figures(by, totals, all.cost, causes);
    }

    /** Of these labels together. */
    WeekHours hours(List<Group> labels) {
        return WeekHours.sum(labels.stream()
                .map(sums.get(Grouping.LABEL)::get)
                .filter(Objects::nonNull)
                .flatMap(sum -> sum.hours.stream())
                .toList());
    }

    /** Nothing tells on which labels or pools a job's missing builds ran. */
    Set<Gap.Cause> causesOf(Grouping by, Group group) {
        if (!by.followsJobs()) {
            return anywhere;
        }
        Set<Gap.Cause> causes = EnumSet.noneOf(Gap.Cause.class);
        causes.addAll(general);
        Optional.ofNullable(ofGroups.get(new Membership(by == Grouping.TEAM_POOL ? Grouping.TEAM : by, group.name())))
                .ifPresent(causes::add);
        return causes;
    }

    private void add(Gap gap) {
        JobName job = gap.job();
        Owner owner = job == null ? null : ownerOf(job);
        if (owner == null) {
            general.add(gap.cause());
            gaps.add(gap);
        } else if (owner.counts()) {
            String name = owner.name();
            groupsOf(owner).forEach(group -> ofGroups.put(group, gap.cause()));
            gaps.add(new Gap(gap.cause(), gap.from(), gap.to(), name == null ? null : JobName.of(name)));
        } else {
            return;
        }
        anywhere.add(gap.cause());
    }

    private void add(Row row) {
        Row.Key key = row.key();
        Owner owner = ownerOf(key.job());
        if (!owner.counts()) {
            return;
        }
        Totals totals = row.totals();
        Price price = priceOf(row);
        owner.addTo(totals, price, this);
        for (String label : key.labels()) {
            Sum sum = sum(Grouping.LABEL, label, "");
            sum.add(totals, price);
            sum.hours.add(row.hours());
        }
        for (String resource : key.resources()) {
            sum(Grouping.RESOURCE, resource, "").add(totals, price);
        }
        if (price != Price.NONE) {
            hasUnknownAgents |= price == Price.UNKNOWN;
            sum(Grouping.POOL, price.pool(), "").add(totals, price);
            sum(Grouping.TEAM_POOL, owner.team(), price.pool()).add(totals, price);
        }
    }

    private Price priceOf(Row row) {
        Site site = row.key().site();
        if (policy.pools().isEmpty()) {
            return Price.NONE;
        }
        if (site == null) {
            return row.totals().executorSeconds() > 0 ? Price.UNKNOWN : Price.NONE;
        }
        return prices.computeIfAbsent(
                site,
                first -> site.poolUnder(policy)
                        .map(pool -> new Price(pool.name(), site.priceOfExecutorHour(pool)))
                        .orElseGet(() -> new Price(NO_POOL, Double.NaN)));
    }

    private Owner ownerOf(JobName job) {
        return owners.computeIfAbsent(job, first -> {
            String name = audience.nameOf(job).orElse(null);
            boolean counts = name != null || audience.seesTheFarm();
            TeamFolder in = counts ? job.folderUnder(policy) : new TeamFolder("", null);
            return new Owner(counts, in.team(), name == null ? null : in.folder(), name, new ArrayList<>());
        });
    }

    private List<Sum> sumsOf(Owner owner) {
        Stream<Membership> farm =
                Stream.ofNullable(audience.seesTheFarm() ? new Membership(Grouping.FARM, DayTotals.ALL) : null);
        return Stream.concat(farm, groupsOf(owner)).map(this::sum).toList();
    }

    private Stream<Membership> groupsOf(Owner owner) {
        return Stream.concat(
                groupsOf(owner.team()),
                Stream.concat(
                        Stream.ofNullable(owner.folder()).map(folder -> new Membership(Grouping.FOLDER, folder)),
                        Stream.ofNullable(owner.name()).map(job -> new Membership(Grouping.JOB, job))));
    }

    private Stream<Membership> groupsOf(String team) {
        return Stream.concat(
                Stream.of(new Membership(Grouping.TEAM, team)),
                parents.getOrDefault(team, List.of()).stream().map(parent -> new Membership(Grouping.PARENT, parent)));
    }

    private Sum sum(Membership group) {
        return sum(group.by(), group.name(), "");
    }

    private Sum sum(Grouping grouping, String name, String pool) {
        return sums.get(grouping).computeIfAbsent(new Group(name, pool), first -> new Sum());
    }

    /** @param pool empty but for a team's use of one */
    record Group(String name, String pool) {}

    private record Membership(Grouping by, String name) {}

    /**
     * What follows from a job's name, which is worked out once for each.
     *
     * @param folder null if it has none, or the audience may not know of the job
     * @param name null if the audience may not know it
     * @param sums those that all its rows go into, from its first on
     */
    private record Owner(
            boolean counts,
            String team,
            @Nullable String folder,
            @Nullable String name,
            List<Sum> sums) {
        void addTo(Totals totals, Price price, Usage usage) {
            if (sums.isEmpty()) {
                sums.addAll(usage.sumsOf(this));
            }
            for (Sum sum : sums) {
                sum.add(totals, price);
            }
        }
    }

    /** @param perHour of an executor; not a number if there is no price */
    private record Price(String pool, double perHour) {
        static final Price NONE = new Price("", Double.NaN);
        static final Price UNKNOWN = new Price(UNKNOWN_POOL, Double.NaN);
    }

    /** The parts are added up only for the groups that are shown. */
    static final class Sum {
        private final List<Totals> parts = new ArrayList<>();
        private final List<WeekHours> hours = new ArrayList<>();
        private double cost = Double.NaN;
        private boolean hasUnknownAgents;

        double executorSeconds;
        double waitSeconds;

        private void add(Totals totals, Price price) {
            parts.add(totals);
            executorSeconds += totals.executorSeconds();
            waitSeconds += totals.waits().sum();
            hasUnknownAgents |= price == Price.UNKNOWN;
            addCost(price.perHour() * totals.executorSeconds() / 3600);
        }

        private void add(Sum other) {
            parts.addAll(other.parts);
            hasUnknownAgents |= other.hasUnknownAgents;
            addCost(other.cost);
        }

        private void addCost(double more) {
            if (!Double.isNaN(more)) {
                cost = Double.isNaN(cost) ? more : cost + more;
            }
        }
    }
}
