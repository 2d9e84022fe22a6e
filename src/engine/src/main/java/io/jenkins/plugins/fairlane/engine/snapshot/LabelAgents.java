package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The agents that one label matches, and the pool from which its tasks take their defaults. */
public final class LabelAgents {
    private final String label;
    private final BitSet members = new BitSet();
    private final List<Host> hosts;
    private final Pool home;
    private final boolean inCloud;
    private final List<Host> asleep;
    private final Set<String> owners = new HashSet<>();

    LabelAgents(String label, List<Host> hosts, LabelMatch match, Policy policy) {
        this.label = label;
        this.hosts = hosts;
        this.inCloud = match.inCloud();
        this.asleep = hosts.stream()
                .filter(host -> match.asleep().contains(host.name()))
                .toList();
        for (Host host : hosts) {
            members.set(host.index());
            Optional.ofNullable(host.pool().owner()).ifPresent(owners::add);
        }
        this.home = policy.pools().stream()
                .filter(pool -> pool.name().equals(label))
                .findFirst()
                .or(() -> firstPoolHoldingAll(hosts))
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

    public Pool home() {
        return home;
    }

    public boolean inCloud() {
        return inCloud;
    }

    /** Its agents that are offline until there is work for them. */
    public List<Host> asleep() {
        return asleep;
    }

    /** Whether a cloud or an on-demand agent could serve it. */
    public boolean provisionable() {
        return inCloud || !asleep.isEmpty();
    }

    private static Optional<Pool> firstPoolHoldingAll(List<Host> hosts) {
        return hosts.stream()
                .limit(1)
                .flatMap(first -> first.pools().stream())
                .filter(pool -> hosts.stream().allMatch(host -> host.pools().contains(pool)))
                .findFirst();
    }
}
