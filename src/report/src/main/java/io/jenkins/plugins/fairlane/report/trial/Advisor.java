package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds where tasks wait, which agents idle or are sized wrongly and which jobs hold an executor in vain, and replays a remedy for each. It
 * keeps those that gain something, and leave no task unrun or killed.
 */
final class Advisor {
    static final int MOST_OF_A_KIND = 3;
    static final int MOST_NAMES = 10;
    /** A wait shorter than this is Jenkins' own latency. */
    static final double LEAST_SECONDS = 1;
    /** Of all the waiting. Any change to a replay moves it by about as much. */
    static final double LEAST_SHARE = 0.01;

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
        if (scenario.tasks().stream().anyMatch(task -> !task.used().isNone())) {
            advice.addAll(new ExecutorCounts(scenario, schedule, this).advice());
            advice.addAll(new PodRequests(scenario, schedule, this).advice());
        }
        withoutIdleAgents().ifPresent(advice::add);
        WaitsInsideNode inside = new WaitsInsideNode(scenario);
        largest(inside.secondsIn(schedule), task -> List.of(task.job()))
                .forEach((job, seconds) -> tried(
                                "Let " + job + " wait outside node",
                                "It holds an executor for " + Numbers.duration(seconds) + " while it only waits.",
                                inside.movedOutside(job))
                        .filter(this::gains)
                        .ifPresent(advice::add));
        return advice;
    }

    private boolean gains(Advice advice) {
        return advice.waitingSaved() >= Math.max(LEAST_SECONDS, LEAST_SHARE * before.waiting());
    }

    /** An agent if there is one to copy, else a slot in a cloud that has a cap. */
    private Optional<Advice> moreFor(String label, String evidence, Set<String> added) {
        String purpose = label.equals(DayTotals.labelName(label)) ? " for " + label : " for tasks without a label";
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

    private Optional<Advice> withoutIdleAgents() {
        List<String> idle =
                IdleAgents.of(scenario, Schedule.recordedIn(scenario).orElse(schedule));
        if (idle.isEmpty()) {
            return Optional.empty();
        }
        Set<String> gone = Set.copyOf(idle);
        List<ScenarioAgent> rest = scenario.agents().stream()
                .filter(agent -> !gone.contains(agent.agent().name()))
                .toList();
        return tried(
                "Do without " + Numbers.few(idle, MOST_NAMES),
                "Each is busy less than " + Math.round(100 * IdleAgents.SHARE) + "% of the time that it is online.",
                scenario.with(rest, scenario.clouds(), scenario.tasks()));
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

    /** For a change that leaves the schedule as it is. */
    Advice untried(String change, String evidence) {
        return new Advice(baseline.contender.name(), change, evidence, true, before, before, Double.NaN, false, null);
    }

    /** Empty if it leaves tasks unrun, or has more killed. */
    Optional<Advice> tried(String change, String evidence, Scenario changed) {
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
                        priced ? baseline.extraCost(contender, after) : Double.NaN,
                        true,
                        null))
                : Optional.empty();
    }
}
