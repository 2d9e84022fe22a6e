package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.history.SizeHistory;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.BranchKind;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the blocks whose pods ask for far more than they use. */
final class PodRequests {
    private static final int LEAST_RUNS = 3;

    /** A request must be so many times what would do. */
    private static final double FAR_MORE = 2;

    /** Jenkins' own process in the pod, which is no part of a task's figures. */
    private static final Size AGENT = new Size(0.1, 256);

    private static final int MB_STEP = 64;

    /** About what a core costs as much as. */
    private static final double GB_PER_CPU = 4;

    private final Scenario scenario;
    private final Schedule schedule;
    private final Advisor advisor;

    PodRequests(Scenario scenario, Schedule schedule, Advisor advisor) {
        this.scenario = scenario;
        this.schedule = schedule;
        this.advisor = advisor;
    }

    /** Those that free most. */
    List<Advice> advice() {
        Map<String, List<Run>> byBlock = new LinkedHashMap<>();
        schedule.lastRuns()
                .filter(run -> !requestsOf(run).isNone() && hostOf(run).isCloud())
                .forEachOrdered(run -> byBlock.computeIfAbsent(nameOf(taskOf(run)), first -> new ArrayList<>())
                        .add(run));
        return byBlock.entrySet().stream()
                .flatMap(block -> cut(block.getKey(), block.getValue()).stream())
                .sorted(Comparator.comparingDouble(
                        cut -> -cut.freed().cpuHours() - cut.freed().gbHours() / GB_PER_CPU))
                .limit(Advisor.MOST_OF_A_KIND)
                .map(this::advise)
                .toList();
    }

    /** A run that was killed or used no CPU has not shown what it needs: its work may be in another container. */
    private Optional<Cut> cut(String name, List<Run> runs) {
        List<Size> measured = runs.stream()
                .filter(run -> run.outcome() == Outcome.DONE)
                .map(run -> taskOf(run).used())
                .filter(used -> !used.usesNoCpu() && used.memoryMb() > 0)
                .toList();
        if (measured.size()
                        < Math.max(
                                LEAST_RUNS,
                                ExecutorCounts.LEAST_MEASURED
                                        * runs.stream()
                                                .filter(run -> run.outcome() == Outcome.DONE)
                                                .count())
                || runs.stream().anyMatch(run -> run.outcome() == Outcome.KILLED)) {
            return Optional.empty();
        }
        Size most = runs.stream().map(run -> taskOf(run).used()).reduce(Size.NONE, Size::max);
        double cpus = Math.ceil(10 * (SizeHistory.MARGIN * most.cpus() + AGENT.cpus())) / 10;
        int memoryMb = MB_STEP * (int) Math.ceil((SizeHistory.MARGIN * most.memoryMb() + AGENT.memoryMb()) / MB_STEP);
        // Its template may have been mended since the earlier runs.
        Size asked = requestsOf(runs.get(runs.size() - 1));
        Size enough = Size.of(
                asked.cpus() >= FAR_MORE * cpus ? cpus : 0, asked.memoryMb() >= FAR_MORE * memoryMb ? memoryMb : 0);
        if (enough.isNone()) {
            return Optional.empty();
        }
        double cpuHours = 0;
        double gbHours = 0;
        for (Run run : runs) {
            Size before = requestsOf(run);
            Size after = lowered(before, enough);
            double hours = (hostOf(run).requireCloud().startSeconds() + run.seconds()) / 3600;
            cpuHours += hours * (before.cpus() - after.cpus());
            gbHours += hours * (before.memoryMb() - after.memoryMb()) / 1024;
        }
        return Optional.of(new Cut(name, runs, asked, most, enough, new Advice.Freed(cpuHours, gbHours)));
    }

    /** Only a quota makes tasks wait for what pods request, so nothing else needs a replay. */
    private Advice advise(Cut cut) {
        String change = "Let the pods of " + cut.name() + " ask for " + words(cut.enough());
        String evidence = "They ask for " + words(cut.asked()) + ", and their "
                + Numbers.count(cut.runs().size(), "run") + " used at most " + words(cut.most())
                + " in the agent's container.";
        boolean quota = cut.runs().stream().anyMatch(run -> !hostOf(run).size().isNone());
        return (quota ? advisor.tried(change, evidence, changed(cut)) : Optional.<Advice>empty())
                .orElseGet(() -> advisor.untried(change, evidence))
                .freeing(cut.freed());
    }

    private Scenario changed(Cut cut) {
        Set<String> ids = cut.runs().stream().map(run -> run.task().id()).collect(Collectors.toSet());
        List<ScenarioTask> tasks = scenario.tasks().stream()
                .map(task -> ids.contains(task.id())
                        ? asking(task, lowered(Size.of(task.options().values()), cut.enough()))
                        : task)
                .toList();
        return scenario.with(scenario.agents(), scenario.clouds(), tasks);
    }

    private static ScenarioTask asking(ScenarioTask task, Size size) {
        return task.asking(new Options(task.options()
                .values()
                .with(Size.CPUS, size.cpus() > 0 ? size.cpus() : null)
                .with(Size.MEMORY_MB, size.memoryMb() > 0 ? size.memoryMb() : null)));
    }

    /** What was not requested stays so. */
    private static Size lowered(Size asked, Size enough) {
        Size least = asked.min(enough);
        return Size.of(Math.min(asked.cpus(), least.cpus()), Math.min(asked.memoryMb(), least.memoryMb()));
    }

    private static String words(Size size) {
        return Stream.of(
                        size.cpus() > 0 ? Numbers.cpus(size.cpus()) + (size.cpus() == 1 ? " CPU" : " CPUs") : "",
                        size.memoryMb() > 0 ? Numbers.count(size.memoryMb()) + " MB" : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" and "));
    }

    /** A project's pull requests count together. */
    private static String nameOf(ScenarioTask task) {
        String job = task.facts().branch() == BranchKind.PULL_REQUEST
                ? task.job().substring(0, task.job().lastIndexOf('/') + 1) + "PR-*"
                : task.job();
        return task.block().isEmpty() ? job : job + " (" + task.block() + ")";
    }

    private Size requestsOf(Run run) {
        return Size.of(taskOf(run).options().values());
    }

    private Host hostOf(Run run) {
        return schedule.hostAt(run.agent(), run.start());
    }

    private ScenarioTask taskOf(Run run) {
        return scenario.tasks().get((int) run.task().sequence());
    }

    /** @param enough only the figures that are to be lowered */
    private record Cut(String name, List<Run> runs, Size asked, Size most, Size enough, Advice.Freed freed) {}
}
