package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All agents and clouds under one policy, and for each label in use its agents. It can serve many passes. */
public final class Fleet {
    private final List<Host> hosts;
    private final List<Host> clouds;
    private final Map<String, Host> byName;
    private final Map<String, LabelAgents> byLabel = new HashMap<>();
    private final Map<String, LabelMatch> labels;
    private final Timetable timetable;
    private final boolean hasExclusiveAgent;
    private final Map<String, List<Host>> byMachine = new HashMap<>();

    /** Made when first asked for. Other threads read a past pass's fleet, so each map is left as it is. */
    private volatile Map<Mode, Fleet> byMode = Map.of();

    public Fleet(Timetable timetable, Collection<Agent> agents, List<Cloud> clouds, Map<String, LabelMatch> labels) {
        Map<String, Cloud> cloudsByName = new HashMap<>();
        clouds.forEach(cloud -> cloudsByName.put(cloud.name(), cloud));
        this.timetable = timetable;
        this.labels = labels;
        this.hosts = new ArrayList<>(agents.size());
        this.byName = new HashMap<>();
        agents.stream().sorted(Comparator.comparing(Agent::name)).forEachOrdered(agent -> {
            Host host = Host.of(hosts.size(), agent, cloudsByName.get(agent.cloud()), timetable);
            hosts.add(host);
            byName.put(agent.name(), host);
            if (host.machineId() != null) {
                byMachine
                        .computeIfAbsent(host.machineId(), absent -> new ArrayList<>(1))
                        .add(host);
            }
        });
        this.clouds = IntStream.range(0, clouds.size())
                .mapToObj(at -> Host.of(hosts.size() + at, clouds.get(at), timetable))
                .toList();
        this.clouds.forEach(host -> byName.put(host.name(), host));
        this.hasExclusiveAgent = hosts.stream().anyMatch(Host::exclusive);
        labels.forEach(this::addLabel);
    }

    public Policy policy() {
        return timetable.policy();
    }

    public Timetable timetable() {
        return timetable;
    }

    /** This one, unless a pool's hours or a booking have begun or ended since. */
    public Fleet at(double now) {
        Timetable current = timetable.at(now);
        return current == timetable
                ? this
                : new Fleet(
                        current,
                        hosts.stream().map(Host::agent).toList(),
                        clouds.stream().map(Host::cloud).toList(),
                        labels);
    }

    /**
     * The same agents, but a label matches only those in this mode, and the clouds in another are left to Jenkins. It is
     * the same fleet each time.
     */
    public Fleet only(Mode mode) {
        Fleet part = policy().mixed() ? byMode.get(mode) : this;
        if (part == null) {
            Map<String, LabelMatch> matches = new HashMap<>();
            labels.forEach((label, match) -> matches.put(
                    label,
                    match.withAgents(agentsOf(label).hosts().stream()
                            .filter(host -> host.mode() == mode)
                            .map(Host::name)
                            .toList())));
            List<Cloud> serving = clouds.stream()
                    .map(host -> host.mode() == mode
                            ? host.requireCloud()
                            : host.requireCloud().asLeftToJenkins())
                    .toList();
            part = new Fleet(timetable, hosts.stream().map(Host::agent).toList(), serving, matches);
            Map<Mode, Fleet> known = new HashMap<>(byMode);
            known.put(mode, part);
            byMode = known;
        }
        return part;
    }

    /** Whether Fairlane has a say in the label's tasks. One that it does not know follows the top level. */
    public boolean enforcesAnyOf(String label) {
        return knows(label) ? agentsOf(label).enforcedAnywhere() : policy().enforced();
    }

    /** Whether the label's tasks are known to start only where Fairlane decides. */
    public boolean enforcesAllOf(String label) {
        return knows(label) ? agentsOf(label).enforcedEverywhere() : policy().enforcedEverywhere();
    }

    /** The agents, in the order of their names. */
    public List<Host> hosts() {
        return Collections.unmodifiableList(hosts);
    }

    public List<Host> clouds() {
        return clouds;
    }

    public Stream<Host> hostsAndClouds() {
        return Stream.concat(hosts.stream(), clouds.stream());
    }

    /** How many agents and clouds there are. */
    public int size() {
        return hosts.size() + clouds.size();
    }

    public @Nullable Host host(String name) {
        return byName.get(name);
    }

    /** The agents that share an agent's cores and memory, itself among them. */
    public List<Host> onMachineOf(Host host) {
        String machine = host.machineId();
        return machine == null ? List.of(host) : byMachine.get(machine);
    }

    public boolean hasExclusiveAgent() {
        return hasExclusiveAgent;
    }

    public boolean hasProvisionableLabel() {
        return byLabel.values().stream().anyMatch(LabelAgents::provisionable);
    }

    public boolean knows(String label) {
        return byLabel.containsKey(label);
    }

    public LabelAgents agentsOf(String label) {
        return Objects.requireNonNull(byLabel.get(label), label);
    }

    private void addLabel(String label, LabelMatch match) {
        List<Host> matching = match.agents().stream()
                .map(byName::get)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingInt(Host::index))
                .toList();
        List<Host> serving = match.clouds().stream()
                .map(cloud -> byName.get(Cloud.hostName(cloud)))
                .filter(Objects::nonNull)
                .toList();
        byLabel.put(label, new LabelAgents(label, matching, serving, clouds, match, policy()));
    }
}
