package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/** A pool's keepIdle during a pass. An idle executor counts only where a task of the pool's defaultLoad would fit. */
final class IdleExecutors {
    private final Pool pool;
    private final Farm farm;
    private final List<AgentState> members;
    private final long capacity;
    private long idle;
    private int asOfChanges = -1;

    IdleExecutors(Pool pool, Farm farm) {
        this.pool = pool;
        this.farm = farm;
        this.members = farm.fleet()
                .hostsAndClouds()
                .filter(this::includes)
                .map(farm::agent)
                .toList();
        this.capacity = members.stream()
                .mapToLong(agent -> roomOn(agent, new Resources()))
                .sum();
    }

    /** A slot is its cloud's, which is the member. */
    boolean includes(Host host) {
        return host.pool() == pool && !host.isSlot();
    }

    /** What a borrower may use of a member: all but those of the kept executors that the other members lack. */
    Limits lendable(AgentState agent, Limits limits, Task borrower) {
        return lendable(idle() - idleOn(agent), limits, borrower);
    }

    /** The same if nothing else ran in the pool. */
    Limits lendableAtBest(AgentState agent, Task borrower) {
        return lendable(capacity - roomOn(agent, new Resources()), agent.host().limits(), borrower);
    }

    private Limits lendable(long idleElsewhere, Limits limits, Task borrower) {
        int kept = (int) Math.max(0, pool.keepIdle() - idleElsewhere);
        if (kept == 0) {
            return limits;
        }
        return limits.without(
                Resources.isExclusive(borrower, limits, false) ? limits.executors() : kept, pool.defaultLoad());
    }

    private long idle() {
        if (asOfChanges != farm.changes()) {
            asOfChanges = farm.changes();
            idle = members.stream().mapToLong(this::idleOn).sum();
        }
        return idle;
    }

    private long idleOn(AgentState agent) {
        return agent.resting() || agent.draining() ? 0 : roomOn(agent, agent.used(false));
    }

    private long roomOn(AgentState agent, Resources used) {
        return agent.online() && !agent.host().booking().hasBegun()
                ? used.roomFor(pool.defaultLoad(), agent.host().limits())
                : 0;
    }
}
