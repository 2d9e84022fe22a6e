package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The partitions of a farm, which share no agent, such as its Linux and its Windows pools. Each can be planned alone, so
 * that a pass reads only as much as a processor's cache holds, and is repeated only where its own starts ask for that.
 */
final class Partitions {
    private final Map<String, Partition> byLabel = new HashMap<>();
    private final List<Partition> all;

    /** @param split false to keep the farm whole in any case */
    Partitions(ReplayInput input, boolean split) {
        Fleet fleet = input.start().fleet();
        int[] joined = IntStream.range(0, fleet.hosts().size()).toArray();
        Set<String> labels =
                input.scripts().stream().map(script -> script.task().label()).collect(Collectors.toSet());
        for (String label : labels) {
            List<Host> hosts = fleet.agentsOf(label).hosts();
            hosts.forEach(host -> joined[root(joined, host)] = root(joined, hosts.get(0)));
        }
        ToIntFunction<String> number = label -> {
            List<Host> hosts = fleet.agentsOf(label).hosts();
            return hosts.isEmpty() ? joined.length : root(joined, hosts.get(0));
        };
        boolean apart = split && areIndependent(input, number);
        Map<Integer, Partition> byNumber = new TreeMap<>();
        for (String label : labels) {
            byLabel.put(
                    label, byNumber.computeIfAbsent(apart ? number.applyAsInt(label) : 0, absent -> new Partition()));
        }
        all = List.copyOf(byNumber.values());
    }

    List<Partition> all() {
        return all;
    }

    /** Those of each partition's latest plan. */
    Stream<Wait> waits() {
        return all.stream().flatMap(partition -> partition.plan.waits().stream());
    }

    Partition of(Task task) {
        return byLabel.get(task.label());
    }

    /**
     * Clouds, agents that change, caps, named resources, keepIdle, nesting, fairness in preemption, the machine methods that remember their choices, and a bound that
     * depends on the queue's length all reach across partitions.
     */
    private static boolean areIndependent(ReplayInput input, ToIntFunction<String> number) {
        Fleet fleet = input.start().fleet();
        return fleet.clouds().isEmpty()
                && !ReplayInput.agentsChange(input.agents())
                && input.start().running().isEmpty()
                && !fleet.policy().preemptsAnywhere()
                && !fleet.policy().rotatesAnywhere()
                && !fleet.policy().keepsIdleAnywhere()
                && !fleet.policy().upperBound().percentage()
                && (fleet.policy().buildOrder() != BuildOrder.SHORTEST || keepsBuildsWhole(input, number))
                && input.scripts().stream()
                        .map(TaskScript::task)
                        .noneMatch(task ->
                                task.spec().capped() || !task.resources().isEmpty() || task.parent() != null);
    }

    /** A build's deadline depends on all of its waiting tasks. */
    private static boolean keepsBuildsWhole(ReplayInput input, ToIntFunction<String> number) {
        Map<String, Integer> byBuild = new HashMap<>();
        return input.scripts().stream().map(TaskScript::task).allMatch(task -> {
            int own = number.applyAsInt(task.label());
            return byBuild.computeIfAbsent(task.build().id(), first -> own) == own;
        });
    }

    private static int root(int[] joined, Host host) {
        int index = host.index();
        while (joined[index] != index) {
            joined[index] = joined[joined[index]];
            index = joined[index];
        }
        return index;
    }
}
