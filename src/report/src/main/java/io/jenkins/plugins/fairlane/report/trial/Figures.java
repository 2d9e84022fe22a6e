package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.report.usage.TimeStatistics;
import io.jenkins.plugins.fairlane.report.usage.TimeToResult;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * How a schedule, or one group of its tasks, fared. Times are seconds, and all are 0 where no task ended.
 *
 * @param builds with or without a time to result
 * @param timeToResult of the builds that have one
 * @param waits those that are known, also of tasks that were cancelled or timed out
 * @param tasks how many ran to their end
 * @param unstarted how many did not
 * @param cancelled those of them that the workload itself takes out of the queue
 * @param killed how many of those that ran were killed for memory
 * @param incomplete whether tasks or waits are missing from these figures
 * @param makespan from the group's first submission to its last end
 * @param compaction the share of the whole farm's capacity that the group put to good use in that time
 * @param lostToPreemption the time that preempted runs had been running
 * @param agentHours how long clouds' agents existed, with their start-up
 */
public record Figures(
        int builds,
        TimeStatistics timeToResult,
        TimeStatistics waits,
        int tasks,
        int unstarted,
        int cancelled,
        int killed,
        boolean incomplete,
        double meanBoundedSlowdown,
        double makespan,
        double compaction,
        int overtakes,
        int preemptions,
        double lostToPreemption,
        double agentHours) {
    private static final TimeStatistics NO_TIMES = TimeStatistics.of(DoubleStream.empty());

    /** Of a group that has no task in a schedule. */
    public static final Figures NONE = new Figures(0, NO_TIMES, NO_TIMES, 0, 0, 0, 0, false, 0, 0, 0, 0, 0, 0, 0);

    /** A task shorter than this counts as this long, or a few instant ones would drown the mean slowdown. */
    private static final double SLOWDOWN_BOUND_SECONDS = 10;

    /** @param lacking whether the whole schedule lacks tasks */
    static Figures of(Schedule schedule, List<ScenarioTask> entries, boolean real, boolean lacking, double capacity) {
        List<TaskTimes> times = TaskTimes.in(schedule, entries, real).toList();
        Collection<TimeToResult> builds = builds(times, schedule, entries);
        int tasks = (int) schedule.lastRuns().count();
        double firstSubmission = DoubleStream.concat(
                        schedule.runs().stream().mapToDouble(run -> run.task().submitted()),
                        schedule.unstarted().stream()
                                .filter(Schedule.Unstarted::submitted)
                                .mapToDouble(left -> left.task().submitted()))
                .min()
                .orElse(0);
        double makespan = tasks == 0 ? 0 : schedule.end() - firstSubmission;
        double used = schedule.runs().stream()
                .filter(run -> run.outcome() == Outcome.DONE && !run.agent().isEmpty())
                .mapToDouble(run -> run.seconds() * size(run, schedule))
                .sum();
        List<Run> preempted = schedule.runs().stream()
                .filter(run -> run.outcome() == Outcome.PREEMPTED)
                .toList();
        return new Figures(
                builds.size(),
                TimeStatistics.of(builds.stream().flatMapToDouble(build -> build.seconds().stream())),
                TimeStatistics.of(times.stream().mapToDouble(TaskTimes::waited).filter(Double::isFinite)),
                tasks,
                schedule.unstarted().size(),
                (int) schedule.unstarted().stream()
                        .filter(Schedule.Unstarted::cancelled)
                        .count(),
                (int) schedule.runs().stream()
                        .filter(run -> run.outcome() == Outcome.KILLED)
                        .count(),
                lacking || times.stream().anyMatch(task -> task.entry().hasUnknownWait()),
                schedule.lastRuns()
                        .mapToDouble(run -> slowdown(run, entries))
                        .average()
                        .orElse(0),
                makespan,
                used == 0 ? 0 : used / (capacity * makespan),
                (int) schedule.runs().stream().filter(run -> run.overtook() > 0).count(),
                preempted.size(),
                preempted.stream().mapToDouble(Run::seconds).sum(),
                cloudHours(schedule).values().stream().reduce(0.0, Double::sum));
    }

    /** How long each cloud's agents existed, by its name. */
    static Map<String, Double> cloudHours(Schedule schedule) {
        Map<String, Double> seconds = new LinkedHashMap<>();
        for (Run run : schedule.runs()) {
            Host host = schedule.fleet().host(run.agent());
            Cloud cloud = host == null ? null : host.cloud();
            if (cloud != null) {
                seconds.merge(cloud.name(), cloud.startSeconds() + run.seconds(), Double::sum);
            }
        }
        seconds.replaceAll((cloud, sum) -> sum / 3600);
        return seconds;
    }

    /** How many tasks its scheduler never let run. */
    public int unrun() {
        return unstarted - cancelled;
    }

    /** The sum of the waits. */
    public double waiting() {
        return waits.mean() * waits.count();
    }

    private static Collection<TimeToResult> builds(
            List<TaskTimes> times, Schedule schedule, List<ScenarioTask> entries) {
        Map<String, TimeToResult> builds = new HashMap<>();
        times.stream()
                .filter(task -> countsAsABuild(task.entry()))
                .forEachOrdered(task -> builds.merge(task.entry().build(), task.span(), TimeToResult::plus));
        schedule.unstarted().stream()
                .filter(left -> !left.cancelled())
                .map(left -> entries.get((int) left.task().sequence()))
                .filter(Figures::countsAsABuild)
                .forEach(entry -> builds.put(entry.build(), TimeToResult.ENDLESS));
        return builds.values();
    }

    /** Not a build that ends after the period, nor an item that left the queue before Jenkins made a build of it. */
    private static boolean countsAsABuild(ScenarioTask task) {
        ScenarioTask.Recorded recorded = task.recorded();
        return recorded == null
                || !recorded.buildGoesOn()
                        && (recorded.start() != null || !task.build().equals(task.id()));
    }

    private static int size(Run run, Schedule schedule) {
        return schedule.hostAt(run.agent(), run.start()).maxLoad() == Policy.UNLIMITED
                ? 1
                : run.task().load();
    }

    private static double slowdown(Run run, List<ScenarioTask> entries) {
        double blocked = entries.get((int) run.task().sequence()).queueing().blocked();
        return Math.max(1, (blocked + run.waited() + run.seconds()) / Math.max(run.seconds(), SLOWDOWN_BOUND_SECONDS));
    }
}
