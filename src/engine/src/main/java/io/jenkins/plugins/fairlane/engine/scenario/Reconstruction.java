package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Labels;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a record into a scenario's agents, clouds and tasks, as the maps that {@link ScenarioReader} reads. */
public final class Reconstruction {
    /** Stands in for Jenkins' "only build jobs with label expressions matching this node". */
    private static final String ONLY_BY_LABEL = "only-by-label";
    /** A block after a wide parallel step follows the branches that ended last. */
    private static final int MOST_PREDECESSORS = 50;

    private final Map<String, List<RecordedAgent>> agents = new TreeMap<>();
    private final Map<String, RecordedRun> runs = new LinkedHashMap<>();
    private final Map<String, List<RecordedRun>> byParent;
    private final Map<String, List<RecordedRun>> byBuildLastEndFirst;
    private final RecordedClouds clouds;
    private final Speeds speeds;
    private final double origin;
    private final double end;
    private final double recordedFrom;
    private final String anyAgent;
    private final DeclaredResources declared;

    /**
     * A preempted run is left out, as its next one stands for the task. So is a run on an agent or cloud
     * that is not in the record.
     *
     * @param agentStates in the order of time, as are the cloudStates
     * @param declared any other resource limits nothing any longer, and is left out
     */
    public Reconstruction(
            List<RecordedAgent> agentStates,
            List<RecordedCloud> cloudStates,
            List<RecordedRun> recorded,
            DeclaredResources declared) {
        this.declared = declared;
        clouds = new RecordedClouds(cloudStates, recorded);
        agentStates.forEach(state ->
                agents.computeIfAbsent(state.name(), name -> new ArrayList<>()).add(state));
        recorded.stream()
                .filter(run -> !run.outcome().runsAgain() && (agents.containsKey(run.agent()) || clouds.ran(run)))
                .sorted(Comparator.comparingDouble(RecordedRun::submitted).thenComparingLong(RecordedRun::sequence))
                .map(new DistinctRuns()::of)
                .forEachOrdered(run -> runs.put(run.id(), run));
        byParent = runs.values().stream()
                .filter(run -> parentOf(run) != null)
                .collect(Collectors.groupingBy(RecordedRun::parent));
        byBuildLastEndFirst = runs.values().stream()
                .sorted(Comparator.comparingDouble(RecordedRun::ended)
                        .thenComparingLong(RecordedRun::sequence)
                        .reversed())
                .collect(Collectors.groupingBy(RecordedRun::build));
        speeds = new Speeds(runs.values().stream()
                .filter(run -> run.outcome() == Outcome.DONE && !byParent.containsKey(run.id()) && !clouds.ran(run))
                .toList());
        origin =
                runs.values().stream().mapToDouble(RecordedRun::submitted).min().orElse(0);
        end = runs.values().stream().mapToDouble(RecordedRun::ended).max().orElse(0);
        recordedFrom = agentStates.isEmpty() ? origin : agentStates.get(0).time();
        anyAgent = agentStates.stream().anyMatch(RecordedAgent::onlyByLabel) ? "!" + ONLY_BY_LABEL : "";
    }

    /** When the first task was submitted, which is the scenario's time 0. */
    public Instant start() {
        return Instant.ofEpochMilli(Math.round(origin * 1000));
    }

    /** Each agent as it last was, and offline whenever it was offline or did not exist. */
    public List<Map<String, Object>> agents() {
        Map<String, List<RecordedRun>> byAgent =
                runs.values().stream().collect(Collectors.groupingBy(RecordedRun::agent));
        List<Map<String, Object>> entries = new ArrayList<>();
        agents.forEach((name, states) -> {
            RecordedAgent last = states.get(states.size() - 1);
            Stream<String> labels = Stream.concat(
                    last.labels().stream(), last.onlyByLabel() ? Stream.of(ONLY_BY_LABEL) : Stream.empty());
            Map<String, Object> entry = new LinkedHashMap<>();
            entry.put("name", name);
            putUnlessEmpty(entry, "labels", Labels.join(labels));
            entry.put("executors", last.executors());
            putUnlessEmpty(entry, "maxLoad", last.maxLoad());
            putResources(entry, last.resources());
            entry.put("speed", speeds.of(name));
            putUnlessEmpty(entry, "offline", outages(states, byAgent.getOrDefault(name, List.of())));
            entries.add(entry);
        });
        return entries;
    }

    public List<Map<String, Object>> clouds() {
        List<Map<String, Object>> entries = new ArrayList<>();
        for (RecordedCloud cloud : clouds.latest()) {
            Map<String, Object> entry = new LinkedHashMap<>();
            entry.put("name", cloud.name());
            putUnlessEmpty(entry, "labels", Labels.join(cloud.labels().stream()));
            putUnlessEmpty(entry, "maxAgents", cloud.maxAgents());
            entry.put("startSeconds", cloud.startSeconds());
            entries.add(entry);
        }
        return entries;
    }

    public Stream<Map<String, Object>> tasks() {
        return runs.values().stream().map(this::task);
    }

    private Map<String, Object> task(RecordedRun run) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("id", run.id());
        entry.put("job", run.job());
        entry.put("build", run.build());
        putUnlessEmpty(entry, "block", run.block());
        putUnlessEmpty(entry, "label", clouds.labelOf(run, run.label().isEmpty() ? anyAgent : run.label()));
        putSubmission(entry, run);
        putDuration(entry, run);
        putUnlessEmpty(entry, "outcome", run.outcome() == Outcome.DONE ? null : Keys.word(run.outcome()));
        putUnlessEmpty(entry, "cause", run.causes());
        entry.putAll(run.options());
        putResources(entry, entry.remove(Amounts.KEY.name()));
        // A replay works out inherited priorities itself only where the build that waits is in it.
        if (!isWaitedFor(run.build())) {
            putUnlessEmpty(entry, "priority", run.inheritedPriority());
        }
        return entry;
    }

    /** A block that follows others is submitted as long after them as it was, so that a delay carries through. */
    private void putSubmission(Map<String, Object> entry, RecordedRun run) {
        RecordedRun parent = parentOf(run);
        List<RecordedRun> before = predecessors(run);
        if (parent == null && before.isEmpty()) {
            entry.put("submit", millis(run.submitted() - origin));
            return;
        }
        double ready = before.isEmpty() ? parent.started() : before.get(0).ended();
        putUnlessEmpty(entry, "parent", parent == null ? null : parent.id());
        putUnlessEmpty(entry, "after", before.stream().map(RecordedRun::id).toList());
        entry.put("delay", millis(run.submitted() - ready));
    }

    /** A block's time is its own up to its first nested task and after its last, and theirs in between. */
    private void putDuration(Map<String, Object> entry, RecordedRun run) {
        List<RecordedRun> nested = byParent.getOrDefault(run.id(), List.of());
        double own = nested.isEmpty() ? run.seconds() : nested.get(0).submitted() - run.started();
        entry.put("duration", millis(own) * speeds.of(run.agent()));
        nested.stream()
                .mapToDouble(RecordedRun::ended)
                .max()
                .ifPresent(released -> entry.put("tail", millis(run.ended() - released)));
    }

    /** The earlier blocks of its build that it follows directly, the one that ended last first. */
    private List<RecordedRun> predecessors(RecordedRun run) {
        List<RecordedRun> direct = new ArrayList<>();
        for (RecordedRun earlier : byBuildLastEndFirst.get(run.build())) {
            if (run.follows(earlier)
                    && parentOf(earlier) == parentOf(run)
                    && direct.stream().noneMatch(later -> later.follows(earlier))) {
                direct.add(earlier);
            }
            if (direct.size() == MOST_PREDECESSORS) {
                break;
            }
        }
        return direct;
    }

    /** Null unless its parent is in the record and really held an executor for as long as it ran. */
    private @Nullable RecordedRun parentOf(RecordedRun run) {
        RecordedRun parent = run.parent() == null ? null : runs.get(run.parent());
        return parent != null && parent.sequence() < run.sequence() && parent.ended() >= run.ended() ? parent : null;
    }

    private boolean isWaitedFor(String build) {
        RecordedRun last = byBuildLastEndFirst.get(build).get(0);
        RecordedRun parent = parentOf(last);
        return parent != null && !parent.build().equals(build);
    }

    /** Jenkins lets running tasks end on an agent that is marked offline, where a scenario would lose them. */
    private List<List<Double>> outages(List<RecordedAgent> states, List<RecordedRun> onAgent) {
        List<List<Double>> outages = new ArrayList<>();
        Double from = origin;
        for (RecordedAgent state : states) {
            if (!state.online() && from == null) {
                from = onAgent.stream()
                        .filter(run -> run.started() <= state.time())
                        .mapToDouble(RecordedRun::ended)
                        .reduce(state.time(), Math::max);
            } else if (state.online() && from != null) {
                // Tasks that were waiting when the record began had the agents that it begins with.
                addOutage(outages, from, state.time() == recordedFrom ? from : state.time());
                from = null;
            }
        }
        if (from != null) {
            addOutage(outages, from, end);
        }
        return outages;
    }

    private void addOutage(List<List<Double>> outages, double from, double until) {
        if (millis(from - origin) < millis(until - origin)) {
            outages.add(List.of(millis(from - origin), millis(until - origin)));
        }
    }

    private void putResources(Map<String, Object> entry, @Nullable Object recorded) {
        Map<String, Long> amounts = new TreeMap<>(Objects.requireNonNullElse(Amounts.KEY.parse(recorded), Amounts.NONE)
                .byName());
        amounts.keySet().removeIf(name -> !declared.declares(name));
        if (!amounts.isEmpty()) {
            entry.put(Amounts.KEY.name(), amounts);
        }
    }

    private static void putUnlessEmpty(Map<String, Object> entry, String key, @Nullable Object value) {
        if (value != null && !"".equals(value) && !List.of().equals(value)) {
            entry.put(key, value);
        }
    }

    private static double millis(double seconds) {
        return Math.max(0, Math.round(seconds * 1000)) / 1000.0;
    }
}
