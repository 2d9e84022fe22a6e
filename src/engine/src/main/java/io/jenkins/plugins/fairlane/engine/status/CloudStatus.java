package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One cloud at the time of a pass.
 *
 * @param agents those that take a slot, the starting ones among them
 * @param load of the tasks that run there or whose agents are starting
 * @param inLine how many tasks wait for a slot
 */
public record CloudStatus(Host host, int agents, int starting, long load, int inLine) {
    public static List<CloudStatus> of(Snapshot snapshot, Plan plan) {
        if (snapshot.fleet().clouds().isEmpty()) {
            return List.of();
        }
        Farm farm = new Farm(snapshot, new Memory());
        List<CloudStatus> clouds = new ArrayList<>();
        for (Host host : snapshot.fleet().clouds()) {
            Cloud cloud = Objects.requireNonNull(host.cloud());
            long starting = farm.agents().stream()
                    .filter(agent -> cloud.equals(agent.host().cloud()) && !agent.online() && agent.launch() != null)
                    .count();
            long load = farm.cloud(cloud).load();
            int inLine = 0;
            for (Verdict verdict : plan.verdicts()) {
                if (cloud.equals(verdict.reason().cloud())) {
                    int tasks = verdict.tasks().size();
                    load += verdict.obstacle() == Obstacle.STARTING
                            ? (long) tasks * verdict.example().load()
                            : 0;
                    inLine += verdict.obstacle().granted() || verdict.obstacle().hopeless() ? 0 : tasks;
                }
            }
            clouds.add(new CloudStatus(host, farm.cloud(cloud).busyExecutors(), (int) starting, load, inLine));
        }
        return clouds;
    }

    public Cloud cloud() {
        return Objects.requireNonNull(host.cloud());
    }

    /** From 0 to 1, by whichever of its cap and its totalLoad runs out first. */
    public double fullness() {
        return Math.min(1, Math.max((double) load / host.maxLoad(), (double) agents / host.executors()));
    }
}
