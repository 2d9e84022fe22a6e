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
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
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
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds where tasks wait, which agents idle and which jobs hold an executor in vain, and replays a remedy for each. */
record Advisor(Contender asIs, Schedule schedule, Figures before, Function<Contender, Schedule> replay) {
    private static final int MOST_OF_A_KIND = 3;
    private static final int MOST_NAMES = 10;
    private static final double IDLE_SHARE = 0.05;
    /** A wait shorter than this is Jenkins' own latency. */
    private static final double LEAST_SECONDS = 1;

    /** The bottlenecks first, and of those the one where one more buys most. */
    List<Advice> advice() {
        Scenario scenario = asIs.scenario();
        List<Advice> advice = new ArrayList<>();
        // Labels that would get the same agent are advised on once.
        Set<String> copied = new HashSet<>();
        largest(run -> List.of(run.task().label()), Run::waited)
                .forEach((label, seconds) ->
                        moreFor(label, share(seconds), copied).ifPresent(advice::add));
        DeclaredResources declared = scenario.policy().resources();
        largest(run -> run.task().resources().only(declared::hasTotal).names(), Run::waited)
                .forEach((name, seconds) -> advice.add(tried(
                        "One more of the resource " + name,
                        share(seconds),
                        new FarmChanges(scenario)
                                .setTotal(name, declared.totals().of(name) + 1)
                                .scenario())));
        advice.sort(Comparator.comparingDouble(Advice::waitingSaved).reversed());
        withoutIdleAgents(scenario).ifPresent(advice::add);
        Set<@Nullable String> parents =
                scenario.tasks().stream().map(ScenarioTask::parent).collect(Collectors.toSet());
        largest(run -> List.of(run.task().job()), run -> heldInVain(run, parents))
                .forEach((job, seconds) -> advice.add(tried(
                        "Let " + job + " wait outside node",
                        "It holds an executor for " + Numbers.duration(seconds) + " while it only waits.",
                        unnested(scenario, job))));
        return advice;
    }

    /** An agent if there is one to copy, else a slot in a cloud that has a cap. */
    private Optional<Advice> moreFor(String label, String evidence, Set<String> copied) {
        String purpose = " for " + DayTotals.labelName(label);
        FarmChanges changes = new FarmChanges(asIs.scenario());
        Optional<ScenarioAgent> model = changes.modelFor(label);
        if (model.isPresent()) {
            return model.map(agent -> agent.agent().name())
                    .filter(copied::add)
                    .map(name -> tried(
                            "One more agent like " + name + purpose,
                            evidence,
                            changes.addAgents(1, label, null).scenario()));
        }
        return schedule.fleet().agentsOf(label).clouds().stream()
                .map(Host::requireCloud)
                .filter(cloud -> cloud.maxAgents() != Policy.UNLIMITED)
                .findFirst()
                .map(cloud -> tried(
                        "One more slot in the cloud " + cloud.name() + purpose,
                        evidence,
                        changes.setCap(cloud.maxAgents() + 1, cloud.name()).scenario()));
    }

    /** The last agent of a label that is in use stays, however little it does. */
    private Optional<Advice> withoutIdleAgents(Scenario scenario) {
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
        return Optional.of(tried(
                "Do without " + Numbers.few(idle, MOST_NAMES),
                "Each is busy less than " + Math.round(100 * IDLE_SHARE) + "% of the time.",
                scenario.with(rest, scenario.clouds(), scenario.tasks())));
    }

    /** In a pause, or while its nested tasks wait and run. */
    private double heldInVain(Run run, Set<@Nullable String> parents) {
        ScenarioTask task = asIs.scenario().tasks().get((int) run.task().sequence());
        ScenarioAgent agent = schedule.agents().get(run.agent());
        double speed = agent == null ? 1 : agent.speed();
        return parents.contains(task.id())
                ? Math.max(0, run.seconds() - task.duration() / speed - task.tail())
                : task.paused() / speed;
    }

    private Map<String, Double> largest(Function<Run, Collection<String>> groups, ToDoubleFunction<Run> seconds) {
        Map<String, Double> sums = new TreeMap<>();
        schedule.lastRuns()
                .forEach(run ->
                        groups.apply(run).forEach(group -> sums.merge(group, seconds.applyAsDouble(run), Double::sum)));
        return sums.entrySet().stream()
                .filter(sum -> sum.getValue() >= LEAST_SECONDS)
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MOST_OF_A_KIND)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Double::sum, LinkedHashMap::new));
    }

    private String share(double seconds) {
        return "Its tasks do " + Math.round(100 * seconds / before.waiting()) + "% of all the waiting.";
    }

    private Advice tried(String change, String evidence, Scenario changed) {
        Schedule after = replay.apply(new Contender(change, asIs.role(), changed, asIs.planner()));
        Figures figures = Figures.of(after, new Occupancy(after).utilization().capacity());
        boolean sameBuilds = changed.tasks().equals(asIs.scenario().tasks());
        return new Advice(asIs.name(), change, evidence, sameBuilds, before, figures);
    }

    /** The workload if that job gave its executor back before it waits. What follows comes as much later. */
    private static Scenario unnested(Scenario scenario, String job) {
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
                    task.recorded()));
        }
        return scenario.with(scenario.agents(), scenario.clouds(), tasks);
    }
}
