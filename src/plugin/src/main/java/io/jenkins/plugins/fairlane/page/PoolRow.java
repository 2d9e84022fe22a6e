package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.Sizing;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.engine.snapshot.Period;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import io.jenkins.plugins.fairlane.engine.status.FarmStatus.AgentStatus;
import io.jenkins.plugins.fairlane.fleet.Measuring;
import io.jenkins.plugins.fairlane.fleet.Readings;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * A pool and its members. The figures are sums over those that are online.
 *
 * @param name empty for the agents outside every pool
 * @param mode its own, else the policy's
 * @param owned whether it is its owner's at this hour
 * @param hoursChange when its hours next begin or end; null if it has none
 * @param maxLoad null unless every one of them has a limit
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record PoolRow(
        @Exported String name,
        @Exported String mode,
        @Exported @Nullable String owner,
        @Exported boolean owned,
        @Exported @Nullable Long hoursChange,
        @Exported int keepIdle,
        @Exported int executors,
        @Exported int busyExecutors,
        @Exported long load,
        @Exported @Nullable Long maxLoad,
        @Exported(name = "size") SizeRow sizes,
        @Exported List<AgentRow> agents) {
    private static final int MOST_SHOWN = 25;

    static List<PoolRow> of(QueueStatus status, Viewer viewer) {
        Map<String, List<AgentRow>> members = new HashMap<>();
        for (AgentStatus agent : status.farm().agents()) {
            AgentRow row = AgentRow.of(agent, status, viewer);
            List<Pool> pools = agent.host().pools();
            for (Pool pool : pools.isEmpty() ? List.of(status.policy().topLevel()) : pools) {
                members.computeIfAbsent(pool.name(), none -> new ArrayList<>()).add(row);
            }
        }
        Timetable timetable = status.report().snapshot().fleet().timetable();
        Stream<Pool> outside = Stream.of(status.policy().topLevel()).filter(top -> members.containsKey(top.name()));
        return Stream.concat(status.policy().pools().stream(), outside)
                .map(pool -> of(pool, timetable, members.getOrDefault(pool.name(), List.of())))
                .toList();
    }

    /** For the page, which keeps to a few: those that need attention, then the others. */
    public List<AgentRow> shown(String search) {
        List<AgentRow> matching = agents.stream()
                .filter(agent -> QueueFilter.matches(search, agent.name()))
                .toList();
        return (matching.isEmpty() ? agents : matching)
                .stream()
                        .sorted(Comparator.comparing(agent -> agents.size() > MOST_SHOWN && agent.needsNoAttention()))
                        .limit(MOST_SHOWN)
                        .toList();
    }

    private static PoolRow of(Pool pool, Timetable timetable, List<AgentRow> agents) {
        List<AgentRow> online = agents.stream().filter(AgentRow::online).toList();
        List<Integer> limits =
                online.stream().map(AgentRow::maxLoad).filter(Objects::nonNull).toList();
        boolean limited = !online.isEmpty() && limits.size() == online.size();
        Period hours = timetable.hoursOf(pool);
        return new PoolRow(
                pool.name(),
                Keys.word(timetable.policy().modeOf(List.of(pool))),
                pool.owner(),
                timetable.inForce(pool).owner() != null,
                hours == null ? null : Overview.finiteMillis(hours.nextChange()),
                pool.keepIdle(),
                online.stream().mapToInt(AgentRow::executors).sum(),
                online.stream().mapToInt(AgentRow::busyExecutors).sum(),
                online.stream().mapToLong(AgentRow::load).sum(),
                limited ? limits.stream().mapToLong(limit -> limit).sum() : null,
                SizeRow.sumOf(online),
                agents);
    }

    /**
     * One agent. The API keeps the names under which it first gave a reservation.
     *
     * @param resources such as "emulator 1/2", for those of which it has an amount of its own
     * @param measuring as a word of {@link Measuring}
     * @param machine words on what it runs on, or why it is not measured
     * @param machineId equal for agents whose size counts once in a pool
     * @param bookedFrom null if it has no booking, or that has begun
     * @param promisedTime the expected start of the task that it is reserved for; null if that is not known
     * @param promisedTo null if it has no reservation, or the viewer may not read that task
     */
    @ExportedBean(defaultVisibility = Overview.ALWAYS)
    public record AgentRow(
            @Exported String name,
            @Exported String mode,
            @Exported boolean online,
            @Exported boolean starting,
            @Exported int executors,
            @Exported int busyExecutors,
            @Exported long load,
            @Exported @Nullable Integer maxLoad,
            long percentFull,
            String resources,
            @Exported(name = "size") SizeRow sizes,
            @Exported String measuring,
            @Exported @Nullable Integer availableMemoryMb,
            String machine,
            String machineId,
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
            Measuring measuring = measuringOf(agent.host());
            boolean measured = measuring == Measuring.MEASURED;
            return new AgentRow(
                    agent.host().name(),
                    Keys.word(agent.host().mode()),
                    agent.online(),
                    agent.starting(),
                    agent.host().executors(),
                    agent.busyExecutors(),
                    agent.load(),
                    Overview.limit(agent.host().maxLoad()),
                    percentFull(agent.host(), agent.busyExecutors(), agent.load()),
                    resourcesOf(agent),
                    SizeRow.of(agent.host().size(), agent.booked(), measured ? agent.used() : null),
                    Keys.word(measuring),
                    agent.availableMemoryMb() < 0 ? null : agent.availableMemoryMb(),
                    machineOf(agent, measuring),
                    machineIdOf(agent.host()),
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
            return Math.round(100
                    * Math.min(1, Math.max((double) load / host.maxLoad(), (double) busyExecutors / host.executors())));
        }

        boolean needsNoAttention() {
            return (online || starting) && !booked && restsUntil == null && !reserved;
        }

        /** Nothing has been said yet of one that is new. */
        private static Measuring measuringOf(Host host) {
            Measuring said = Readings.get().measuring(host.name());
            return said == Measuring.OFF && host.pool().sizing() != Sizing.OFF ? Measuring.NO_ANSWER : said;
        }

        private static String machineOf(AgentStatus agent, Measuring measuring) {
            int available = agent.availableMemoryMb();
            int others = agent.sharesMachineWith();
            return switch (measuring) {
                case MEASURED ->
                    (available < 0 ? "measured" : Numbers.memory(available) + " available")
                            + (others == 0 ? "" : " on a machine shared with " + Numbers.count(others, "other agent"));
                case OTHER_SYSTEM -> "not measured: not Linux";
                case NO_ANSWER -> "not measured: no answer";
                case OFF -> "not measured: sizing is off";
            };
        }

        /** Pods without limits each report their whole node, though the engine books none of it. */
        private static String machineIdOf(Host host) {
            Machine own = host.agent().machine();
            String shared = host.booksRequests() && own != null ? own.id() : host.machineId();
            return shared == null ? "agent " + host.name() : "machine " + shared;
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
}
