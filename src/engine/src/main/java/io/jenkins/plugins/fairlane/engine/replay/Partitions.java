package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The partitions of a farm, which share no agent, such as its Linux and its Windows pools. A pass that is repeated at one
 * instant, because its own starts have changed the order, can change nothing in a partition where it did nothing.
 */
final class Partitions {
    private final Map<String, Integer> byLabel = new HashMap<>();
    private final boolean independent;

    Partitions(ReplayInput input) {
        Fleet fleet = input.start().fleet();
        int[] joined = IntStream.range(0, fleet.hosts().size()).toArray();
        Set<String> labels =
                input.scripts().stream().map(script -> script.task().label()).collect(Collectors.toSet());
        for (String label : labels) {
            List<Host> hosts = fleet.agentsOf(label).hosts();
            hosts.forEach(host -> joined[root(joined, host)] = root(joined, hosts.get(0)));
        }
        for (String label : labels) {
            List<Host> hosts = fleet.agentsOf(label).hosts();
            byLabel.put(label, hosts.isEmpty() ? -1 : root(joined, hosts.get(0)));
        }
        // Caps, nesting, fairness in preemption and a bound that depends on the queue's length all reach across
        // partitions.
        independent = Set.copyOf(byLabel.values()).size() > 1
                && !fleet.policy().preemptsAnywhere()
                && !fleet.policy().upperBound().percentage()
                && input.scripts().stream()
                        .map(TaskScript::task)
                        .noneMatch(task -> task.spec().capped() || task.parent() != null);
    }

    /** The waiting tasks that a repeat of this plan's pass has to consider; the list itself if that is all of them. */
    List<Task> affectedBy(Plan plan, List<Task> waiting, Function<String, Task> byId) {
        if (!independent) {
            return waiting;
        }
        Set<Integer> touched = Stream.concat(
                        plan.starts().stream().map(Start::task),
                        plan.backfill().holders().stream().map(byId))
                .map(task -> byLabel.get(task.label()))
                .collect(Collectors.toSet());
        return waiting.stream()
                .filter(task -> touched.contains(byLabel.get(task.label())))
                .toList();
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
