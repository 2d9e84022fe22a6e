package io.jenkins.plugins.fairlane.fleet;

import hudson.model.Computer;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.Slave;
import hudson.model.labels.LabelAtom;
import hudson.slaves.AbstractCloudSlave;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import io.jenkins.plugins.fairlane.hold.HoldStore;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.settings.PoolLabels;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.durabletask.executors.OnceRetentionStrategy;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Describes Jenkins' nodes and labels to the engine, and does so again only when they or the policy have changed. */
@Restricted(NoExternalUse.class)
public final class FleetReader {
    private @Nullable Fleet fleet;
    private List<NodeFacts> nodeFacts = List.of();
    private Map<String, LabelFacts> labelFacts = Map.of();
    private List<Cloud> clouds = List.of();
    private Set<Agent> placeholders = Set.of();
    private Map<String, Machine> machines = Map.of();
    private Map<String, Node> nodes = Map.of();
    private Set<String> offline = Set.of();
    private @Nullable ZonedDateTime timeZero;

    /**
     * @param labels the expressions in use; empty stands for any agent
     * @param waitedFor those of them that tasks wait for
     */
    public Fleet read(
            Policy policy,
            Computer[] computers,
            Set<String> labels,
            Map<String, TaskLabel> waitedFor,
            Phase phase,
            double now) {
        CloudReader cloudReader = CloudReader.get();
        List<Cloud> currentClouds = cloudReader.read(waitedFor, labels, phase, now);
        offline = new HashSet<>();
        List<NodeFacts> current = new ArrayList<>(computers.length);
        for (Computer computer : computers) {
            if (computer.isOffline() || !computer.isAcceptingTasks()) {
                offline.add(AgentNames.of(computer));
            }
            Node node = computer.getNode();
            if (node != null) {
                current.add(NodeFacts.of(node, computer, cloudReader.cloudOf(node, policy)));
            }
        }
        boolean sameNodes = fleet != null && fleet.policy() == policy && isUnchanged(current);
        if (!sameNodes) {
            nodeFacts = current;
            nodes = new HashMap<>();
            current.forEach(facts -> nodes.put(AgentNames.of(facts.node()), facts.node()));
        }
        Set<Agent> promised = cloudReader.agents().placeholders(nodes::containsKey);
        boolean same = sameNodes && currentClouds.equals(clouds) && promised.equals(placeholders);
        // It changes when the wall clock steps, which hours and bookings follow.
        ZonedDateTime zero = SchedulerClock.get().toWall(0).atZone(ZoneId.systemDefault());
        same &= zero.equals(timeZero);
        timeZero = zero;
        Map<String, Machine> measured = Readings.get().machines();
        same &= measured == machines;
        machines = measured;
        List<Hold> holds = HoldStore.get().planned();
        same = same && fleet.timetable().holds() == holds;
        Map<String, LabelFacts> matches = new HashMap<>();
        for (String label : watched(policy, labels)) {
            LabelFacts before = labelFacts.get(label);
            LabelFacts facts = LabelFacts.of(label, waitedFor.get(label), before, sameNodes, cloudReader);
            matches.put(label, facts);
            same &= facts.isSameAs(before);
        }
        if (!same) {
            labelFacts = matches;
            clouds = currentClouds;
            placeholders = promised;
            fleet = describe(new Timetable(policy, zero, now, holds));
        } else if (labels.isEmpty()) {
            // Labels that have fallen out of use would keep their deleted nodes until the fleet next changes.
            labelFacts = matches;
        }
        fleet = Objects.requireNonNull(fleet).at(now);
        return fleet;
    }

    /** The agents of the fleet last read that are of no use. */
    public Set<String> offline() {
        if (!clouds.isEmpty()) {
            nodeFacts.stream()
                    .filter(NodeFacts::onLastTasks)
                    .forEach(facts -> offline.remove(AgentNames.of(facts.node())));
            placeholders.forEach(agent -> offline.add(agent.name()));
        }
        return offline;
    }

    /** The node behind an agent of the fleet last read. */
    public @Nullable Node node(String agent) {
        return nodes.get(agent);
    }

    /** Nodes are equal by name, but one that has been reconfigured is a new instance. */
    private boolean isUnchanged(List<NodeFacts> current) {
        return current.equals(nodeFacts)
                && IntStream.range(0, current.size())
                        .allMatch(at ->
                                current.get(at).node() == nodeFacts.get(at).node());
    }

    /** Pools' labels are watched too, since other plugins can change a node's labels without changing the node. */
    private static Set<String> watched(Policy policy, Set<String> labels) {
        Set<String> all = new HashSet<>(labels);
        all.add("");
        policy.pools().forEach(pool -> all.add(pool.name()));
        return all;
    }

    private Fleet describe(Timetable timetable) {
        List<Agent> agents = new ArrayList<>(placeholders);
        Set<String> onDemand = new HashSet<>();
        for (NodeFacts facts : nodeFacts) {
            String name = AgentNames.of(facts.node());
            agents.add(new Agent(
                    name,
                    PoolLabels.ownLabels(facts.node()),
                    facts.executors(),
                    facts.maxLoad(),
                    facts.resources(),
                    facts.oneShot(),
                    facts.cloud(),
                    facts.size(),
                    machines.get(name)));
            if (facts.startsOnDemand()) {
                onDemand.add(name);
            }
        }
        Set<String> present = agents.stream().map(Agent::name).collect(Collectors.toSet());
        Map<String, List<String>> launches = CloudReader.get().agents().launchesByLabel();
        Map<String, LabelMatch> matches = new HashMap<>();
        labelFacts.forEach((label, facts) -> {
            Set<String> names = new HashSet<>(launches.getOrDefault(label, List.of()));
            // Jenkins adds a node to its labels' sets only after a pass may have seen its computer.
            names.removeIf(name -> nodes.containsKey(name) && !new TaskLabel(facts.label()).matches(nodes.get(name)));
            (label.isEmpty() ? nodes.values().stream().filter(TaskLabel.of(label)::matches) : facts.nodes().stream())
                    .forEach(node -> names.add(AgentNames.of(node)));
            // It also leaves a deleted node there for a moment, and no later change would take that name out of the
            // fleet.
            names.retainAll(present);
            List<String> serving = facts.clouds();
            matches.put(
                    label,
                    new LabelMatch(
                            List.copyOf(names),
                            serving == null || !serving.isEmpty(),
                            Objects.requireNonNullElse(serving, List.of()),
                            onDemand,
                            facts.requests()));
        });
        return new Fleet(timetable, agents, clouds, matches);
    }

    /**
     * @param startsOnDemand whether it is offline, and Jenkins would connect it for a task that it sees waiting
     * @param onLastTasks whether its cloud has closed it to further tasks, which makes it busy and not offline
     */
    private record NodeFacts(
            Node node,
            Node.Mode mode,
            int executors,
            @Nullable Integer maxLoad,
            Amounts resources,
            Size size,
            boolean oneShot,
            boolean startsOnDemand,
            @Nullable String cloud,
            boolean onLastTasks) {
        static NodeFacts of(Node node, Computer computer, @Nullable String cloud) {
            // A computer looks its node up again for every question.
            RetentionStrategy<?> retention =
                    node instanceof Slave agent ? agent.getRetentionStrategy() : computer.getRetentionStrategy();
            // Cloud plugins copy this strategy, under the same name, rather than depend on it.
            boolean oneShot = retention instanceof OnceRetentionStrategy
                    || (cloud != null || node instanceof AbstractCloudSlave)
                            && retention.getClass().getName().endsWith("OnceRetentionStrategy");
            boolean onDemand = retention instanceof RetentionStrategy.Demand && computer.getChannel() == null;
            int last = cloud != null && computer.isOnline() && !computer.isAcceptingTasks() ? computer.countBusy() : 0;
            // Most nodes state nothing, and this runs for each in every pass.
            boolean states = node.getNodeProperty(MaxLoadProperty.class) != null;
            return new NodeFacts(
                    node,
                    node.getMode(),
                    last > 0 ? last : node.getNumExecutors(),
                    states ? MaxLoadProperty.of(node) : null,
                    states ? MaxLoadProperty.resourcesOf(node) : Amounts.NONE,
                    states ? MaxLoadProperty.sizeOf(node) : Size.NONE,
                    oneShot || last > 0,
                    onDemand,
                    cloud,
                    last > 0);
        }
    }

    /**
     * @param nodes empty for any agent, for which Jenkins keeps no set
     * @param clouds null while a task waits for them to be asked
     */
    private record LabelFacts(
            @Nullable Label label,
            Set<Node> nodes,
            @Nullable List<String> clouds,
            Size requests) {
        static LabelFacts of(
                String expression,
                @Nullable TaskLabel waiting,
                @Nullable LabelFacts before,
                boolean sameNodes,
                CloudReader cloudReader) {
            List<String> clouds = cloudReader.cloudsOf(expression);
            Size requests = cloudReader.requestsOf(expression);
            if (waiting != null) {
                return of(waiting.label(), clouds, requests);
            }
            List<String> known = Objects.requireNonNullElse(clouds, List.of());
            if (before != null && before.label instanceof LabelAtom atom) {
                return of(Jenkins.get().getLabelAtom(atom.getName()), known, requests);
            }
            return before != null && sameNodes
                    ? new LabelFacts(before.label, before.nodes, known, requests)
                    : of(TaskLabel.of(expression).label(), known, requests);
        }

        private static LabelFacts of(@Nullable Label label, @Nullable List<String> clouds, Size requests) {
            return new LabelFacts(label, label == null ? Set.of() : label.getNodes(), clouds, requests);
        }

        /** Jenkins keeps a label's set of nodes until it may have changed, so this is mostly a test of identity. */
        boolean isSameAs(@Nullable LabelFacts other) {
            return other != null
                    && Objects.equals(clouds, other.clouds)
                    && requests.equals(other.requests)
                    && nodes.equals(other.nodes);
        }
    }
}
