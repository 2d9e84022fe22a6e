package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.placement.ExpectedWait;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One agent at the time of a pass.
 *
 * @param starting whether a cloud is bringing it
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
        @Nullable Double expectedWait,
        @Nullable Double restsUntil,
        @Nullable Reservation reservation) {

    public static List<AgentStatus> of(Snapshot snapshot, Plan plan, Memory memory) {
        Map<String, Reservation> reservations = new HashMap<>();
        plan.backfill()
                .reservations()
                .forEach(reservation -> reservation.agents().forEach(agent -> reservations.put(agent, reservation)));
        Farm farm = new Farm(snapshot, memory);
        ExpectedWait waits = new ExpectedWait(farm);
        return farm.agents().stream()
                .filter(agent -> agent.host().executors() > 0)
                .map(agent -> new AgentStatus(
                        agent.host(),
                        agent.online(),
                        !agent.online() && agent.launch() != null,
                        Math.min(agent.host().executors(), agent.busyExecutors()),
                        agent.load(),
                        agent.resourcesInUse(),
                        waits.seconds(agent).stream().boxed().findAny().orElse(null),
                        agent.resting() ? agent.restsUntil() : null,
                        reservations.get(agent.name())))
                .toList();
    }

    public @Nullable Integer maxLoad() {
        return host.maxLoad() == Policy.UNLIMITED ? null : host.maxLoad();
    }

    /** How full it is, from 0 to 1, by whichever of load and executors runs out first. */
    public double fullness() {
        return Math.min(1, Math.max((double) load / host.maxLoad(), (double) busyExecutors / host.executors()));
    }
}
