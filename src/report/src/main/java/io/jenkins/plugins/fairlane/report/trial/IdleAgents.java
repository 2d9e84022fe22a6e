package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the agents that a farm might do without. */
final class IdleAgents {
    /** Of its executors' time online, which an agent that came on the last day has little of. */
    static final double SHARE = 0.05;

    private IdleAgents() {}

    /** Their names, the least busy first. The last agent of a label that is in use stays, however little it does. */
    static List<String> of(Scenario scenario, Schedule schedule) {
        double until = schedule.end();
        Map<String, Double> busy = schedule.runs().stream()
                .collect(Collectors.groupingBy(Run::agent, Collectors.summingDouble(Run::seconds)));
        List<ScenarioAgent> live = scenario.agents().stream()
                .filter(agent -> agent.atTheEnd().executors() > 0)
                .sorted(Comparator.comparingDouble(
                        agent -> busy.getOrDefault(agent.agent().name(), 0.0)))
                .toList();
        List<Set<String>> serving = agentsOfEachLabel(scenario, live);
        List<String> idle = new ArrayList<>();
        for (ScenarioAgent each : live) {
            Agent agent = each.atTheEnd();
            if (busy.getOrDefault(agent.name(), 0.0)
                            < SHARE * Math.max(1, secondsOnline(each, until)) * agent.executors()
                    && !FarmChanges.isController(agent)
                    && !serving.contains(Set.of(agent.name()))) {
                serving.forEach(agents -> agents.remove(agent.name()));
                idle.add(agent.name());
            }
        }
        return idle;
    }

    private static List<Set<String>> agentsOfEachLabel(Scenario scenario, List<ScenarioAgent> agents) {
        Map<String, Set<String>> labels = agents.stream()
                .map(ScenarioAgent::atTheEnd)
                .collect(Collectors.toMap(Agent::name, agent -> agent.labelsUnder(scenario.policy())));
        return scenario.tasks().stream()
                .map(ScenarioTask::label)
                .distinct()
                .map(LabelExpression::parse)
                .<Set<String>>map(label -> labels.keySet().stream()
                        .filter(name -> label.test(labels.get(name)))
                        .collect(Collectors.toCollection(HashSet::new)))
                .toList();
    }

    private static double secondsOnline(ScenarioAgent agent, double until) {
        return until
                - agent.offline().stream()
                        .mapToDouble(outage -> Math.max(0, Math.min(until, outage.until()) - outage.from()))
                        .sum();
    }
}
