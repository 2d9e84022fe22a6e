package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A scenario's fleet at any time. In Jenkins it is Jenkins that matches labels. */
record Fleets(List<ScenarioAgent> agents, List<Cloud> clouds, List<String> labels) {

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
        Map<Host, Set<String>> labelsByHost = new IdentityHashMap<>();
        Fleet bare = new Fleet(timetable, current, clouds, Map.of());
        bare.hostsAndClouds().forEach(host -> labelsByHost.put(host, host.labels()));
        Map<String, LabelMatch> matches = new HashMap<>();
        for (String label : labels) {
            Predicate<Set<String>> expression = LabelExpression.parse(label);
            Predicate<Host> has = host -> expression.test(labelsByHost.get(host));
            Stream<Host> hosts = bare.hosts().stream().filter(has);
            Stream<Cloud> serving = bare.clouds().stream().filter(has).map(Host::requireCloud);
            matches.put(
                    label,
                    new LabelMatch(
                            hosts.map(Host::name).toList(),
                            serving.map(Cloud::name).toList()));
        }
        return new Fleet(timetable, current, clouds, matches);
    }
}
