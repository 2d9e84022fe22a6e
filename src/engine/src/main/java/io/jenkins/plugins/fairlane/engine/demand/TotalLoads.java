package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.CloudAccess;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Keeps the demand on the clouds that Jenkins provisions within their totalLoad. */
public final class TotalLoads {
    private final Farm farm;
    private final List<Host> limited;

    /** The clouds whose remaining room is kept for a task that does not fit yet, or light ones would starve it. */
    private final Set<Host> draining = new HashSet<>();

    /** @param farm is changed: the tasks whose agents are coming count there from now on */
    TotalLoads(Farm farm, Plan plan) {
        this.farm = farm;
        this.limited = limited(farm.fleet());
        for (Verdict verdict : plan.verdicts()) {
            if (verdict.obstacle().granted()) {
                Cloud cloud = Objects.requireNonNull(verdict.reason().cloud());
                verdict.tasks().forEach(task -> farm.cloudAccess().countLoad(task, cloud));
            }
        }
    }

    /** Whether tasks wait for the label, and the cloud's totalLoad has room for none of them. */
    public static boolean isReached(Snapshot snapshot, Plan plan, String cloud, String label) {
        Host host = snapshot.fleet().host(Cloud.hostName(cloud));
        if (host == null || !host.hasTotals()) {
            return false;
        }
        CloudAccess clouds = new TotalLoads(new Farm(snapshot, new Memory()), plan).farm.cloudAccess();
        List<Task> tasks = plan.verdicts().stream()
                .filter(verdict -> verdict.example().label().equals(label)
                        && !verdict.obstacle().hasRoomComing())
                .map(Verdict::example)
                .toList();
        return !tasks.isEmpty() && tasks.stream().noneMatch(task -> clouds.fitsTotalLoad(task, host));
    }

    /** Whether a totalLoad may limit what Jenkins orders for the label. */
    static Predicate<LabelAgents> concerned(Fleet fleet) {
        List<Host> limited = limited(fleet);
        return label -> !limited.isEmpty() && label.awaitsClouds()
                || label.isLeftToJenkins() && label.clouds().stream().anyMatch(Host::hasTotals);
    }

    /**
     * Counts the task on the first of its clouds that has room. False if none has, or if its quotas refuse it.
     *
     * @param quotas counts it against its caps and resources, unless it would exceed one
     */
    boolean admit(Task task, Obstacle obstacle, Predicate<Task> quotas) {
        // Until the clouds have said whether they serve the label, any of them may.
        List<Host> clouds = farm.snapshot().agentsOf(task).awaitsClouds()
                ? limited
                : farm.cloudAccess().suiting(task);
        for (Host cloud : clouds) {
            if (farm.cloudAccess().fitsTotalLoad(task, cloud)
                    && (!draining.contains(cloud) || farm.nesting().isAwaited(task))) {
                boolean admitted = quotas.test(task);
                if (admitted) {
                    farm.cloudAccess().countLoad(task, cloud.requireCloud());
                }
                return admitted;
            }
        }
        if (!obstacle.capped()) {
            clouds.stream().filter(cloud -> task.load() <= cloud.maxLoad()).forEach(draining::add);
        }
        return false;
    }

    private static List<Host> limited(Fleet fleet) {
        return fleet.clouds().stream()
                .filter(host -> host.maxLoad() != Policy.UNLIMITED
                        && host.requireCloud().leftToJenkins())
                .toList();
    }
}
