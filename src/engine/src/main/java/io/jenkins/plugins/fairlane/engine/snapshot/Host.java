package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Allocation;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An agent with what it takes from the policy. A cloud is a host too: one large agent whose executors are its slots, so
 * that they are ordered, shared, backfilled and preempted by the same rules.
 *
 * @param index its position in the fleet, which is ordered by name
 * @param pools every pool that it belongs to
 * @param pool the first of them, else the policy's top level
 * @param cloud the cloud that it stands for, or that brought it
 */
public record Host(
        int index,
        Agent agent,
        List<Pool> pools,
        Pool pool,
        int maxLoad,
        @Nullable Cloud cloud,
        boolean isCloud) {
    public static Host of(int index, Agent agent, @Nullable Cloud cloud, Policy policy) {
        List<Pool> pools = policy.poolsOf(agent.labels(), agent.cloud());
        Pool pool = pools.isEmpty() ? policy.topLevel() : pools.get(0);
        return new Host(
                index, agent, pools, pool, Objects.requireNonNullElse(agent.maxLoad(), pool.maxLoad()), cloud, false);
    }

    static Host of(int index, Cloud cloud, Policy policy) {
        Agent slots =
                new Agent(Cloud.hostName(cloud.name()), cloud.labels(), cloud.maxAgents(), null, false, cloud.name());
        Host host = of(index, slots, cloud, policy);
        int totalLoad = host.pools().stream().mapToInt(Pool::totalLoad).min().orElse(Policy.UNLIMITED);
        return new Host(index, slots, host.pools(), host.pool(), totalLoad, cloud, true);
    }

    /** Whether it is a cloud's agent for a single task, so that the task holds the slot and its end frees it. */
    public boolean isSlot() {
        return cloud != null && oneShot() && executors() == 1;
    }

    public String name() {
        return agent.name();
    }

    public int executors() {
        return agent.executors();
    }

    public boolean oneShot() {
        return agent.oneShot();
    }

    public boolean exclusive() {
        return !isCloud && pool.allocation() == Allocation.EXCLUSIVE;
    }

    public boolean ownedBy(Team team) {
        return team.name().equals(pool.owner());
    }

    /** Whether this team would only borrow it. */
    public boolean lentTo(Team team) {
        return pool.owner() != null && !ownedBy(team);
    }
}
