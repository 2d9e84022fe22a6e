package io.jenkins.plugins.fairlane.report.record;

import static io.jenkins.plugins.fairlane.report.record.Reconstruction.putUnlessEmpty;

import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.input.Labels;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A record's clouds, and labels for its tasks that match just the clouds that served them. */
final class RecordedClouds {
    private final Map<String, RecordedCloud> byHost = new TreeMap<>();
    private final Map<String, Set<String>> labelsByCloud = new HashMap<>();
    private final Map<String, Set<String>> cloudsByLabel = new HashMap<>();
    private final Set<String> servedByAgents = new HashSet<>();

    /** @param states in the order of time */
    RecordedClouds(List<RecordedCloud> states, List<RecordedRun> runs) {
        for (RecordedCloud state : states) {
            byHost.put(Cloud.hostName(state.name()), state);
            labelsByCloud.computeIfAbsent(state.name(), name -> new TreeSet<>()).addAll(state.labels());
        }
        byHost.keySet().retainAll(runs.stream().map(RecordedRun::agent).collect(Collectors.toSet()));
        for (RecordedRun run : runs) {
            RecordedCloud cloud = byHost.get(run.agent());
            if (cloud == null && !run.neverStarted()) {
                servedByAgents.add(run.label());
            } else if (cloud != null) {
                cloudsByLabel
                        .computeIfAbsent(run.label(), label -> new TreeSet<>())
                        .add(cloud.name());
            }
        }
    }

    boolean ran(RecordedRun run) {
        return byHost.containsKey(run.agent());
    }

    /** Each cloud that ran a task, as it last was. */
    List<Map<String, Object>> entries() {
        List<Map<String, Object>> entries = new ArrayList<>();
        for (RecordedCloud cloud : byHost.values()) {
            Map<String, Object> entry = new LinkedHashMap<>(Map.of("name", cloud.name()));
            putUnlessEmpty(entry, "labels", Labels.join(labelsByCloud.get(cloud.name()).stream()));
            putUnlessEmpty(entry, "maxAgents", cloud.maxAgents());
            entry.put("startSeconds", cloud.startSeconds());
            entries.add(entry);
        }
        return entries;
    }

    /**
     * A label that only clouds served, such as a generated one, becomes their names.
     *
     * @param expression the run's label as a scenario without clouds would have it
     */
    String labelOf(RecordedRun run, String expression) {
        if (byHost.isEmpty()) {
            return expression;
        }
        Set<String> serving = cloudsByLabel.getOrDefault(run.label(), Set.of());
        List<String> choices =
                new ArrayList<>(serving.stream().map(RecordedClouds::quoted).toList());
        if (serving.isEmpty() || servedByAgents.contains(run.label())) {
            Predicate<Set<String>> matches = LabelExpression.parse(expression);
            List<String> terms = new ArrayList<>(expression.isEmpty() ? List.of() : List.of(expression));
            byHost.values().stream()
                    .map(RecordedCloud::name)
                    .filter(cloud -> matches.test(labelsByCloud.get(cloud)))
                    .forEach(cloud -> terms.add("!" + quoted(cloud)));
            choices.add(joined(terms, " && "));
        }
        return joined(choices, " || ");
    }

    private static String joined(List<String> terms, String operator) {
        return terms.size() == 1
                ? terms.get(0)
                : terms.stream().map(term -> "(" + term + ")").collect(Collectors.joining(operator));
    }

    private static String quoted(String cloud) {
        return Labels.join(Stream.of(cloud));
    }
}
