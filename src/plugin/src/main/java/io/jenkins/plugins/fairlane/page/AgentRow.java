package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Period;
import io.jenkins.plugins.fairlane.engine.status.FarmStatus.AgentStatus;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * One agent. The API keeps the names under which it first gave a reservation.
 *
 * @param resources such as "emulator 1/2", for those of which it has an amount of its own
 * @param bookedFrom null if it has no booking, or that has begun
 * @param promisedTime the expected start of the task that it is reserved for; null if that is not known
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
        String resources,
        @Exported boolean booked,
        @Exported @Nullable Long bookedFrom,
        @Exported @Nullable Long bookedUntil,
        @Exported @Nullable Long expectedWaitSeconds,
        @Exported @Nullable Long restsUntil,
        boolean reserved,
        @Exported @Nullable Long promisedTime,
        @Exported @Nullable TaskView promisedTo) {

    static AgentRow of(AgentStatus agent, QueueStatus status, Viewer viewer) {
        Double wait = agent.expectedWait();
        Reservation reservation = agent.reservation();
        Period booking = agent.host().booking();
        return new AgentRow(
                agent.host().name(),
                agent.online(),
                agent.starting(),
                agent.host().executors(),
                agent.busyExecutors(),
                agent.load(),
                Overview.limit(agent.host().maxLoad()),
                percentFull(agent.host(), agent.busyExecutors(), agent.load()),
                resourcesOf(agent),
                booking.hasBegun(),
                Overview.finiteMillis(booking.from()),
                Overview.finiteMillis(booking.until()),
                wait == null ? null : Math.round(wait),
                Overview.finiteMillis(agent.restsUntil()),
                reservation != null,
                Overview.finiteMillis(status.expectedStart(reservation)),
                reservation == null ? null : viewer.view(reservation.task()));
    }

    /** By whichever of its executors and its load runs out first. */
    static long percentFull(Host host, int busyExecutors, long load) {
        return Math.round(
                100 * Math.min(1, Math.max((double) load / host.maxLoad(), (double) busyExecutors / host.executors())));
    }

    boolean needsNoAttention() {
        return (online || starting) && !booked && restsUntil == null && !reserved;
    }

    private static String resourcesOf(AgentStatus agent) {
        Amounts has = agent.host().resources();
        return has.names().stream()
                .filter(name -> has.of(name) > 0 && has.of(name) != Policy.UNLIMITED)
                .map(name -> name + " "
                        + Math.min(has.of(name), agent.resourcesInUse().of(name)) + "/" + has.of(name))
                .collect(Collectors.joining(", "));
    }
}
