package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.CpuSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Everything that a replay runs through.
 *
 * @param start the farm at the beginning
 * @param memory the scheduler's memory at the beginning; a replay changes it
 * @param scripts one for every task, those already running or waiting at the start too
 * @param agents those that are not simply sound and of normal speed, at least
 */
public record ReplayInput(Snapshot start, Memory memory, List<TaskScript> scripts, List<ScenarioAgent> agents) {
    /** @throws InvalidInputException if the scenario names a resource that its policy does not declare */
    public static ReplayInput of(Scenario scenario) {
        scenario.requireKnownResources();
        Fleet fleet = fleet(scenario);
        Memory memory = new Memory();
        Map<String, CpuSample> cpu = new HashMap<>();
        for (ScenarioAgent agent : scenario.agents()) {
            String name = agent.agent().name();
            Optional.ofNullable(agent.idleCpus()).ifPresent(idle -> cpu.put(name, new CpuSample(idle, 0)));
            Optional.ofNullable(agent.averageSeconds())
                    .ifPresent(average -> memory.presume(name, average, -agent.idleSeconds()));
        }
        Snapshot start = new Snapshot(0, Phase.NORMAL, fleet, Set.of(), cpu, List.of(), List.of(), Map.of());
        return new ReplayInput(start, memory, new TaskScripts(scenario, fleet).scripts(), scenario.agents());
    }

    private static Fleet fleet(Scenario scenario) {
        Policy policy = scenario.policy();
        List<Agent> agents =
                scenario.agents().stream().map(ScenarioAgent::agent).toList();
        Map<String, Set<String>> labelsByAgent = new LinkedHashMap<>();
        scenario.agents().forEach(agent -> labelsByAgent.put(agent.agent().name(), agent.labelsUnder(policy)));
        Map<String, LabelMatch> matches = new HashMap<>();
        for (ScenarioTask task : scenario.tasks()) {
            matches.computeIfAbsent(task.label(), label -> {
                Predicate<Set<String>> expression = LabelExpression.parse(label);
                List<String> names = labelsByAgent.entrySet().stream()
                        .filter(agent -> expression.test(agent.getValue()))
                        .map(Map.Entry::getKey)
                        .toList();
                List<String> clouds = scenario.clouds().stream()
                        .filter(cloud -> expression.test(cloud.labelsUnder(policy)))
                        .map(Cloud::name)
                        .toList();
                return new LabelMatch(names, clouds);
            });
        }
        return new Fleet(new Timetable(policy, scenario.start(), 0), agents, scenario.clouds(), matches);
    }
}
