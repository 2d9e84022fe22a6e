package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.status.AgentStatus;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * One agent. The API keeps the names under which it first gave a reservation.
 *
 * @param promisedTo null if it has no reservation, or the viewer may not read that task
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record AgentRow(
        @Exported String name,
        @Exported boolean online,
        @Exported boolean starting,
        @Exported int executors,
        @Exported int busyExecutors,
        @Exported long load,
        @Exported @Nullable Integer maxLoad,
        long percentFull,
        @Exported @Nullable Long expectedWaitSeconds,
        @Exported @Nullable Long restsUntil,
        @Exported @Nullable Long promisedTime,
        @Exported @Nullable TaskView promisedTo) {

    static AgentRow of(AgentStatus agent, Viewer viewer) {
        Double wait = agent.expectedWait();
        Double restsUntil = agent.restsUntil();
        Reservation reservation = agent.reservation();
        return new AgentRow(
                agent.host().name(),
                agent.online(),
                agent.starting(),
                agent.host().executors(),
                agent.busyExecutors(),
                agent.load(),
                agent.maxLoad(),
                Math.round(100 * agent.fullness()),
                wait == null ? null : Math.round(wait),
                restsUntil == null ? null : Overview.millis(restsUntil),
                reservation == null ? null : Overview.millis(reservation.time()),
                reservation == null ? null : viewer.view(reservation.task()));
    }

    boolean needsNoAttention() {
        return (online || starting) && restsUntil == null && promisedTime == null;
    }
}
