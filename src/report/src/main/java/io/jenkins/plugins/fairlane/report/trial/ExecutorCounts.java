package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds like agents whose executors are too few or too many for their cores and memory, and replays other counts. */
final class ExecutorCounts {
    /** Of the time that tasks run on the agents. A replay lets the others use nothing, so more of them would seem to fit. */
    static final double LEAST_MEASURED = 0.9;

    /** Of the tasks' time. */
    private static final double LEAST_SLOWED = 0.1;

    private final Scenario scenario;
    private final Schedule schedule;
    private final Advisor advisor;
    private final Set<@Nullable String> parents;

    ExecutorCounts(Scenario scenario, Schedule schedule, Advisor advisor) {
        this.scenario = scenario;
        this.schedule = schedule;
        this.advisor = advisor;
        parents = scenario.tasks().stream().map(ScenarioTask::parent).collect(Collectors.toSet());
    }

    /** For the busiest kinds of agent. */
    List<Advice> advice() {
        return groups().stream()
                .filter(group -> group.measured > 0 || group.killed > 0)
                .sorted(Comparator.comparingDouble(group -> -group.work))
                .limit(Advisor.MOST_OF_A_KIND)
                .flatMap(group -> (group.killed > 0 || group.slowed > LEAST_SLOWED * group.work
                                ? fewer(group)
                                : more(group))
                        .stream())
                .toList();
    }

    /** Kills that are avoided count before time, since a killed build is over soon. */
    private Optional<Advice> fewer(Group group) {
        String evidence = group.killed > 0
                ? "In the replay, memory runs out there for " + Numbers.count(group.killed, "task") + "."
                : "Tasks there take " + Math.round(100 * group.slowed / group.work) + "% longer for lack of cores.";
        int executors = group.kind.executors();
        return best(
                group,
                IntStream.of(executors * 3 / 4, executors / 2, executors / 4).map(count -> Math.max(1, count)),
                evidence,
                (before, after) -> after.killed() < before.killed()
                        ? 2 * (before.killed() - after.killed()) >= group.killed
                        : isFaster(before, after));
    }

    private Optional<Advice> more(Group group) {
        if (group.measured < LEAST_MEASURED * group.work) {
            return Optional.empty();
        }
        int executors = group.kind.executors();
        Size size = group.kind.size();
        double cpus = executors * group.cpuSeconds / group.measured;
        double memoryMb = executors * group.memoryMbSeconds / group.measured;
        if (group.waited < Advisor.LEAST_SECONDS || cpus >= size.cpus() || memoryMb >= size.memoryMb()) {
            return Optional.empty();
        }
        int most = FarmChanges.executorsToPack(size);
        return best(
                group,
                IntStream.of((3 * executors + 1) / 2, 2 * executors, 4 * executors)
                        .map(count -> Math.min(most, count))
                        .filter(count -> count > executors),
                "With every executor busy, tasks there use about " + Numbers.cpus(cpus) + " of "
                        + Numbers.cpus(size.cpus()) + " CPUs and " + Numbers.memory(memoryMb) + " of "
                        + Numbers.memory(size.memoryMb()) + ".",
                ExecutorCounts::isFaster);
    }

    /** By time to result: more executors always shorten waits, also where they only make runs slower. */
    private static boolean isFaster(Figures before, Figures after) {
        double mean = before.timeToResult().mean();
        return after.killed() <= before.killed()
                && mean - after.timeToResult().mean() >= Math.max(Advisor.LEAST_SECONDS, Advisor.LEAST_SHARE * mean);
    }

    /** @param counts the nearest first, which is kept unless a further one is better still */
    private Optional<Advice> best(
            Group group, IntStream counts, String evidence, BiPredicate<Figures, Figures> better) {
        int executors = group.kind.executors();
        Advice best = null;
        for (int count : counts.distinct().filter(other -> other != executors).toArray()) {
            Optional<Advice> tried = advisor.tried(
                    "Give " + Numbers.few(group.names, Advisor.MOST_NAMES) + " " + Numbers.count(count, "executor")
                            + (group.names.size() > 1 ? " each" : "") + " instead of " + executors,
                    evidence,
                    new FarmChanges(scenario)
                            .setExecutors(count, Set.copyOf(group.names))
                            .scenario());
            if (tried.isPresent()
                    && better.test(
                            best == null ? tried.get().before() : best.after(),
                            tried.get().after())) {
                best = tried.get();
            } else if (best != null || group.killed == 0) {
                // Only kills may need a further step to fall, and far too few executors make a slow replay.
                break;
            }
        }
        return Optional.ofNullable(best);
    }

    private List<Group> groups() {
        Map<Kind, Group> byKind = new LinkedHashMap<>();
        Map<String, Group> byAgent = new HashMap<>();
        for (ScenarioAgent each : scenario.agents()) {
            Agent agent = each.atTheEnd();
            Size size = FarmChanges.sizeOf(agent, scenario);
            if (agent.executors() > 0 && size.cpus() > 0 && size.memoryMb() > 0 && !FarmChanges.isController(agent)) {
                Set<String> labels = new HashSet<>(agent.labels());
                labels.remove(agent.name());
                Group group = byKind.computeIfAbsent(new Kind(size, agent.executors(), labels), Group::new);
                group.names.add(agent.name());
                byAgent.put(agent.name(), group);
            }
        }
        schedule.lastRuns()
                .filter(run -> byAgent.containsKey(run.agent()))
                .forEach(run -> add(run, byAgent.get(run.agent())));
        if (scenario.isRecorded()) {
            // A replay's kills are evidence only where there really were some.
            Set<Group> suffered = scenario.tasks().stream()
                    .map(ScenarioTask::recorded)
                    .filter(run -> run != null && run.killed())
                    .map(run -> byAgent.get(run.agent()))
                    .collect(Collectors.toSet());
            byKind.values().stream().filter(group -> !suffered.contains(group)).forEach(group -> group.killed = 0);
        }
        return List.copyOf(byKind.values());
    }

    private void add(Run run, Group group) {
        ScenarioTask task = scenario.tasks().get((int) run.task().sequence());
        ScenarioAgent agent = schedule.agents().get(run.agent());
        // What happened under an earlier count says nothing against the present one.
        boolean asNow = agent.at(run.start()).executors() == group.kind.executors();
        double work = task.duration() / agent.speed();
        group.work += work;
        // One that uses no CPU may do its work where it cannot be seen.
        if (!task.used().usesNoCpu()) {
            group.measured += work;
            group.cpuSeconds += work * task.used().cpus();
            group.memoryMbSeconds += work * task.used().memoryMb();
        }
        if (asNow) {
            group.waited += run.waited();
            group.killed += run.outcome() == Outcome.KILLED && task.outcome() != Outcome.KILLED ? 1 : 0;
            group.slowed += parents.contains(task.id()) ? 0 : Math.max(0, run.seconds() - work - task.tail());
        }
    }

    private record Kind(Size size, int executors, Set<String> labels) {}

    /** Agents of one kind, and the sums of what ran there. Times are seconds. */
    private static final class Group {
        private final Kind kind;
        private final List<String> names = new ArrayList<>();
        private double work;
        private double measured;
        private double cpuSeconds;
        private double memoryMbSeconds;
        private double waited;
        private double slowed;
        private int killed;

        Group(Kind kind) {
            this.kind = kind;
        }
    }
}
