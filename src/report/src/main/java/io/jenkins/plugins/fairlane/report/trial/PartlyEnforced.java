package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.pass.Rollout;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fairlane on the enforced agents, and then {@link Stock} on the others, by Priority Sorter's priorities if there are any. */
final class PartlyEnforced implements Planner {
    /** By task id. */
    private final Map<String, Integer> priorities = new HashMap<>();

    private final int defaultPriority;
    private final Stock stock;

    PartlyEnforced(Scenario scenario) {
        stock = new Stock(scenario, PartlyEnforced::isLeftToJenkins);
        Policy order = scenario.otherPlugins().order();
        defaultPriority = order == null ? 0 : order.defaultPriority();
        if (order != null) {
            ReplayInput.of(scenario.withoutFairlane(order))
                    .scripts()
                    .forEach(script -> priorities.put(
                            script.task().id(), script.task().spec().priority()));
        }
    }

    @Override
    public Plan plan(Snapshot snapshot, Memory memory) {
        Plan own = Rollout.plan(snapshot, memory, (task, agent) -> true, Pass::plan);
        Plan others = planOutside(snapshot, memory, own);
        List<Start> outside = both(others.starts(), others.orders());
        if (outside.isEmpty()) {
            return own;
        }
        Set<String> started = outside.stream().map(start -> start.task().id()).collect(Collectors.toSet());
        List<Verdict> verdicts = own.verdicts().stream()
                .map(verdict -> new Verdict(
                        verdict.tasks().stream()
                                .filter(task -> !started.contains(task.id()))
                                .toList(),
                        verdict.reason()))
                .filter(verdict -> !verdict.tasks().isEmpty())
                .toList();
        // The plan may have kept room for one of them.
        boolean again = outside.stream()
                .anyMatch(start -> snapshot.agentsOf(start.task()).enforcedAnywhere());
        return own.withStarts(both(own.starts(), others.starts()), both(own.orders(), others.orders()))
                .withVerdicts(verdicts)
                .withTimes(again ? snapshot.now() : own.nextPassAt(), own.periodEndsAt());
    }

    private Plan planOutside(Snapshot snapshot, Memory memory, Plan own) {
        Farm farm = new Farm(snapshot, memory);
        List<Start> placed = both(own.starts(), own.orders());
        placed.forEach(start -> farm.place(
                start.task(), Objects.requireNonNull(farm.agent(start.host().name()))));
        Set<String> ordered =
                own.orders().stream().map(start -> start.task().id()).collect(Collectors.toSet());
        Map<Integer, List<List<Task>>> byPriority = new TreeMap<>();
        for (Verdict verdict : own.verdicts()) {
            Task example = verdict.example();
            if (!ordered.contains(example.id())
                    && farm.label(example.label()).agents().stream()
                            .anyMatch(agent -> agent.idleExecutors() > 0
                                    && isLeftToJenkins(snapshot.agentsOf(example), agent.host()))) {
                verdict.tasks().stream()
                        .sorted(Task.BY_SUBMISSION)
                        .collect(Collectors.groupingBy(task -> priorities.getOrDefault(task.id(), defaultPriority)))
                        .forEach((priority, alike) -> byPriority
                                .computeIfAbsent(priority, absent -> new ArrayList<>())
                                .add(alike));
            }
        }
        return stock.plan(farm, byPriority.values());
    }

    /** One cloud that is not enforced leaves all of the label's clouds to Jenkins. */
    private static boolean isLeftToJenkins(LabelAgents label, Host host) {
        return host.isCloud() ? !label.clouds().stream().allMatch(Host::enforced) : !host.enforced();
    }

    private static List<Start> both(Collection<Start> first, Collection<Start> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
