package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The agents that one label matches, and the pool from which its tasks take their defaults. */
public final class LabelAgents {
    private final String label;
    private final BitSet members = new BitSet();
    private final List<Host> hosts;
    private final List<Host> clouds;
    private final Pool home;
    private final boolean inCloud;
    private final int maxLoad;
    private final List<Host> asleep;
    private final Set<String> owners = new HashSet<>();

    LabelAgents(String label, List<Host> hosts, List<Host> clouds, LabelMatch match, Policy policy) {
        this.label = label;
        this.hosts = hosts;
        this.clouds = clouds;
        this.inCloud = match.inCloud();
        this.asleep = hosts.stream()
                .filter(host -> match.asleep().contains(host.name()))
                .toList();
        List<Host> all = clouds.isEmpty()
                ? hosts
                : Stream.concat(hosts.stream(), clouds.stream()).toList();
        for (Host host : all) {
            members.set(host.index());
            Optional.ofNullable(host.pool().owner()).ifPresent(owners::add);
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

    public boolean contains(Host host) {
        return members.get(host.index());
    }

    public boolean hasOwners() {
        return !owners.isEmpty();
    }

    /** Whether the team owns any of its agents. */
    public boolean hasOwner(Team team) {
        return hasOwners() && owners.contains(team.name());
    }

    /** That of its largest agent or cloud, leaving out a controller without executors. */
    public int maxLoad() {
        return maxLoad;
    }

    public Pool home() {
        return home;
    }

    /** Whether it is not known yet which clouds serve it. */
    public boolean awaitsClouds() {
        return inCloud && clouds.isEmpty();
    }

    /** Its agents that are offline until there is work for them. */
    public List<Host> asleep() {
        return asleep;
    }

    /** Whether Jenkins has to see its tasks waiting, or it would get no agent for them. */
    public boolean provisionable() {
        return awaitsClouds() || !asleep.isEmpty();
    }

    private static Optional<Pool> firstPoolHoldingAll(List<Host> hosts) {
        return hosts.stream()
                .limit(1)
                .flatMap(first -> first.pools().stream())
                .filter(pool -> hosts.stream().allMatch(host -> host.pools().contains(pool)))
                .findFirst();
    }
}
