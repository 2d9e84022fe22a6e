package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a record into a scenario's agents, clouds and tasks, as the maps that {@code ScenarioReader} reads. */
public final class Reconstruction {
    /** The label of tasks that name none, where some agents refuse such tasks. */
    public static final String ANY_AGENT = RecordedAgents.ALL_BUT_ONLY_BY_LABEL;
    /** A block after a wide parallel step follows the branches that ended last. */
    private static final int MOST_PREDECESSORS = 50;

    private final RecordedAgents agents;
    private final Map<String, RecordedRun> runs = new LinkedHashMap<>();
    private final Map<String, List<RecordedRun>> byParent;
    private final Map<String, List<RecordedRun>> byBuildLastEndFirst;
    private final RecordedClouds clouds;
    private final Speeds speeds;
    private final double origin;
    private final long leftOut;
    private final DeclaredResources declared;

    /** A preempted run is left out, as its next one stands for the task. So is a run on an agent or cloud that is not in the record. */
    public Reconstruction(Recording recording, DeclaredResources declared) {
        this.declared = declared;
        clouds = new RecordedClouds(recording.clouds(), recording.runs());
        agents = new RecordedAgents(recording, declared);
        List<RecordedRun> last = recording.runs().stream()
                .filter(run -> !run.outcome().runsAgain())
                .toList();
        last.stream()
                .filter(run -> agents.ran(run) || clouds.ran(run))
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
        leftOut = last.size() - runs.size();
    }

    /** When the first task was submitted, which is the scenario's time 0. */
    public Instant start() {
        return Instant.ofEpochMilli(Math.round(origin * 1000));
    }

    /** What the scenario lacks, or assumes. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (leftOut > 0) {
            notes.add("Tasks left out because nothing is known of the agents that they ran on: " + leftOut + ".");
        }
        if (runs.values().stream().anyMatch(agents::isBeforeTheRecord)) {
            notes.add(
                    "Some tasks ended before the record of agents begins. For them, each agent is taken to have been set up as it was then.");
        }
        double blocked = runs.values().stream()
                .mapToDouble(run -> run.details().blocked())
                .sum();
        if (blocked >= 1) {
            notes.add("Jenkins or other plugins blocked tasks for " + Math.round(blocked)
                    + " seconds in all. No row counts that: a task is submitted when it was released.");
        }
        return notes;
    }

    public List<Map<String, Object>> agents() {
        return agents.entries(runs.values(), speeds, origin);
    }

    public List<Map<String, Object>> clouds() {
        return clouds.entries();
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
        putUnlessEmpty(entry, "label", clouds.labelOf(run, run.label().isEmpty() ? agents.anyAgent : run.label()));
        putSubmission(entry, run);
        putDuration(entry, run);
        putUnlessEmpty(entry, "outcome", run.outcome() == Outcome.DONE ? null : Keys.word(run.outcome()));
        putUnlessEmpty(entry, "cause", run.causes());
        putUnlessEmpty(entry, "branch", run.details().branch());
        putUnlessEmpty(entry, "parameters", run.details().parameters());
        entry.putAll(run.options());
        putUnlessEmpty(entry, Amounts.KEY.name(), resources(entry.remove(Amounts.KEY.name()), declared));
        // A replay works out inherited priorities itself only where the build that waits is in it.
        if (!isWaitedFor(run.build())) {
            putUnlessEmpty(entry, "priority", run.inheritedPriority());
        }
        entry.put("recorded", recorded(run));
        return entry;
    }

    private Map<String, Object> recorded(RecordedRun run) {
        double started = Math.max(run.started(), run.submitted());
        Map<String, Object> entry = new LinkedHashMap<>(Map.of("agent", run.agent()));
        putUnlessEmpty(entry, "submit", run.details().waitUnknown() ? null : millis(run.submitted() - origin));
        entry.put("start", millis(started - origin));
        entry.put("end", millis(Math.max(started, run.ended()) - origin));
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
        if (nested.isEmpty() && run.details().paused() > 0) {
            entry.put("paused", millis(run.details().paused()) * speeds.of(run.agent()));
        }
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

    /**
     * A part of the record.
     *
     * @param agents in the order of time, as are the clouds
     * @param existing the names of the agents that exist now
     */
    public record Recording(
            List<RecordedAgent> agents, List<RecordedCloud> clouds, List<RecordedRun> runs, Set<String> existing) {}

    /** Keeps a job's runs apart from those of a deleted job of the same name, whose builds had the same numbers. */
    private static final class DistinctRuns {
        private final Set<String> ids = new HashSet<>();
        private final Map<String, Integer> generations = new HashMap<>();
        private final Set<String> seen = new HashSet<>();
        private final Map<String, String> latestIds = new HashMap<>();

        /** @param run the next in the order of submission */
        RecordedRun of(RecordedRun run) {
            String task = run.details().number() == null ? run.id() : run.buildName() + "/" + run.block();
            if (!seen.add(suffixed(task, run))) {
                generations.merge(run.job(), 1, Integer::sum);
                seen.add(suffixed(task, run));
            }
            // Queue ids begin anew after a crash.
            String id = suffixed(run.id(), run);
            while (!ids.add(id)) {
                id = id.concat("+");
            }
            latestIds.put(run.id(), id);
            return run.renamed(
                    id,
                    run.build().equals(run.id()) && run.details().number() == null
                            ? id
                            : suffixed(run.buildName(), run),
                    latestIds.getOrDefault(run.parent(), run.parent()));
        }

        private String suffixed(String name, RecordedRun run) {
            Integer generation = generations.get(run.job());
            return generation == null ? name : name + " (" + (generation + 1) + ")";
        }
    }

    static void putUnlessEmpty(Map<String, Object> entry, String key, @Nullable Object value) {
        if (value != null
                && !"".equals(value)
                && !List.of().equals(value)
                && !Map.of().equals(value)) {
            entry.put(key, value);
        }
    }

    /** Any other resource than a declared one limits nothing any longer, and is left out. */
    static Map<String, Long> resources(@Nullable Object recorded, DeclaredResources declared) {
        Map<String, Long> amounts =
                new TreeMap<>(Amounts.KEY.parseOr(recorded, Amounts.NONE).byName());
        amounts.keySet().removeIf(name -> !declared.declares(name));
        return amounts;
    }

    static double millis(double seconds) {
        return Math.max(0, Math.round(seconds * 1000)) / 1000.0;
    }
}
