package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Quotas;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One named resource at the time of a pass.
 *
 * @param capacity its total, or what the online agents have if that is less; null if nothing limits it
 * @param waiting how many waiting tasks ask for it
 */
public record ResourceStatus(
        String name,
        @Nullable Long capacity,
        long inUse,
        int waiting,
        List<Task> holders,
        @Nullable Reservation reservation) {
    public static List<ResourceStatus> of(Snapshot snapshot, Plan plan) {
        Amounts totals = snapshot.policy().resources().totals();
        if (totals.isEmpty()) {
            return List.of();
        }
        Quotas quotas = new Farm(snapshot, new Memory()).quotas();
        Map<String, Long> waiting = plan.waits().stream()
                .flatMap(wait -> wait.task().resources().names().stream())
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        return totals.names().stream()
                .map(name -> {
                    long capacity = Math.min(totals.of(name), onAgents(name, snapshot));
                    return new ResourceStatus(
                            name,
                            capacity == Policy.UNLIMITED ? null : capacity,
                            quotas.inUse(name),
                            waiting.getOrDefault(name, 0L).intValue(),
                            quotas.holders().stream()
                                    .filter(holder -> holder.takes().of(name) > 0)
                                    .map(Occupant::task)
                                    .toList(),
                            plan.backfill().reservations().stream()
                                    .filter(one -> one.resources().of(name) > 0)
                                    .findFirst()
                                    .orElse(null));
                })
                .toList();
    }

    private static long onAgents(String name, Snapshot snapshot) {
        return Stream.concat(
                        snapshot.fleet().hosts().stream()
                                .filter(host -> !host.isSlot() && snapshot.isOnline(host.name())),
                        snapshot.fleet().clouds().stream())
                .filter(host -> host.executors() > 0)
                .mapToLong(host ->
                        Math.min(Policy.UNLIMITED, host.resources().of(name) * (host.isCloud() ? host.executors() : 1)))
                .sum();
    }
}
