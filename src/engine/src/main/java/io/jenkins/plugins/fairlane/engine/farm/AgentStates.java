package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The agents and clouds of a pass. Each gets its running tasks when the pass first looks at it, and most passes look at few. */
final class AgentStates {
    private final Farm farm;

    /** By position in the fleet. */
    private final @Nullable AgentState[] agents;

    private final boolean[] filled;
    private final Map<String, MachineState> machines = new HashMap<>();

    /** Those that were needed before their agents. */
    private final Map<Running, Occupant> holders = new IdentityHashMap<>();

    AgentStates(Farm farm) {
        this.farm = farm;
        this.agents = new AgentState[farm.fleet().size()];
        this.filled = new boolean[agents.length];
    }

    /** Counts what reaches beyond one agent: named resources, and the agents and tasks of clouds. */
    void countShared() {
        for (Running run : farm.snapshot().running().holders()) {
            Host host = farm.fleet().host(run.agent());
            Occupant holder = occupant(run, farm.quotas().takenBy(run.task()), host == null ? null : made(host));
            holders.put(run, holder);
            farm.quotas().hold(holder);
        }
        for (Host host :
                farm.fleet().clouds().isEmpty() ? List.<Host>of() : farm.fleet().hosts()) {
            farm.cloudAccess().takeSlot(host);
            if (host.cloud() != null && farm.snapshot().running().executorsOn(host.name()) > 0) {
                of(host);
            }
        }
    }

    AgentState of(Host host) {
        if (!filled[host.index()]) {
            // The others on its machine take of its cores and its memory.
            (host.isSized() ? farm.fleet().onMachineOf(host) : List.of(host)).forEach(this::fill);
        }
        return made(host);
    }

    private void fill(Host host) {
        if (filled[host.index()]) {
            return;
        }
        filled[host.index()] = true;
        AgentState agent = made(host);
        for (Running run : farm.snapshot().running().on(host.name())) {
            Occupant occupant =
                    run.task().resources().isEmpty() ? occupant(run, Amounts.NONE, agent) : holders.get(run);
            agent.add(occupant);
            farm.cloudAccess().mirror(occupant, agent, AgentState::add, 1);
        }
    }

    /** @param agent null if it no longer exists */
    private Occupant occupant(Running run, Amounts takes, @Nullable AgentState agent) {
        return new Occupant(
                run,
                farm.nesting().isNamedAsParent(run.task()),
                takes,
                farm.sizes().bookedBy(run, agent));
    }

    /** With or without its running tasks. */
    private AgentState made(Host host) {
        AgentState agent = agents[host.index()];
        if (agent == null) {
            AgentState cloud = host.isSlot() ? farm.cloud(host.requireCloud()) : null;
            boolean limited = cloud != null && cloud.host().hasTotals();
            agent = new AgentState(
                    host,
                    farm.snapshot(),
                    farm.memory().agent(host.name()),
                    limited ? cloud : null,
                    host.isSized() ? machineOf(host) : null);
            agents[host.index()] = agent;
        }
        return agent;
    }

    private MachineState machineOf(Host host) {
        List<Host> sharing = farm.fleet().onMachineOf(host);
        Map<String, AgentSample> samples = farm.snapshot().samples();
        return sharing.size() == 1
                ? new MachineState(sharing, samples)
                : machines.computeIfAbsent(host.machineId(), id -> new MachineState(sharing, samples));
    }
}
