package io.jenkins.plugins.fairlane.status;

import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.BuildFile;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Who has the agents that tasks wait for, in one pass. */
final class PresentUse {
    private final Snapshot snapshot;
    private final Map<String, List<Running>> byAgent = new HashMap<>();
    private final Map<String, List<Running>> byCloud = new HashMap<>();
    private final Map<Long, Run<?, ?>> byQueueId = new HashMap<>();
    private final Map<String, String> keys = new HashMap<>();
    private final Map<String, AgentUse.Holders> holders = new HashMap<>();

    PresentUse(Snapshot snapshot) {
        this.snapshot = snapshot;
        if (snapshot.waiting().isEmpty()) {
            return;
        }
        for (Running run : snapshot.running()) {
            byAgent.computeIfAbsent(run.agent(), none -> new ArrayList<>()).add(run);
            Host host = snapshot.fleet().host(run.agent());
            if (host != null && host.cloud() != null) {
                byCloud.computeIfAbsent(host.requireCloud().name(), none -> new ArrayList<>())
                        .add(run);
            }
        }
        BuildFile.running().forEach(build -> byQueueId.put(build.getQueueId(), build));
        snapshot.labelsWaitedFor().forEach(label -> keys.put(label, read(label)));
    }

    /** The same for all tasks that wait for the same agents. */
    String keyOf(Task waiting) {
        return keys.getOrDefault(waiting.label(), "");
    }

    /** By key. */
    Map<String, AgentUse.Holders> holders() {
        return holders;
    }

    /** A pod waits for a slot of its cloud, whichever labels the other pods have. */
    private String read(String label) {
        LabelAgents agents = snapshot.fleet().agentsOf(label);
        List<String> clouds = agents.isLeftToJenkins()
                ? List.of()
                : agents.clouds().stream()
                        .map(host -> host.requireCloud().name())
                        .toList();
        List<Host> others = agents.hosts().stream()
                .filter(host -> host.cloud() == null
                        || !clouds.contains(host.requireCloud().name()))
                .toList();
        String key = others.isEmpty() && !clouds.isEmpty() ? "cloud " + String.join(", ", clouds) : "label " + label;
        if (!holders.containsKey(key)) {
            List<Running> runs = new ArrayList<>();
            clouds.forEach(cloud -> runs.addAll(byCloud.getOrDefault(cloud, List.of())));
            others.forEach(host -> runs.addAll(byAgent.getOrDefault(host.name(), List.of())));
            holders.put(key, holdersOf(runs));
        }
        return key.intern();
    }

    private AgentUse.Holders holdersOf(List<Running> runs) {
        // Of equal builds, those that have run longest are kept.
        runs.sort(Comparator.comparingDouble(Running::started));
        Map<String, Double> builds = new LinkedHashMap<>();
        for (Running run : runs) {
            String build = buildOf(run.task());
            if (build != null) {
                builds.merge(build.intern(), (double) run.task().executors(), Double::sum);
            }
        }
        Map<String, Double> teams = runs.stream()
                .map(Running::task)
                .collect(Collectors.groupingBy(
                        task -> task.team().name(), LinkedHashMap::new, Collectors.summingDouble(Task::executors)));
        return AgentUse.Holders.of(teams, builds);
    }

    /** A freestyle build's task is named before the build has a number. Null while it has none. */
    private @Nullable String buildOf(Task task) {
        if (task.build().id().startsWith(task.job() + "#")) {
            return task.build().id();
        }
        Run<?, ?> build = byQueueId.get(task.build().sequence());
        return build == null ? null : task.job() + "#" + build.getNumber();
    }
}
