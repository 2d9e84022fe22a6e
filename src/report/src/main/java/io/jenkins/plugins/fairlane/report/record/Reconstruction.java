package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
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
    /** Every task's, in the order of submission. */
    private final List<RecordedRun> all;
    /** Those that can be replayed. */
    private final Map<String, RecordedRun> runs = new LinkedHashMap<>();

    private final Map<String, List<RecordedRun>> byParent;
    private final Map<String, List<RecordedRun>> byBuildLastEndFirst;
    private final RecordedClouds clouds;
    private final Speeds speeds;
    private final UsualDurations usual;
    private final RecordedUse use;
    private final AdjacentRuns adjacent;
    private final Set<String> buildsUnderWay;
    private final double origin;
    private final DeclaredResources declared;
    private final RecordedLimits limits;

    /** A preempted run is left out, as its next one stands for the task. */
    public Reconstruction(Recording recording, DeclaredResources declared, RecordedLimits limits) {
        this.declared = declared;
        this.limits = limits;
        clouds = new RecordedClouds(recording.clouds(), recording.runs());
        agents = new RecordedAgents(recording, declared);
        DistinctRuns distinct = new DistinctRuns(recording);
        all = distinct.inside;
        buildsUnderWay = distinct.buildsUnderWay;
        all.stream()
                .filter(run -> run.neverStarted() || agents.ran(run) || clouds.ran(run))
                .forEachOrdered(run -> runs.put(run.id(), run));
        byParent = runs.values().stream()
                .filter(run -> parentOf(run) != null)
                .collect(Collectors.groupingBy(RecordedRun::parent));
        byBuildLastEndFirst = runs.values().stream()
                .sorted(Comparator.comparingDouble(RecordedRun::ended)
                        .thenComparingLong(RecordedRun::sequence)
                        .reversed())
                .collect(Collectors.groupingBy(RecordedRun::build));
        List<RecordedRun> done = runs.values().stream()
                .filter(run -> run.outcome() == Outcome.DONE && !byParent.containsKey(run.id()))
                .toList();
        speeds = new Speeds(done.stream().filter(run -> !clouds.ran(run)).toList());
        usual = new UsualDurations(done, speeds);
        adjacent = new AdjacentRuns(all, distinct.adjacent);
        // A task that has been stuck for a month must not stretch the scenario.
        origin = all.stream()
                .mapToDouble(run -> run.neverStarted() ? run.ended() : limits.submissionOf(run))
                .min()
                .orElse(0);
        use = new RecordedUse(runs.values(), agents, this::workDone);
    }

    /** When the first task was submitted, which is the scenario's time 0. */
    public Instant start() {
        return Instant.ofEpochMilli(Math.round(origin * 1000));
    }

    /** What the scenario lacks, or assumes. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (runs.values().stream().anyMatch(agents::isBeforeTheRecord)) {
            notes.add(
                    "Some tasks ended before the record of agents begins. For them, each agent is taken to have been set up as it was then.");
        }
        double blocked = runs.values().stream()
                .mapToDouble(run -> run.details().blocked() - (run.submitted() - limits.submissionOf(run)))
                .sum();
        if (blocked >= 1) {
            notes.add("Jenkins or other plugins blocked tasks for " + Numbers.duration(blocked)
                    + " in all, for reasons that no replay knows. That counts as waiting, the same in every row.");
        }
        if (use.isOvercommitted()) {
            notes.add(
                    "Tasks really ran side by side whose peaks of memory add up to more than their agent has. Replays kill only at a tenth more than the largest such sum.");
        }
        return notes;
    }

    public List<Map<String, Object>> agents() {
        return agents.entries(runs.values(), speeds, use, origin);
    }

    public List<Map<String, Object>> clouds() {
        return clouds.entries();
    }

    public Stream<Map<String, Object>> tasks() {
        return all.stream().map(this::task);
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
        putUnlessZero(
                entry,
                "blocked",
                submission(run) - run.submitted() + run.details().blocked());
        putUnlessEmpty(entry, "limits", limits.askedBy(run));
        putUnlessEmpty(
                entry,
                "outcome",
                run.outcome() == Outcome.DONE || isLeftToTheReplay(run) ? null : Keys.word(run.outcome()));
        putUnlessEmpty(entry, "cause", run.causes());
        putUnlessEmpty(entry, "branch", run.details().branch());
        putUnlessEmpty(entry, "revision", run.details().revision());
        Map<String, String> values = run.details().values();
        Map<String, Object> parameters = new TreeMap<>(values == null ? Map.of() : values);
        parameters.putAll(run.details().parameters());
        if (values != null || !parameters.isEmpty()) {
            entry.put("parameters", parameters);
        }
        entry.putAll(run.options());
        putSize(entry, Size.CPUS.name(), Size.MEMORY_MB.name(), run.details().requests());
        putSize(entry, "usedCpus", "usedMemoryMb", use.of(run));
        putUnlessEmpty(entry, Amounts.KEY.name(), resources(entry.remove(Amounts.KEY.name()), declared));
        // A replay works out inherited priorities itself only where the build that waits is in it.
        if (!isWaitedFor(run.build())) {
            putUnlessEmpty(entry, "priority", run.inheritedPriority());
        }
        entry.put("recorded", recorded(run));
        return entry;
    }

    private Map<String, Object> recorded(RecordedRun run) {
        double started = Math.max(run.started(), submission(run));
        Map<String, Object> entry = new LinkedHashMap<>();
        putUnlessEmpty(entry, "agent", runs.containsKey(run.id()) && !run.neverStarted() ? run.agent() : null);
        putUnlessEmpty(entry, "submit", run.details().waitUnknown() ? null : millis(submission(run) - origin));
        putUnlessEmpty(entry, "start", run.neverStarted() ? null : millis(started - origin));
        entry.put("end", millis(Math.max(started, run.ended()) - origin));
        putUnlessEmpty(entry, "killed", isLeftToTheReplay(run) ? Boolean.TRUE : null);
        putUnlessZero(entry, "buildAge", adjacent.ageOfBuildAt(run));
        putUnlessEmpty(entry, "buildGoesOn", adjacent.buildGoesOnAfter(run) ? Boolean.TRUE : null);
        putUnlessEmpty(entry, "buildUnfinished", buildsUnderWay.contains(run.build()) ? Boolean.TRUE : null);
        return entry;
    }

    /** When a replay's scheduler is given the task. What it has waited by then is the same in every row. */
    private double submission(RecordedRun run) {
        return Math.max(origin, limits.submissionOf(run));
    }

    /** A block that follows others is submitted as long after them as it was, so that a delay carries through. */
    private void putSubmission(Map<String, Object> entry, RecordedRun run) {
        boolean replayed = runs.containsKey(run.id());
        RecordedRun parent = replayed ? parentOf(run) : null;
        List<RecordedRun> before = replayed ? predecessors(run) : List.of();
        if (parent == null && before.isEmpty()) {
            entry.put("submit", millis(submission(run) - origin));
            return;
        }
        double ready = before.isEmpty() ? parent.started() : before.get(0).ended();
        putUnlessEmpty(entry, "parent", parent == null ? null : parent.id());
        putUnlessEmpty(entry, "after", before.stream().map(RecordedRun::id).toList());
        entry.put("delay", millis(submission(run) - ready));
    }

    /** A block's time is its own up to its first nested task and after its last, and theirs in between. */
    private void putDuration(Map<String, Object> entry, RecordedRun run) {
        if (run.neverStarted()) {
            entry.put("duration", millis(usual.of(run)));
            entry.put("cancelAfter", millis(run.ended() - submission(run)));
            return;
        }
        List<RecordedRun> nested = byParent.getOrDefault(run.id(), List.of());
        double own = millis(workDone(run) - run.started() - use.slowedSeconds(run)) * speeds.of(run.agent());
        entry.put("duration", isLeftToTheReplay(run) ? Math.max(own, millis(usual.of(run))) : own);
        if (nested.isEmpty() && run.details().paused() > 0) {
            entry.put("paused", millis(run.details().paused()) * speeds.of(run.agent()));
        }
        nested.stream()
                .mapToDouble(RecordedRun::ended)
                .max()
                .ifPresent(released -> entry.put("tail", millis(run.ended() - released)));
    }

    private double workDone(RecordedRun run) {
        List<RecordedRun> nested = byParent.getOrDefault(run.id(), List.of());
        return Math.max(
                run.started(),
                nested.stream().mapToDouble(this::submission).min().orElse(run.ended()));
    }

    /** A kill that its neighbours caused need not recur under another scheduler. Any other is the same in every row. */
    private boolean isLeftToTheReplay(RecordedRun run) {
        return use.wasCrowdedOut(run) && !byParent.containsKey(run.id());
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
        List<RecordedRun> own = byBuildLastEndFirst.get(build);
        RecordedRun parent = own == null ? null : parentOf(own.get(0));
        return parent != null && !parent.build().equals(build);
    }

    /**
     * A part of the record.
     *
     * @param agents in the order of time, as are the clouds
     * @param runs those that ended in its period
     * @param adjacent those of the days before and after it, whose builds may reach into it
     * @param buildsUnderWay the ids of those that have not ended
     * @param existing the names of the agents that exist now
     */
    public record Recording(
            List<RecordedAgent> agents,
            List<RecordedCloud> clouds,
            List<RecordedRun> runs,
            List<RecordedRun> adjacent,
            Set<String> buildsUnderWay,
            Set<String> existing) {}

    static void putUnlessEmpty(Map<String, Object> entry, String key, @Nullable Object value) {
        if (value != null
                && !"".equals(value)
                && !List.of().equals(value)
                && !Map.of().equals(value)) {
            entry.put(key, value);
        }
    }

    private static void putSize(Map<String, Object> entry, String cpus, String memoryMb, @Nullable Size size) {
        if (size != null) {
            putUnlessEmpty(entry, cpus, size.cpus() > 0 ? size.cpus() : null);
            putUnlessEmpty(entry, memoryMb, size.memoryMb() > 0 ? size.memoryMb() : null);
        }
    }

    private static void putUnlessZero(Map<String, Object> entry, String key, double seconds) {
        putUnlessEmpty(entry, key, millis(seconds) > 0 ? millis(seconds) : null);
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
