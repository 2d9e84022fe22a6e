package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.status.FarmStatus.ResourceStatus;
import io.jenkins.plugins.fairlane.engine.status.Share;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.Activity;
import io.jenkins.plugins.fairlane.status.EventLog;
import io.jenkins.plugins.fairlane.status.EventLog.Kind;
import io.jenkins.plugins.fairlane.status.Histogram;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Writes Prometheus' text format. Labels name only pools, clouds, resources, a bounded set of teams and folders, and classes of priority. */
final class Metrics {
    static final String CONTENT_TYPE = "text/plain;version=0.0.4;charset=UTF-8";

    private final StringBuilder text = new StringBuilder();
    private final Viewer viewer = new Viewer();
    private final Policy policy = FairlaneSettings.get().policy();
    private final Activity.Summary activity = Activity.get().summary();
    private final EventLog.Summary events = EventLog.get().summary();
    private String family = "";

    String write() {
        family("mode", "gauge", "1 for the mode in force.");
        for (Mode mode : Mode.values()) {
            sample("", label("mode", Keys.word(mode)), mode == policy.mode() ? 1 : 0);
        }
        Optional.ofNullable(StatusUpdater.get().latest()).ifPresent(this::gauges);
        family("wait_seconds", "histogram", "How long tasks waited for their first start.");
        Map<String, Histogram> waits = new TreeMap<>();
        activity.waits()
                .forEach((series, histogram) -> waits.merge(
                        team(series.team()) + label("priority", series.priority()), histogram, Histogram::plus));
        waits.forEach(this::histogram);
        new WaitMetrics(this).write();
        family("pass_duration_seconds", "histogram", "How long Fairlane took to plan a pass of the queue.");
        histogram("", activity.passes());
        counter("overtakes", "Starts that passed a blocked task.", events.count(Kind.OVERTAKE));
        counter("preemptions", "Tasks that were stopped for another.", events.count(Kind.PREEMPTION));
        counter("wait_timeouts", "Tasks that failed after their maxWaitSeconds.", events.count(Kind.TIMEOUT));
        counter("memory_kills", "Tasks that were killed for memory.", events.count(Kind.KILL));
        counter("differences", "Decisions that would have differed, in observe mode.", events.count(Kind.DIFFERENCE));
        long fallbacks = Problems.get().fallbacks();
        counter("fallbacks", "Failures that left a decision to stock Jenkins.", fallbacks);
        return text.toString();
    }

    private void timeToResult(String labels, ResultRow row) {
        if (row.builds() > 0) {
            sample("", labels + label("statistic", "mean"), row.meanSeconds());
            sample("", labels + label("statistic", "median"), row.medianSeconds());
            sample("", labels + label("statistic", "p95"), row.p95Seconds());
            sample("", labels + label("statistic", "max"), row.maxSeconds());
        }
    }

    private void gauges(QueueStatus status) {
        family(
                "time_to_result_seconds",
                "gauge",
                "From a build's first submission to its last end, over the last day.");
        timeToResult("", ResultRow.overall(status));
        family("team_time_to_result_seconds", "gauge", "The same for each team.");
        ResultRow.byTeam(status, viewer).forEach(row -> timeToResult(labelsOfShown(String.valueOf(row.team())), row));
        family("stuck_tasks", "gauge", "Waiting tasks that patience will not help.");
        int stuck = status.stalls().stream()
                .mapToInt(stall -> stall.waiting().size())
                .sum();
        sample("", "", stuck);
        byTeam("waiting_tasks", "Tasks in the queue.", status, Share::waiting);
        byTeam("team_load", "The load of a team's running tasks.", status, Share::load);
        byTeam(
                "team_entitled_load",
                "The load that a team's weight and demand entitle it to.",
                status,
                Share::entitledLoad);
        Map<String, List<FolderRow>> folders = FolderRow.byTeam(status, viewer, FolderLimit.API);
        byFolder("waiting_tasks", "Tasks in the queue, of the busiest folders.", folders, FolderRow::waiting);
        byFolder("load", "The load of their running tasks.", folders, FolderRow::load);
        byFolder("entitled_load", "The load that their demand entitles them to.", folders, FolderRow::entitledLoad);

        Rows<PoolRow> pools = new Rows<>("pool", PoolRow.of(status, viewer), PoolRow::name);
        gauge(pools, "load", "The load on a pool's online agents.", PoolRow::load);
        gauge(pools, "max_load", "The sum of their maxLoad, if each has one.", PoolRow::maxLoad);
        gauge(pools, "executors", "The executors of a pool's online agents.", PoolRow::executors);
        gauge(pools, "busy_executors", "Those of them that run a task.", PoolRow::busyExecutors);
        sizes(pools, PoolRow::sizes, "of their machines, where known", "that their tasks book");
        gauge(
                pools,
                "used_cpus",
                "The CPUs that their tasks use, where measured.",
                pool -> pool.sizes().usedCpus());
        gauge(
                pools,
                "used_memory_bytes",
                "The memory that they use.",
                pool -> bytes(pool.sizes().usedMemoryMb()));
        Rows<CloudRow> clouds = new Rows<>(
                "cloud", status.farm().clouds().stream().map(CloudRow::of).toList(), CloudRow::name);
        gauge(clouds, "agents", "The agents that take a slot of a cloud.", CloudRow::agents);
        gauge(clouds, "starting_agents", "Those of them that are not online yet.", CloudRow::starting);
        gauge(clouds, "max_agents", "Its cap, if it has one.", CloudRow::maxAgents);
        gauge(clouds, "load", "The load of the tasks that have its agents.", CloudRow::load);
        gauge(clouds, "total_load", "The limit on that load, if a pool sets one.", CloudRow::totalLoad);
        sizes(clouds, CloudRow::sizes, "in its quota, if a pool sets one", "that its pods request");
        gauge(clouds, "waiting_tasks", "Tasks in line for a slot.", CloudRow::inLine);
        Rows<ResourceStatus> resources = new Rows<>("resource", status.farm().resources(), ResourceStatus::name);
        gauge(resources, "in_use", "How much of a named resource tasks hold.", ResourceStatus::inUse);
        gauge(resources, "capacity", "How much there is of it, if that is limited.", ResourceStatus::capacity);
        gauge(resources, "waiting_tasks", "Waiting tasks that ask for it.", ResourceStatus::waiting);
    }

    private <T> void sizes(Rows<T> rows, Function<T, SizeRow> size, String ofAll, String ofBooked) {
        gauge(rows, "cpus", "The CPUs " + ofAll + ".", row -> size.apply(row).cpus());
        gauge(
                rows,
                "memory_bytes",
                "The memory " + ofAll + ".",
                row -> bytes(size.apply(row).memoryMb()));
        gauge(
                rows,
                "booked_cpus",
                "The CPUs " + ofBooked + ".",
                row -> size.apply(row).bookedCpus());
        gauge(
                rows,
                "booked_memory_bytes",
                "The memory " + ofBooked + ".",
                row -> bytes(size.apply(row).bookedMemoryMb()));
    }

    private static @Nullable Long bytes(@Nullable Long megabytes) {
        return megabytes == null ? null : megabytes << 20;
    }

    private void byTeam(String name, String help, QueueStatus status, ToDoubleFunction<Share> figure) {
        family(name, "gauge", help);
        Map<String, Double> sums = new TreeMap<>();
        status.shares().stream()
                .flatMap(Share::teams)
                .forEach(share -> sums.merge(team(share.name()), share.own(figure), Double::sum));
        sums.forEach((labels, sum) -> sample("", labels, sum));
    }

    private void byFolder(
            String name, String help, Map<String, List<FolderRow>> byTeam, ToDoubleFunction<FolderRow> figure) {
        family("folder_" + name, "gauge", help);
        Map<String, Double> sums = new TreeMap<>();
        byTeam.forEach((team, rows) -> rows.forEach(
                row -> sums.merge(team(team) + label("folder", row.name()), figure.applyAsDouble(row), Double::sum)));
        sums.forEach((labels, sum) -> sample("", labels, sum));
    }

    private <T> void gauge(Rows<T> rows, String name, String help, Function<T, @Nullable Number> figure) {
        family(rows.kind() + "_" + name, "gauge", help);
        rows.all()
                .forEach(row -> Optional.ofNullable(figure.apply(row))
                        .ifPresent(value ->
                                sample("", label(rows.kind(), rows.name().apply(row)), value.doubleValue())));
    }

    private void counter(String name, String help, long value) {
        family(name + "_total", "counter", help);
        sample("", "", value);
    }

    void histogram(String labels, Histogram histogram) {
        for (int i = 0; i < histogram.bounds().size(); i++) {
            String bound = Keys.plain(histogram.bounds().get(i));
            sample("_bucket", labels + label("le", bound), histogram.counts().get(i));
        }
        sample("_bucket", labels + label("le", "+Inf"), histogram.count());
        sample("_sum", labels, histogram.sum());
        sample("_count", labels, histogram.count());
    }

    void family(String name, String type, String help) {
        family = "fairlane_" + name;
        text.append("# HELP " + family + " " + help + "\n# TYPE " + family + " " + type + "\n");
    }

    /** @param labels each with a comma before it */
    void sample(String suffix, String labels, double value) {
        text.append(family + suffix + (labels.isEmpty() ? "" : "{" + labels.substring(1) + "}") + " "
                + Keys.plain(value) + "\n");
    }

    private String team(String name) {
        return labelsOfShown(viewer.teamName(name, activity, policy));
    }

    private String labelsOfShown(String team) {
        String parent = TeamRow.parentOf(team, policy);
        return label("team", team) + (parent == null ? "" : label("parent", parent));
    }

    static String label(String name, String value) {
        return "," + name + "=\""
                + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }

    /** @param kind begins their metrics' names, and is the label that tells them apart */
    private record Rows<T>(String kind, List<T> all, Function<T, String> name) {}
}
