package io.jenkins.plugins.fairlane.queue;

import hudson.model.Computer;
import hudson.model.Label;
import hudson.model.Node;
import hudson.slaves.AbstractCloudSlave;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.settings.PoolLabels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jenkinsci.plugins.durabletask.executors.OnceRetentionStrategy;
import org.jspecify.annotations.Nullable;

/** Describes Jenkins' nodes and labels to the engine, and does so again only when they or the policy have changed. */
final class FleetReader {
    private @Nullable Fleet fleet;
    private List<NodeFacts> nodeFacts = List.of();
    private Map<String, LabelFacts> labelFacts = Map.of();
    private Map<String, Node> nodes = Map.of();

    /** @param labels the expressions in use; empty stands for any agent */
    Fleet read(Policy policy, Computer[] computers, Set<String> labels) {
        List<NodeFacts> current = new ArrayList<>(computers.length);
        for (Computer computer : computers) {
            Node node = computer.getNode();
            if (node != null) {
                current.add(NodeFacts.of(node, computer));
            }
        }
        boolean same = fleet != null && fleet.policy() == policy && isUnchanged(current);
        Map<String, LabelFacts> matches = new HashMap<>();
        for (String label : watched(policy, labels)) {
            LabelFacts facts = LabelFacts.of(label);
            matches.put(label, facts);
            same &= facts.isSameAs(labelFacts.get(label));
        }
        if (!same) {
            nodeFacts = current;
            labelFacts = matches;
            fleet = describe(policy);
        } else if (labels.isEmpty()) {
            // Labels that have fallen out of use would keep their deleted nodes until the fleet next changes.
            labelFacts = matches;
        }
        return Objects.requireNonNull(fleet);
    }

    /** The node behind an agent of the fleet last read. */
    @Nullable
    Node node(String agent) {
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

    private Fleet describe(Policy policy) {
        List<Agent> agents = new ArrayList<>();
        Set<String> onDemand = new HashSet<>();
        nodes = new HashMap<>();
        for (NodeFacts facts : nodeFacts) {
            String name = AgentNames.of(facts.node());
            nodes.put(name, facts.node());
            agents.add(new Agent(
                    name, PoolLabels.ownLabels(facts.node()), facts.executors(), facts.maxLoad(), facts.oneShot()));
            if (facts.startsOnDemand()) {
                onDemand.add(name);
            }
        }
        Map<String, LabelMatch> matches = new HashMap<>();
        labelFacts.forEach((label, facts) -> {
            Stream<Node> matching = label.isEmpty()
                    ? nodes.values().stream().filter(TaskLabel.of(label)::matches)
                    : facts.nodes().stream();
            List<String> names = matching.map(AgentNames::of).toList();
            matches.put(label, new LabelMatch(names, facts.inCloud(), onDemand));
        });
        return new Fleet(policy, agents, matches);
    }

    /** @param startsOnDemand whether it is offline, and Jenkins would connect it for a task that it sees waiting */
    private record NodeFacts(
            Node node,
            Node.Mode mode,
            int executors,
            @Nullable Integer maxLoad,
            boolean oneShot,
            boolean startsOnDemand) {
        static NodeFacts of(Node node, Computer computer) {
            RetentionStrategy<?> retention = computer.getRetentionStrategy();
            // Cloud plugins copy this strategy, under the same name, rather than depend on it.
            boolean oneShot = retention instanceof OnceRetentionStrategy
                    || node instanceof AbstractCloudSlave
                            && retention.getClass().getSimpleName().endsWith("OnceRetentionStrategy");
            boolean onDemand = retention instanceof RetentionStrategy.Demand && computer.getChannel() == null;
            return new NodeFacts(
                    node, node.getMode(), node.getNumExecutors(), MaxLoadProperty.of(node), oneShot, onDemand);
        }
    }

    /** @param nodes empty for any agent, for which Jenkins keeps no set */
    private record LabelFacts(Set<Node> nodes, boolean inCloud) {
        static LabelFacts of(String expression) {
            TaskLabel wanted = TaskLabel.of(expression);
            Label label = wanted.label();
            return new LabelFacts(label == null ? Set.of() : label.getNodes(), wanted.inCloud());
        }

        /** Jenkins keeps a label's set of nodes until it may have changed, so this is mostly a test of identity. */
        boolean isSameAs(@Nullable LabelFacts other) {
            return other != null && inCloud == other.inCloud && nodes.equals(other.nodes);
        }
    }
}
