package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where tasks wait, which agents idle and which jobs hold an executor in vain, and replays a remedy for each. It
 * keeps those that gain something, and leave no task unrun.
 */
final class Advisor {
    private static final int MOST_OF_A_KIND = 3;
    private static final int MOST_NAMES = 10;
    private static final double IDLE_SHARE = 0.05;
    /** A wait shorter than this is Jenkins' own latency. */
    private static final double LEAST_SECONDS = 1;
    /** Of all the waiting. Any change to a replay moves it by about as much. */
    private static final double LEAST_SHARE = 0.01;

    private final Baseline baseline;
    private final Scenario scenario;
    private final Schedule schedule;
    private final Scoring scoring;
    private final Function<Contender, Schedule> replay;
    private final Figures before;

    Advisor(Baseline baseline, Schedule schedule, Scoring scoring, Function<Contender, Schedule> replay) {
        this.baseline = baseline;
        this.scenario = baseline.contender.scenario();
        this.schedule = schedule;
        this.scoring = scoring;
        this.replay = replay;
        before = scoring.overall(baseline.contender, schedule);
    }

    /** The bottlenecks first, and of those the one where one more buys most. */
    List<Advice> advice() {
        List<Advice> advice = new ArrayList<>();
        // Labels that would get the same agent or slot are advised on once.
        Set<String> added = new HashSet<>();
        largest(schedule.waits(), task -> List.of(task.label()))
                .forEach((label, seconds) ->
                        moreFor(label, share(seconds), added).ifPresent(advice::add));
        DeclaredResources declared = schedule.fleet().policy().resources();
        largest(
                        schedule.waits(),
                        task -> task.resources().only(declared::hasTotal).names())
                .forEach((name, seconds) -> tried(
                                "One more of the resource " + name,
                                share(seconds),
                                scenario.withTotal(name, declared.totals().of(name) + 1))
                        .ifPresent(advice::add));
        advice.removeIf(one -> !gains(one));
        advice.sort(Comparator.comparingDouble(Advice::waitingSaved).reversed());
        withoutIdleAgents().ifPresent(advice::add);
        Set<@Nullable String> parents =
                scenario.tasks().stream().map(ScenarioTask::parent).collect(Collectors.toSet());
        largest(
                        schedule.lastRuns().map(run -> Map.entry(run.task(), heldInVain(run, parents))),
                        task -> List.of(task.job()))
                .forEach((job, seconds) -> tried(
                                "Let " + job + " wait outside node",
                                "It holds an executor for " + Numbers.duration(seconds) + " while it only waits.",
                                unnested(job))
                        .filter(this::gains)
                        .ifPresent(advice::add));
        return advice;
    }

    private boolean gains(Advice advice) {
        return advice.waitingSaved() >= Math.max(LEAST_SECONDS, LEAST_SHARE * before.waiting());
    }

    /** An agent if there is one to copy, else a slot in a cloud that has a cap. */
    private Optional<Advice> moreFor(String label, String evidence, Set<String> added) {
        String purpose = " for " + DayTotals.labelName(label);
        FarmChanges changes = new FarmChanges(scenario);
        Optional<ScenarioAgent> model = changes.modelFor(label);
        if (model.isPresent()) {
            return model.filter(agent -> added.add(agent.agent().name()))
                    .flatMap(agent -> tried(
                            "One more agent like " + agent.agent().name() + purpose,
                            evidence,
                            changes.addCopies(1, agent, null).scenario()));
        }
        return schedule.fleet().agentsOf(label).clouds().stream()
                .map(Host::requireCloud)
                .filter(cloud -> cloud.maxAgents() != Policy.UNLIMITED)
                .findFirst()
                .filter(cloud -> added.add(Cloud.hostName(cloud.name())))
                .flatMap(cloud -> tried(
                        "One more slot in the cloud " + cloud.name() + purpose,
                        evidence,
                        changes.setCap(cloud.maxAgents() + 1, cloud.name()).scenario()));
    }

    /** The last agent of a label that is in use stays, however little it does. */
    private Optional<Advice> withoutIdleAgents() {
        Schedule real = Schedule.recordedIn(scenario).orElse(schedule);
        double until = real.end();
        Map<String, Double> busy =
                real.runs().stream().collect(Collectors.groupingBy(Run::agent, Collectors.summingDouble(Run::seconds)));
        List<Agent> live = scenario.agents().stream()
                .map(ScenarioAgent::atTheEnd)
                .filter(agent -> agent.executors() > 0)
                .sorted(Comparator.comparingDouble(agent -> busy.getOrDefault(agent.name(), 0.0)))
                .toList();
        Map<String, Set<String>> labels =
                live.stream().collect(Collectors.toMap(Agent::name, agent -> agent.labelsUnder(scenario.policy())));
        List<Set<String>> serving = scenario.tasks().stream()
                .map(ScenarioTask::label)
                .distinct()
                .map(LabelExpression::parse)
                .<Set<String>>map(label -> labels.keySet().stream()
                        .filter(name -> label.test(labels.get(name)))
                        .collect(Collectors.toCollection(HashSet::new)))
                .toList();
        List<String> idle = new ArrayList<>();
        for (Agent agent : live) {
            if (busy.getOrDefault(agent.name(), 0.0) < IDLE_SHARE * until * agent.executors()
                    && !FarmChanges.isController(agent)
                    && !serving.contains(Set.of(agent.name()))) {
                serving.forEach(agents -> agents.remove(agent.name()));
                idle.add(agent.name());
            }
        }
        if (idle.isEmpty()) {
            return Optional.empty();
        }

        Set<String> gone = Set.copyOf(idle);
        List<ScenarioAgent> rest = scenario.agents().stream()
                .filter(agent -> !gone.contains(agent.agent().name()))
                .toList();
        return tried(
                "Do without " + Numbers.few(idle, MOST_NAMES),
                "Each is busy less than " + Math.round(100 * IDLE_SHARE) + "% of the time.",
                scenario.with(rest, scenario.clouds(), scenario.tasks()));
    }

    /** In a pause, or while its nested tasks wait and run. */
    private double heldInVain(Run run, Set<@Nullable String> parents) {
        ScenarioTask task = scenario.tasks().get((int) run.task().sequence());
        ScenarioAgent agent = schedule.agents().get(run.agent());
        double speed = agent == null ? 1 : agent.speed();
        return parents.contains(task.id())
                ? Math.max(0, run.seconds() - task.duration() / speed - task.tail())
                : task.paused() / speed;
    }

    /** The groups with the most seconds. */
    private static Map<String, Double> largest(
            Stream<Map.Entry<Task, Double>> seconds, Function<Task, Collection<String>> groups) {
        Map<String, Double> sums = new TreeMap<>();
        seconds.forEach(
                task -> groups.apply(task.getKey()).forEach(group -> sums.merge(group, task.getValue(), Double::sum)));
        return sums.entrySet().stream()
                .filter(sum -> sum.getValue() >= LEAST_SECONDS)
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MOST_OF_A_KIND)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Double::sum, LinkedHashMap::new));
    }

    private String share(double seconds) {
        return "Its tasks do " + Math.round(100 * seconds / before.waiting()) + "% of all the waiting.";
    }

    /** Empty if it leaves tasks unrun. */
    private Optional<Advice> tried(String change, String evidence, Scenario changed) {
        Contender contender = baseline.contender.changed(change, changed);
        Schedule after = replay.apply(contender);
        // A resource has no price, and nor has a change to a job.
        boolean priced =
                !changed.agents().equals(scenario.agents()) || !changed.clouds().equals(scenario.clouds());
        return baseline.isComparable(after)
                ? Optional.of(new Advice(
                        baseline.contender.name(),
                        change,
                        evidence,
                        changed.tasks().equals(scenario.tasks()),
                        before,
                        scoring.overall(contender, after),
                        priced ? baseline.extraCost(contender, after) : Double.NaN))
                : Optional.empty();
    }

    /** The workload if that job gave its executor back before it waits. What follows comes as much later. */
    private Scenario unnested(String job) {
        Map<String, ScenarioTask> own = scenario.tasks().stream()
                .filter(task -> task.job().equals(job))
                .collect(Collectors.toMap(ScenarioTask::id, task -> task));
        Map<String, List<String>> nested = scenario.tasks().stream()
                .filter(task -> own.containsKey(task.parent()))
                .collect(Collectors.groupingBy(
                        ScenarioTask::parent, Collectors.mapping(ScenarioTask::id, Collectors.toList())));
        List<ScenarioTask> tasks = new ArrayList<>();
        for (ScenarioTask task : scenario.tasks()) {
            Set<String> earlier = new LinkedHashSet<>(task.after());
            Deque<String> open = new ArrayDeque<>(earlier);
            double pause = task.after().stream()
                    .map(own::get)
                    .filter(Objects::nonNull)
                    .mapToDouble(ScenarioTask::paused)
                    .max()
                    .orElse(0);
            while (!open.isEmpty()) {
                nested.getOrDefault(open.pop(), List.of()).stream()
                        .filter(earlier::add)
                        .forEach(open::add);
            }
            boolean released = own.containsKey(task.parent());
            if (released) {
                earlier.add(task.parent());
            }
            boolean waits = own.containsKey(task.id());
            tasks.add(new ScenarioTask(
                    task.id(),
                    waits ? task.duration() - task.paused() + task.tail() : task.duration(),
                    task.submit(),
                    task.job(),
                    task.block(),
                    task.build(),
                    task.label(),
                    released ? null : task.parent(),
                    List.copyOf(earlier),
                    released && task.after().isEmpty() ? 0 : task.delay() + pause,
                    task.options(),
                    task.facts(),
                    task.outcome(),
                    waits ? 0 : task.tail(),
                    waits ? 0 : task.paused(),
                    task.queueing(),
                    task.recorded()));
        }
        return scenario.with(scenario.agents(), scenario.clouds(), tasks);
    }
}
