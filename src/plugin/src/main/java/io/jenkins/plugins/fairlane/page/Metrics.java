package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.status.Share;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.Activity;
import io.jenkins.plugins.fairlane.status.Event;
import io.jenkins.plugins.fairlane.status.EventLog;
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

/** Writes Prometheus' text format. Labels name only pools, clouds, a bounded set of teams, and classes of priority. */
final class Metrics {
    static final String CONTENT_TYPE = "text/plain;version=0.0.4;charset=UTF-8";

    private final StringBuilder text = new StringBuilder();
    private final Viewer viewer = new Viewer();
    private final Policy policy = FairlaneSettings.get().policy();
    private final Activity.Summary activity =
            Activity.get().summary(SchedulerClock.get().now());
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
        family("pass_duration_seconds", "histogram", "How long Fairlane took to plan a pass of the queue.");
        histogram("", activity.passes());
        counter("overtakes", "Starts that passed a blocked task.", events.count(Event.Kind.OVERTAKE));
        counter("preemptions", "Tasks that were stopped for another.", events.count(Event.Kind.PREEMPTION));
        counter(
                "differences",
                "Decisions that would have differed, in observe mode.",
                events.count(Event.Kind.DIFFERENCE));
        counter(
                "fallbacks",
                "Failures that left a decision to stock Jenkins.",
                Problems.get().fallbacks());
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
        ResultRow.byTeam(status, viewer).forEach(row -> timeToResult(label("team", String.valueOf(row.team())), row));
        family("stuck_tasks", "gauge", "Waiting tasks that patience will not help.");
        sample(
                "",
                "",
                status.stalls().stream()
                        .mapToInt(stall -> stall.waiting().size())
                        .sum());
        byTeam("waiting_tasks", "Tasks in the queue.", status, Share::waiting);
        byTeam("team_load", "The load of a team's running tasks.", status, Share::load);
        byTeam(
                "team_entitled_load",
                "The load that a team's weight and demand entitle it to.",
                status,
                Share::entitledLoad);
        List<PoolRow> pools = PoolRow.of(status, viewer);
        byPool("pool_load", "The load on a pool's online agents.", pools, PoolRow::load);
        byPool("pool_max_load", "The sum of their maxLoad, if each has one.", pools, PoolRow::maxLoad);
        byPool("pool_executors", "The executors of a pool's online agents.", pools, PoolRow::executors);
        byPool("pool_busy_executors", "Those of them that run a task.", pools, PoolRow::busyExecutors);
        List<CloudRow> clouds = status.clouds().stream().map(CloudRow::of).toList();
        byCloud("cloud_agents", "The agents that take a slot of a cloud.", clouds, CloudRow::agents);
        byCloud("cloud_starting_agents", "Those of them that are not online yet.", clouds, CloudRow::starting);
        byCloud("cloud_max_agents", "Its cap, if it has one.", clouds, CloudRow::maxAgents);
        byCloud("cloud_load", "The load of the tasks that have its agents.", clouds, CloudRow::load);
        byCloud("cloud_total_load", "The limit on that load, if a pool sets one.", clouds, CloudRow::totalLoad);
        byCloud("cloud_waiting_tasks", "Tasks in line for a slot.", clouds, CloudRow::inLine);
    }

    private void byTeam(String name, String help, QueueStatus status, ToDoubleFunction<Share> figure) {
        family(name, "gauge", help);
        Map<String, Double> sums = new TreeMap<>();
        status.shares()
                .forEach(share -> sums.merge(team(share.team().name()), figure.applyAsDouble(share), Double::sum));
        sums.forEach((labels, sum) -> sample("", labels, sum));
    }

    private void byPool(String name, String help, List<PoolRow> pools, Function<PoolRow, @Nullable Number> figure) {
        family(name, "gauge", help);
        pools.forEach(pool -> Optional.ofNullable(figure.apply(pool))
                .ifPresent(value -> sample("", label("pool", pool.name()), value.doubleValue())));
    }

    private void byCloud(String name, String help, List<CloudRow> clouds, Function<CloudRow, @Nullable Number> figure) {
        family(name, "gauge", help);
        clouds.forEach(cloud -> Optional.ofNullable(figure.apply(cloud))
                .ifPresent(value -> sample("", label("cloud", cloud.name()), value.doubleValue())));
    }

    private void counter(String name, String help, long value) {
        family(name + "_total", "counter", help);
        sample("", "", value);
    }

    private void histogram(String labels, Histogram histogram) {
        for (int i = 0; i < histogram.bounds().size(); i++) {
            sample(
                    "_bucket",
                    labels + label("le", Keys.plain(histogram.bounds().get(i))),
                    histogram.counts().get(i));
        }
        sample("_bucket", labels + label("le", "+Inf"), histogram.count());
        sample("_sum", labels, histogram.sum());
        sample("_count", labels, histogram.count());
    }

    private void family(String name, String type, String help) {
        family = "fairlane_" + name;
        text.append("# HELP " + family + " " + help + "\n# TYPE " + family + " " + type + "\n");
    }

    /** @param labels each with a comma before it */
    private void sample(String suffix, String labels, double value) {
        text.append(family + suffix + (labels.isEmpty() ? "" : "{" + labels.substring(1) + "}") + " "
                + Keys.plain(value) + "\n");
    }

    private String team(String name) {
        return label("team", activity.teams().contains(name) ? viewer.teamName(name, policy) : Activity.OTHER_TEAMS);
    }

    private static String label(String name, String value) {
        return "," + name + "=\""
                + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }
}
