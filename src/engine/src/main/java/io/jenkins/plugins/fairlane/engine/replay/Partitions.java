package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
            byLabel.put(label, hosts.isEmpty() ? joined.length : root(joined, hosts.get(0)));
        }
        // Clouds, deadlines, caps, nesting, fairness in preemption and a bound that depends on the queue's length all
        // reach across
        // partitions.
        independent = fleet.clouds().isEmpty()
                && Set.copyOf(byLabel.values()).size() > 1
                && input.start().running().stream().allMatch(run -> isWithinItsLabel(run, fleet))
                && !fleet.policy().preemptsAnywhere()
                && !fleet.policy().upperBound().percentage()
                && (fleet.policy().buildOrder() != BuildOrder.SHORTEST || keepsBuildsWhole(input))
                && input.scripts().stream()
                        .map(TaskScript::task)
                        .noneMatch(task -> task.spec().capped() || task.parent() != null);
    }

    /** What a repeat of this plan's pass has to consider; the snapshot itself if that is all of it. */
    Snapshot affectedBy(Plan plan, Snapshot whole, Function<String, Task> byId) {
        if (!independent) {
            return whole;
        }
        BitSet touched = new BitSet();
        plan.starts().forEach(start -> touched.set(of(start.task())));
        plan.backfill().holders().forEach(holder -> touched.set(of(byId.apply(holder))));
        return new Snapshot(
                whole.now(),
                whole.phase(),
                whole.fleet(),
                whole.offline(),
                whole.cpu(),
                whole.running().stream()
                        .filter(run -> touched.get(of(run.task())))
                        .toList(),
                whole.waiting().stream().filter(task -> touched.get(of(task))).toList(),
                whole.refusals());
    }

    private boolean keepsBuildsWhole(ReplayInput input) {
        Map<String, Integer> byBuild = new HashMap<>();
        return input.scripts().stream()
                .map(TaskScript::task)
                .allMatch(task -> byBuild.computeIfAbsent(task.build().id(), first -> of(task)) == of(task));
    }

    private int of(Task task) {
        return byLabel.get(task.label());
    }

    /** An agent may have lost the label since. */
    private static boolean isWithinItsLabel(Running run, Fleet fleet) {
        Host host = fleet.host(run.agent());
        return host == null || fleet.agentsOf(run.task().label()).contains(host);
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
