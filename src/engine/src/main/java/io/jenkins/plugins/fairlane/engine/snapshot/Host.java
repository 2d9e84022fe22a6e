package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Allocation;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import java.util.List;
import java.util.Objects;

/**
 * An agent with what it takes from the policy.
 *
 * @param index its position in the fleet, which is ordered by name
 * @param pools every pool that it belongs to
 * @param pool the first of them, else the policy's top level
 */
public record Host(int index, Agent agent, List<Pool> pools, Pool pool, int maxLoad) {
    public static Host of(int index, Agent agent, Policy policy) {
        List<Pool> pools = policy.poolsOf(agent.labels());
        Pool pool = pools.isEmpty() ? policy.topLevel() : pools.get(0);
        return new Host(index, agent, pools, pool, Objects.requireNonNullElse(agent.maxLoad(), pool.maxLoad()));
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
        return pool.allocation() == Allocation.EXCLUSIVE;
    }

    public boolean ownedBy(Team team) {
        return team.name().equals(pool.owner());
    }

    /** Whether this team would only borrow it. */
    public boolean lentTo(Team team) {
        return pool.owner() != null && !ownedBy(team);
    }
}
