package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The agents that one label matches, and the pool from which its tasks take their defaults. */
public final class LabelAgents {
    private final String label;
    private final BitSet members = new BitSet();
    private final List<Host> hosts;
    private final List<Host> clouds;
    private final List<Host> all;
    private final Pool home;
    private final boolean inCloud;
    private final boolean leftToJenkins;
    private final int maxLoad;
    private final boolean sized;
    private final boolean underQuota;
    private final boolean enforcedAnywhere;
    private final boolean enforcedEverywhere;
    private final Size requests;
    private final List<Host> asleep;
    private final Set<String> owners = new HashSet<>();
    private final Set<Pool> keepingIdle = Collections.newSetFromMap(new IdentityHashMap<>(0));
    private final List<Pool> lentToSome = new ArrayList<>(0);
    private final NavigableSet<Double> bookings = new TreeSet<>();

    /** @param everyCloud the fleet's, any of which may serve a label that they have yet to be asked about */
    LabelAgents(
            String label, List<Host> hosts, List<Host> clouds, List<Host> everyCloud, LabelMatch match, Policy policy) {
        this.label = label;
        this.hosts = hosts;
        this.clouds = clouds;
        this.inCloud = match.inCloud();
        this.requests = match.requests();
        this.sized = hosts.stream().anyMatch(Host::isSized);
        this.underQuota = clouds.stream().anyMatch(cloud -> !cloud.size().isNone());
        this.leftToJenkins =
                clouds.stream().anyMatch(host -> host.requireCloud().leftToJenkins());
        this.asleep = hosts.stream()
                .filter(host -> match.asleep().contains(host.name()))
                .toList();
        this.all = clouds.isEmpty()
                ? hosts
                : Stream.concat(hosts.stream(), clouds.stream()).toList();
        for (Host host : all) {
            members.set(host.index());
            Optional.ofNullable(host.pool().owner()).ifPresent(owners::add);
            if (host.pool().lendTo() != null && lentToSome.stream().noneMatch(pool -> pool == host.pool())) {
                lentToSome.add(host.pool());
            }
            if (host.pool().keepIdle() > 0) {
                keepingIdle.add(host.pool());
            }
            if (!Period.NEVER.equals(host.booking())) {
                bookings.add(host.booking().from());
            }
        }
        this.maxLoad = all.stream()
                .filter(host -> host.executors() > 0)
                .mapToInt(Host::maxLoad)
                .max()
                .orElse(Policy.UNLIMITED);
        this.home = policy.pools().stream()
                .filter(pool -> pool.name().equals(label))
                .findFirst()
                .or(() -> firstPoolHoldingAll(all))
                .or(() -> clouds.isEmpty() ? Optional.empty() : firstPoolHoldingAll(hosts))
                .orElse(policy.topLevel());
        Set<Mode> modes =
                policy.mixed() ? modesOf(inCloud && clouds.isEmpty() ? everyCloud : clouds, policy) : policy.modes();
        this.enforcedAnywhere = modes.contains(Mode.ENFORCE);
        this.enforcedEverywhere = enforcedAnywhere && modes.size() == 1;
    }

    /** The expression; empty for any agent. */
    public String label() {
        return label;
    }

    /** In the order of their names. */
    public List<Host> hosts() {
        return hosts;
    }

    /** The clouds that could bring an agent for it. */
    public List<Host> clouds() {
        return clouds;
    }

    public List<Host> hostsAndClouds() {
        return all;
    }

    public boolean contains(Host host) {
        return members.get(host.index());
    }

    public boolean overlaps(LabelAgents other) {
        return members.intersects(other.members);
    }

    /** The pools of its agents that only some teams may borrow at this hour. */
    public List<Pool> lentToSome() {
        return lentToSome;
    }

    public boolean hasOwners() {
        return !owners.isEmpty();
    }

    /** Whether the team owns any of its agents. */
    public boolean hasOwner(Team team) {
        return hasOwners() && team.isWithinAny(owners);
    }

    /** Whether the pool has some of its agents, and keeps executors idle at this hour. */
    public boolean isKeptIdleBy(Pool pool) {
        return keepingIdle.contains(pool);
    }

    public boolean keepsIdle() {
        return !keepingIdle.isEmpty();
    }

    public boolean hasBookings() {
        return !bookings.isEmpty();
    }

    /** When the first of its agents' next bookings begins that is not before this time; infinity if none does. */
    public double firstBookingFrom(double time) {
        return Objects.requireNonNullElse(bookings.ceiling(time), Double.POSITIVE_INFINITY);
    }

    /** That of its largest agent or cloud, leaving out a controller without executors. */
    public int maxLoad() {
        return maxLoad;
    }

    /** Whether tasks book the memory of any of its agents. */
    public boolean isSized() {
        return sized;
    }

    /** Whether any of its clouds has a quota of cores or memory. */
    public boolean isUnderQuota() {
        return underQuota;
    }

    /** What a pod for the task requests; where it says nothing, what the task states. */
    public Size requestsOf(Task task) {
        return requests.orElse(task.spec().size());
    }

    /** Whether Fairlane decides on any of its agents and clouds. */
    public boolean enforcedAnywhere() {
        return enforcedAnywhere;
    }

    /** Whether its tasks can start only where Fairlane decides. */
    public boolean enforcedEverywhere() {
        return enforcedEverywhere;
    }

    public Pool home() {
        return home;
    }

    /** Whether it is not known yet which clouds serve it. */
    public boolean awaitsClouds() {
        return inCloud && clouds.isEmpty();
    }

    /** Whether Jenkins orders its agents. One such cloud decides that for all, or their order would not hold. */
    public boolean isLeftToJenkins() {
        return leftToJenkins;
    }

    /** Its agents that are offline until there is work for them. */
    public List<Host> asleep() {
        return asleep;
    }

    /** Whether Jenkins has to see its tasks waiting, or it would get no agent for them. */
    public boolean provisionable() {
        return awaitsClouds() || leftToJenkins || !asleep.isEmpty();
    }

    /** Without an agent that could take a task, that of the pool which it names, else the policy's. */
    private Set<Mode> modesOf(List<Host> serving, Policy policy) {
        Set<Mode> modes = Stream.concat(hosts.stream().filter(host -> host.executors() > 0), serving.stream())
                .map(Host::mode)
                .collect(Collectors.toSet());
        return modes.isEmpty() ? Set.of(policy.modeOf(List.of(home))) : modes;
    }

    private static Optional<Pool> firstPoolHoldingAll(List<Host> hosts) {
        return hosts.stream()
                .limit(1)
                .flatMap(first -> first.pools().stream())
                .filter(pool -> hosts.stream().allMatch(host -> host.pools().contains(pool)))
                .findFirst();
    }
}
