package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.placement.ExpectedWait;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How far the agents, clouds and named resources are in use at the time of a pass. */
public record FarmStatus(List<AgentStatus> agents, List<CloudStatus> clouds, List<ResourceStatus> resources) {
    public static FarmStatus of(Snapshot snapshot, Plan plan, Memory memory) {
        Farm farm = new Farm(snapshot, memory);
        return new FarmStatus(
                agents(farm, plan),
                snapshot.fleet().clouds().stream()
                        .map(host -> cloud(host, farm, plan))
                        .toList(),
                snapshot.policy().resources().totals().names().stream()
                        .map(name -> resource(name, farm, plan))
                        .toList());
    }

    private static List<AgentStatus> agents(Farm farm, Plan plan) {
        Map<String, Reservation> reservations = new HashMap<>();
        for (Reservation reservation : plan.backfill().reservations()) {
            reservation.agents().forEach(agent -> reservations.put(agent, reservation));
        }
        ExpectedWait waits = new ExpectedWait(farm);
        return farm.agents().stream()
                .filter(agent -> agent.host().executors() > 0)
                .map(agent -> new AgentStatus(
                        agent.host(),
                        agent.online(),
                        isStarting(agent),
                        Math.min(agent.host().executors(), agent.busyExecutors()),
                        agent.load(),
                        agent.resourcesInUse(),
                        agent.booked(),
                        usedOn(agent),
                        agent.sample().availableMemoryMb(),
                        farm.fleet().onMachineOf(agent.host()).size() - 1,
                        waits.seconds(agent),
                        agent.resting() ? agent.restsUntil() : null,
                        reservations.get(agent.name())))
                .toList();
    }

    /** The sample may still have tasks that have ended since. */
    private static Size usedOn(AgentState agent) {
        return agent.occupants().stream()
                .map(occupant ->
                        agent.sample().tasks().getOrDefault(occupant.task().id(), Size.NONE))
                .reduce(Size.NONE, (sum, used) -> plus(sum, 1, used));
    }

    private static Size plus(Size sum, long times, Size each) {
        return new Size(sum.cpus() + times * each.cpus(), (int)
                Math.min(Integer.MAX_VALUE, sum.memoryMb() + times * each.memoryMb()));
    }

    private static CloudStatus cloud(Host host, Farm farm, Plan plan) {
        Cloud cloud = host.requireCloud();
        long starting = farm.agents().stream()
                .filter(agent -> cloud.equals(agent.host().cloud()) && isStarting(agent))
                .count();
        long load = farm.cloud(cloud).load();
        Size booked = farm.cloud(cloud).booked();
        int inLine = 0;
        for (Verdict verdict : plan.verdicts()) {
            long tasks =
                    cloud.equals(verdict.reason().cloud()) ? verdict.tasks().size() : 0;
            if (verdict.obstacle() == Obstacle.STARTING) {
                Task task = verdict.example();
                load += tasks * task.load();
                booked = plus(booked, tasks, farm.snapshot().agentsOf(task).requestsOf(task));
            }
            inLine += verdict.obstacle().granted() || verdict.obstacle().hopeless() ? 0 : (int) tasks;
        }
        return new CloudStatus(cloud, host, farm.cloud(cloud).busyExecutors(), (int) starting, load, booked, inLine);
    }

    private static ResourceStatus resource(String name, Farm farm, Plan plan) {
        long onAgents = farm.fleet()
                .hostsAndClouds()
                .filter(host -> host.executors() > 0
                        && (host.isCloud() || !host.isSlot() && farm.snapshot().isOnline(host.name())))
                .mapToLong(host ->
                        Math.min(Policy.UNLIMITED, host.resources().of(name) * (host.isCloud() ? host.executors() : 1)))
                .sum();
        long capacity = Math.min(farm.quotas().total(name), onAgents);
        return new ResourceStatus(
                name,
                capacity == Policy.UNLIMITED ? null : capacity,
                farm.quotas().inUse(name),
                plan.verdicts().stream()
                        .filter(verdict -> verdict.example().resources().names().contains(name))
                        .mapToInt(verdict -> verdict.tasks().size())
                        .sum(),
                farm.quotas().holders().stream()
                        .filter(holder -> holder.takes().of(name) > 0)
                        .map(Occupant::task)
                        .toList(),
                plan.backfill().reservations().stream()
                        .filter(one -> one.resources().of(name) > 0)
                        .findFirst()
                        .orElse(null));
    }

    private static boolean isStarting(AgentState agent) {
        return !agent.online() && agent.launch() != null;
    }

    /**
     * @param starting whether a cloud is bringing it
     * @param used by its tasks, when they were last measured
     * @param availableMemoryMb on its machine; negative if that is not known
     * @param sharesMachineWith how many other agents
     * @param expectedWait null if it is busy and has no history
     * @param restsUntil null unless it rests
     */
    public record AgentStatus(
            Host host,
            boolean online,
            boolean starting,
            int busyExecutors,
            long load,
            Amounts resourcesInUse,
            Size booked,
            Size used,
            int availableMemoryMb,
            int sharesMachineWith,
            @Nullable Double expectedWait,
            @Nullable Double restsUntil,
            @Nullable Reservation reservation) {}

    /**
     * @param agents those that take a slot, the starting ones among them
     * @param load of the tasks that run there or whose agents are starting
     * @param booked what their pods request
     * @param inLine how many tasks wait for a slot
     */
    public record CloudStatus(Cloud cloud, Host host, int agents, int starting, long load, Size booked, int inLine) {}

    /**
     * @param capacity its total, or what the online agents have if that is less; null if nothing limits it
     * @param waiting how many waiting tasks ask for it
     */
    public record ResourceStatus(
            String name,
            @Nullable Long capacity,
            long inUse,
            int waiting,
            List<Task> holders,
            @Nullable Reservation reservation) {}
}
