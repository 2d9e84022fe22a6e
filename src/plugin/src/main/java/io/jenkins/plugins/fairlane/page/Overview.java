package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.demand.Parking;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.status.FarmStatus.AgentStatus;
import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.BlockedItem;
import io.jenkins.plugins.fairlane.status.EventLog;
import io.jenkins.plugins.fairlane.status.QueuePlace;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import io.jenkins.plugins.fairlane.status.WaitingItem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** The status as one viewer may see it. The page renders it, and the API exports it. It serves one request. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class Overview {
    /** Exports nested objects in full at any depth that a request names. */
    static final int ALWAYS = 9;

    private final Mode mode = FairlaneSettings.get().policy().mode();
    private final Optional<QueueStatus> status =
            Optional.ofNullable(StatusUpdater.get().latest()).filter(any -> mode != Mode.OFF);
    private final Viewer viewer = new Viewer();
    private final double now = SchedulerClock.get().now();
    private final QueueFilter filter;
    private final List<QueuePlace> matching;
    private final List<BlockedItem> blocked;

    Overview(QueueFilter filter) {
        this.filter = filter;
        matching = all(QueueStatus::queue)
                .filter(place -> filter.admits(place, status.orElseThrow(), viewer))
                .toList();
        blocked = all(QueueStatus::blocked)
                .filter(item -> filter.admits(item, status.orElseThrow(), viewer))
                .toList();
    }

    @Exported
    public String getMode() {
        return Keys.word(mode);
    }

    /** The time of the pass that all this describes; null if there is none. */
    @Exported
    public @Nullable Long getTime() {
        return status.map(known -> millis(known.time())).orElse(null);
    }

    /** Those that the viewer may not read are counted too. */
    @Exported
    public int getWaiting() {
        return status.map(known -> known.queue().size() + known.blocked().size())
                .orElse(0);
    }

    @Exported
    public int getRunning() {
        return status.map(known -> known.report().snapshot().running().size()).orElse(0);
    }

    /** Those that the viewer may not read are counted too. */
    @Exported
    public @Nullable ResultRow getTimeToResult() {
        return status.map(ResultRow::overall).orElse(null);
    }

    @Exported
    public List<ResultRow> getTimeToResultByTeam() {
        return status.map(known -> ResultRow.byTeam(known, viewer)).orElse(List.of());
    }

    @Exported
    public List<ResultRow> getTimeToResultByFolder() {
        return resultsByFolder(FolderLimit.API);
    }

    @Exported
    public List<QueueRow> getQueue() {
        return filter.page(matching)
                .map(place -> QueueRow.of(place, viewer, status.orElseThrow()))
                .toList();
    }

    /** How many tasks the queue has for this viewer and this filter, on all pages. */
    @Exported
    public int getMatching() {
        return matching.size();
    }

    @Exported
    public List<QueueRow.BlockedRow> getBlocked() {
        return filter.page(blocked)
                .map(item -> QueueRow.BlockedRow.of(item, viewer, status.orElseThrow()))
                .toList();
    }

    @Exported
    public List<StallRow> getStalls() {
        return all(QueueStatus::stalls)
                .flatMap(stall -> StallRow.of(stall, viewer).stream())
                .toList();
    }

    @Exported
    public List<UnstoppableRow> getUnstoppable() {
        return all(QueueStatus::immune)
                .flatMap(immune -> UnstoppableRow.of(immune, viewer).stream())
                .toList();
    }

    @Exported
    public List<String> getEmptyPools() {
        return all(QueueStatus::emptyPools).toList();
    }

    @Exported
    public List<PoolRow> getPools() {
        return status.map(known -> PoolRow.of(known, viewer)).orElse(List.of());
    }

    @Exported
    public List<CloudRow> getClouds() {
        return all(known -> known.farm().clouds()).map(CloudRow::of).toList();
    }

    @Exported
    public List<ResourceRow> getResources() {
        return all(known -> known.farm().resources())
                .map(resource -> ResourceRow.of(resource, status.orElseThrow(), viewer))
                .toList();
    }

    @Exported
    public List<LockRow> getLocks() {
        return status.isEmpty() ? List.of() : LockRow.matching(filter.search(), viewer);
    }

    @Exported
    public List<TeamRow> getTeams() {
        return teams(FolderLimit.API);
    }

    @Exported
    public List<EventRow> getEvents() {
        return all(known -> known.events().latest())
                .flatMap(event -> EventRow.of(event, viewer).stream())
                .toList();
    }

    /** How many match beyond those that the page lists. */
    public int further() {
        return Math.max(0, getMatching() - filter.limit()) + Math.max(0, blocked.size() - filter.limit());
    }

    /** How many waiting tasks the viewer may not read. */
    public long hidden() {
        return waiting().filter(item -> !viewer.sees(item.task())).count();
    }

    /** How many waiting tasks Jenkins holds as blocked only so that its passes stay short. */
    public long parkedForSpeed() {
        return status.map(QueueStatus::report)
                .map(report -> Parking.countForSpeed(report.snapshot(), report.parked()))
                .orElse(0L);
    }

    public List<EventRow> events(boolean differences, int most) {
        String difference = EventLog.Kind.DIFFERENCE.name();
        return getEvents().stream()
                .filter(event -> difference.equalsIgnoreCase(event.kind()) == differences)
                .limit(most)
                .toList();
    }

    /** Each team's is followed by those of its folders. */
    public List<ResultRow> resultRows() {
        List<ResultRow> folders = resultsByFolder(FolderLimit.PAGE);
        List<ResultRow> rows = new ArrayList<>(List.of(ResultRow.overall(status.orElseThrow())));
        for (ResultRow team : getTimeToResultByTeam()) {
            rows.add(team);
            rows.addAll(folders.stream()
                    .filter(folder -> Objects.equals(folder.team(), team.team()))
                    .toList());
        }
        return rows;
    }

    public List<TeamRow> teamRows() {
        return teams(FolderLimit.PAGE);
    }

    public String withinTeam(String folder) {
        return TeamFolder.withinTeam(folder);
    }

    public long percent(double part) {
        return Math.round(100 * part);
    }

    public TeamCharts charts() {
        return new TeamCharts(status.orElseThrow(), viewer);
    }

    public boolean observesAnywhere() {
        return policy().modes().contains(Mode.OBSERVE);
    }

    /** The pools that are enforced while the top level is not, or the other way round. */
    public String poolsApart() {
        Policy policy = policy();
        return policy.pools().stream()
                .filter(pool -> (policy.modeOf(List.of(pool)) == Mode.ENFORCE) != policy.enforced())
                .map(Pool::name)
                .collect(Collectors.joining(", "));
    }

    public long observedStarts() {
        return status.orElseThrow().events().observedStarts();
    }

    public long differences() {
        return status.orElseThrow().events().count(EventLog.Kind.DIFFERENCE);
    }

    public int executors() {
        return all(known -> known.farm().agents())
                .filter(AgentStatus::online)
                .mapToInt(agent -> agent.host().executors())
                .sum();
    }

    public long agentsOnline() {
        return all(known -> known.farm().agents()).filter(AgentStatus::online).count();
    }

    public String longestWait() {
        return TimeSpans.rough(
                now - waiting().mapToDouble(WaitingItem::waitingSince).min().orElse(now));
    }

    public Policy policy() {
        return FairlaneSettings.get().policy();
    }

    public String clock(long millis) {
        return TimeSpans.clock(timeAt(millis));
    }

    public String span(long seconds) {
        return TimeSpans.rough(seconds);
    }

    public String since(long millis) {
        return TimeSpans.rough(now - timeAt(millis));
    }

    public String until(long millis) {
        double seconds = timeAt(millis) - now;
        return seconds < 1 ? "any moment" : "in " + TimeSpans.rough(seconds);
    }

    /** Null for none. */
    static @Nullable Integer limit(int value) {
        return value == Policy.UNLIMITED ? null : value;
    }

    /** Null for a time that is not known. */
    static @Nullable Long finiteMillis(@Nullable Double seconds) {
        return seconds != null && Double.isFinite(seconds) ? millis(seconds) : null;
    }

    /** A time of the scheduler, by the wall clock. */
    static long millis(double seconds) {
        return SchedulerClock.get().toWall(seconds).toEpochMilli();
    }

    private static double timeAt(long millis) {
        return SchedulerClock.get().timeAt(Instant.ofEpochMilli(millis));
    }

    private List<TeamRow> teams(FolderLimit limit) {
        return all(known -> TeamRow.of(known, viewer, limit)).toList();
    }

    private List<ResultRow> resultsByFolder(FolderLimit limit) {
        return all(known -> ResultRow.byFolder(known, viewer, limit)).toList();
    }

    private Stream<WaitingItem> waiting() {
        return status.stream().flatMap(QueueStatus::waiting);
    }

    private <T> Stream<T> all(Function<QueueStatus, List<T>> part) {
        return status.map(part).orElse(List.of()).stream();
    }
}
