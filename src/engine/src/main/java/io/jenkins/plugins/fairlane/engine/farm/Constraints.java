package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a task may start, beyond its label and its size.
 *
 * @param endsBy an agent must not be booked before then; negative infinity if none of its label's is
 * @param foothold the agent of the block that waits for it, which no hold closes to it
 * @param only the agents that it prefers, while it waits for them
 * @param closed the names of the pools that are not lent to its team
 * @param keptIdle of the pools that it would borrow from
 * @param wanted what it would take of the farm's totals
 * @param heldAround by agent, the resources of the blocks that it is nested in, which do not count against it
 */
record Constraints(
        double endsBy,
        @Nullable String foothold,
        @Nullable BitSet only,
        Set<String> closed,
        List<IdleExecutors> keptIdle,
        Amounts wanted,
        Map<String, Amounts> heldAround) {
    static final Constraints NONE =
            new Constraints(Double.NEGATIVE_INFINITY, null, null, Set.of(), List.of(), Amounts.NONE, Map.of());

    Constraints onlyOn(BitSet preferred) {
        return new Constraints(endsBy, foothold, preferred, closed, keptIdle, wanted, heldAround);
    }

    boolean admit(Host host) {
        return this == NONE || !isBooked(host) && !isClosed(host) && (only == null || only.get(host.index()));
    }

    boolean isClosed(Host host) {
        return closed.contains(host.pool().name());
    }

    boolean isBooked(Host host) {
        return host.booking().from() < endsBy
                && (host.booking().hold() == null || !host.name().equals(foothold));
    }

    /** Whether the task would leave too few executors idle there even if nothing else ran in the pool. */
    boolean isKeptFrom(AgentState agent, Task task) {
        for (IdleExecutors pool : keptIdle) {
            if (pool.includes(agent.host())) {
                return !Resources.isLargeEnough(pool.lendableAtBest(agent, task), task, Amounts.NONE);
            }
        }
        return false;
    }

    Limits limitsOn(AgentState agent, Task task) {
        if (this == NONE) {
            return agent.host().limits();
        }
        Limits limits = ownLimitsOn(agent);
        for (IdleExecutors pool : keptIdle) {
            if (pool.includes(agent.host())) {
                return pool.lendable(agent, limits, task);
            }
        }
        return limits;
    }

    /** As if no executor were kept idle. */
    Limits ownLimitsOn(AgentState agent) {
        return agent.host().limits().plus(heldAround.getOrDefault(agent.name(), Amounts.NONE));
    }
}
