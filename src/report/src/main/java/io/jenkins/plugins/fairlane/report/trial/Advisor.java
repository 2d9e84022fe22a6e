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
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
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

/** Finds where tasks wait, which agents idle and which jobs hold an executor in vain, and replays a remedy for each. */
final class Advisor {
    private static final int MOST_OF_A_KIND = 3;
    private static final int MOST_NAMES = 10;
    private static final double IDLE_SHARE = 0.05;
    /** A wait shorter than this is Jenkins' own latency. */
    private static final double LEAST_SECONDS = 1;

    private final Contender asIs;
    private final Scenario scenario;
    private final Schedule schedule;
    private final Figures before;
    /** Labels that would get the same agent are advised on once. */
    private final Set<String> copied = new HashSet<>();

    private final Function<Contender, Schedule> replay;

    Advisor(Contender asIs, Schedule schedule, Figures before, Function<Contender, Schedule> replay) {
        this.asIs = asIs;
        this.scenario = asIs.scenario();
        this.schedule = schedule;
        this.before = before;
        this.replay = replay;
    }

    /** The bottlenecks first, and of those the one where one more buys most. */
    List<Advice> advice() {
        List<Advice> advice = new ArrayList<>();
        largest(run -> List.of(run.task().label()), Advisor::waited)
                .forEach((label, seconds) -> moreFor(label, share(seconds)).ifPresent(advice::add));
        DeclaredResources declared = scenario.policy().resources();
        largest(run -> run.task().resources().only(declared::hasTotal).names(), Advisor::waited)
                .forEach((name, seconds) -> advice.add(tried(
                        "One more of the resource " + name,
                        share(seconds),
                        new FarmChanges(scenario)
                                .setTotal(name, declared.totals().of(name) + 1)
                                .scenario())));
        advice.sort(Comparator.comparingDouble(Advice::waitingSaved).reversed());
        withoutIdleAgents().ifPresent(advice::add);
        Set<String> parents = scenario.tasks().stream()
                .map(ScenarioTask::parent)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        largest(run -> List.of(run.task().job()), run -> heldInVain(run, parents))
                .forEach((job, seconds) -> advice.add(tried(
                        "Let " + job + " wait outside node",
                        "It holds an executor for " + Numbers.duration(seconds) + " while it only waits.",
                        Unnesting.of(scenario, job))));
        return advice;
    }

    /** An agent if there is one to copy, else a slot in a cloud that has a cap. */
    private Optional<Advice> moreFor(String label, String evidence) {
        String purpose = " for " + DayTotals.labelName(label);
        FarmChanges changes = new FarmChanges(scenario);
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
                .map(host -> Objects.requireNonNull(host.cloud()))
                .filter(cloud -> cloud.maxAgents() != Policy.UNLIMITED)
                .findFirst()
                .map(cloud -> tried(
                        "One more slot in the cloud " + cloud.name() + purpose,
                        evidence,
                        changes.setCap(cloud.maxAgents() + 1, cloud.name()).scenario()));
    }

    /** The last agent of a label that is in use stays, however little it does. */
    private Optional<Advice> withoutIdleAgents() {
        Schedule real = Schedule.recordedIn(scenario).orElse(schedule);
        double until = real.end();
        Map<String, Double> busy = real.runs().stream()
                .collect(Collectors.groupingBy(Run::agent, Collectors.summingDouble(run -> run.end() - run.start())));
        List<Agent> live = scenario.agents().stream()
                .map(ScenarioAgent::atTheEnd)
                .filter(agent -> agent.executors() > 0)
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
        Set<String> idle = new LinkedHashSet<>();
        for (Agent agent : live.stream()
                .sorted(Comparator.comparingDouble(one -> busy.getOrDefault(one.name(), 0.0)))
                .toList()) {
            if (busy.getOrDefault(agent.name(), 0.0) < IDLE_SHARE * until * agent.executors()
                    && !serving.contains(Set.of(agent.name()))) {
                serving.forEach(agents -> agents.remove(agent.name()));
                idle.add(agent.name());
            }
        }
        if (idle.isEmpty()) {
            return Optional.empty();
        }

        List<ScenarioAgent> rest = scenario.agents().stream()
                .filter(agent -> !idle.contains(agent.agent().name()))
                .toList();
        return Optional.of(tried(
                "Do without " + Numbers.few(List.copyOf(idle), MOST_NAMES),
                "Each is busy less than " + Math.round(100 * IDLE_SHARE) + "% of the time.",
                scenario.with(rest, scenario.clouds(), scenario.tasks())));
    }

    /** In a pause, or while its nested tasks wait and run. */
    private double heldInVain(Run run, Set<String> parents) {
        ScenarioTask task = scenario.tasks().get((int) run.task().sequence());
        ScenarioAgent agent = schedule.agents().get(run.agent());
        double speed = agent == null ? 1 : agent.speed();
        return parents.contains(task.id())
                ? Math.max(0, run.end() - run.start() - task.duration() / speed - task.tail())
                : task.paused() / speed;
    }

    private Map<String, Double> largest(Function<Run, Collection<String>> groups, ToDoubleFunction<Run> seconds) {
        Map<String, Double> sums = new TreeMap<>();
        schedule.runs().stream()
                .filter(run -> !run.outcome().runsAgain())
                .forEach(run ->
                        groups.apply(run).forEach(group -> sums.merge(group, seconds.applyAsDouble(run), Double::sum)));
        return sums.entrySet().stream()
                .filter(sum -> sum.getValue() >= LEAST_SECONDS)
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MOST_OF_A_KIND)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Double::sum, LinkedHashMap::new));
    }

    private String share(double seconds) {
        return "Its tasks do " + Math.round(100 * seconds / (before.meanWait() * before.tasks()))
                + "% of all the waiting.";
    }

    private Advice tried(String change, String evidence, Scenario changed) {
        Schedule after = replay.apply(new Contender(change, asIs.role(), changed, asIs.planner()));
        Figures figures = Tally.overall(after, new Occupancy(after).capacity());
        return new Advice(asIs.name(), change, evidence, changed.tasks().equals(scenario.tasks()), before, figures);
    }

    private static double waited(Run run) {
        return run.start() - run.task().submitted();
    }
}
