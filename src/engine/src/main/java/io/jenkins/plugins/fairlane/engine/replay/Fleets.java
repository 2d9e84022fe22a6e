package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scenario's fleet at any time. In Jenkins it is Jenkins that matches labels. */
final class Fleets {
    private final List<ScenarioAgent> agents;
    private final List<Cloud> clouds;
    private final Set<String> labels;

    Fleets(List<ScenarioAgent> agents, List<Cloud> clouds, Stream<String> labels) {
        this.agents = agents;
        this.clouds = clouds;
        this.labels = labels.collect(Collectors.toSet());
    }

    Fleet at(double time, Timetable timetable) {
        return of(agents.stream().map(agent -> agent.at(time)).toList(), timetable);
    }

    /** Each agent has every label that it ever has. */
    Fleet withAllLabels(Timetable timetable) {
        List<Agent> labelled = new ArrayList<>();
        for (ScenarioAgent agent : agents) {
            Set<String> all = new HashSet<>(agent.agent().labels());
            agent.changes().forEach(change -> all.addAll(change.agent().labels()));
            labelled.add(
                    agent.agent().copy(agent.agent().name(), all, agent.agent().executors()));
        }
        return of(labelled, timetable);
    }

    private Fleet of(List<Agent> current, Timetable timetable) {
        Policy policy = timetable.policy();
        Map<String, Set<String>> labelsByAgent = new LinkedHashMap<>();
        current.forEach(agent -> labelsByAgent.put(agent.name(), agent.labelsUnder(policy)));
        Map<String, LabelMatch> matches = new HashMap<>();
        for (String label : labels) {
            Predicate<Set<String>> expression = LabelExpression.parse(label);
            matches.put(
                    label,
                    new LabelMatch(
                            labelsByAgent.entrySet().stream()
                                    .filter(agent -> expression.test(agent.getValue()))
                                    .map(Map.Entry::getKey)
                                    .toList(),
                            clouds.stream()
                                    .filter(cloud -> expression.test(cloud.labelsUnder(policy)))
                                    .map(Cloud::name)
                                    .toList()));
        }
        return new Fleet(timetable, current, clouds, matches);
    }
}
